// Keys, pasting and dropping, wherever on the page they happen.

import { direction } from "../model/keys";
import { linkIn } from "../model/link";
import { hint, press, takeBack } from "./game";
import { attempt } from "./notice";
import { editor, openFiles, paste } from "./open";
import { mode, shown } from "./view";

const FIELDS = "input:not([type=range], [type=checkbox]), textarea, select";

export function listenForInput(): void {
  addEventListener("keydown", (event) => {
    if (editor.value === null && obey(event)) event.preventDefault();
  });
  addEventListener("paste", (event) => {
    if (!isForField(event, event.clipboardData)) take(event, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const data = event.dataTransfer;
    if (data?.files.length || !isForField(event, data)) take(event, data);
  });
}

/** A field of one line takes a few words, and leaves grids, links and files to the page. */
function isForField({ target }: Event, data: DataTransfer | null): boolean {
  const text = data?.getData("text/plain").trim() ?? "";
  if (editor.value !== null || target instanceof HTMLTextAreaElement) return true;
  const isWords = text !== "" && !/[\n[{]/.test(text) && linkIn(text) === undefined;
  return target instanceof HTMLInputElement && target.matches(FIELDS) && isWords;
}

/** Whether the key means something. */
function obey(event: KeyboardEvent): boolean {
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const { history } = shown.value;
  if (event.ctrlKey || event.metaKey) {
    // A field undoes its own typing, until that is handed to the page.
    const isText = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (isText && target.matches(FIELDS) && target.value !== target.defaultValue) return false;
    if (key !== "z" && key !== "y") return false;
    const isUndo = key === "z" && !event.shiftKey;
    if (mode.value !== "play") history[isUndo ? "undo" : "redo"]();
    else if (isUndo) takeBack();
    return true;
  }
  const isTyping = target instanceof Element && target.matches(FIELDS);
  if (mode.value !== "play" || event.altKey || isTyping) return false;
  if (key === "h") hint();
  else if (key === "Backspace") takeBack();
  else if (direction(key) || /^[qead1-9]$/.test(key)) press(key);
  else return false;
  return true;
}

function take(event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  const [text, files] = [data?.getData("text/plain"), [...(data?.files ?? [])]];
  if (!text && files.length === 0) return;
  editor.value = null;
  // Cells copied from a spreadsheet come as text and as a picture; a dropped file, with its path.
  const prefersText = text && (event.type === "paste" || files.length === 0);
  attempt(prefersText ? paste(text) : openFiles(files));
}
