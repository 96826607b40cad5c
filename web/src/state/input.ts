// Keys, pasting and dropping, wherever on the page they happen.

import { direction } from "../model/keys";
import { openFile, paste, textDialog } from "./files";
import { hint, press, takeBack } from "./game";
import { attempt } from "./notice";
import { redo, undo } from "./puzzle";
import { mode } from "./view";

export function listenForInput(): void {
  addEventListener("keydown", (event) => {
    if (!isTyping(event) && obey(event)) event.preventDefault();
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event)) take(event, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isTyping(event) || event.dataTransfer?.files.length) take(event, event.dataTransfer);
  });
}

function isTyping({ target }: Event): boolean {
  const fields = "input:not([type=range]), textarea, select";
  return textDialog.value !== null || (target instanceof Element && target.matches(fields));
}

/** Whether the key means something. */
function obey(event: KeyboardEvent): boolean {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !event.shiftKey) (mode.value === "play" ? takeBack : undo)();
    else if ((key === "z" || key === "y") && mode.value !== "play") redo();
    else return false;
  } else if (mode.value !== "play" || event.altKey) return false;
  else if (key === "h") hint();
  else if (key === "Backspace") takeBack();
  else if (direction(key) || /^[qead1-9]$/.test(key)) press(key);
  else return false;
  return true;
}

function take(event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  const [text, file] = [data?.getData("text/plain"), data?.files[0]];
  // Cells copied from a spreadsheet come as text and as a picture; a dropped file, with its path.
  const prefersText = text && (event.type === "paste" || !file);
  if (!text && !file) return;
  textDialog.value = null;
  if (prefersText) attempt(paste(text));
  else if (file) attempt(openFile(file));
}
