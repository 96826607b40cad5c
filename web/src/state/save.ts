// What the page hands out. Each opens again as the same puzzle or plan.

import { engine } from "../engine/engine";
import { TEXT_NAME } from "../model/header";
import { toLink, withLink } from "../model/link";
import type { Plan } from "../model/plan";
import { draftOf } from "../model/puzzle";
import { writeAddress } from "./address";
import { complain, tell } from "./notice";
import { plan } from "./plan";
import { puzzle } from "./puzzle";
import { mode } from "./view";

export async function downloadText(): Promise<void> {
  const text =
    mode.value === "plan"
      ? await engine.call("planText", scaledPlan())
      : await engine.call("text", draftOf(puzzle.value));
  download(TEXT_NAME, "text/plain", text);
}

export async function downloadSvg(): Promise<void> {
  const level = mode.value === "plan" ? scaledPlan() : draftOf(puzzle.value);
  const svg = await ("vehicle" in level
    ? engine.call("planSvg", level)
    : engine.call("svg", level));
  download("puzzle.svg", "image/svg+xml", withLink(svg, toLink(level)));
}

export async function copyLink(): Promise<void> {
  if (!writeAddress()) complain("This is too large for a link. Download it as text instead.");
  else if (await copied(location.href)) tell("Link copied. It holds the whole puzzle.");
  else tell("The browser would not copy the link. It is in the address bar.");
}

export async function copy(what: string, text: string): Promise<void> {
  if (await copied(text)) tell(`${what} copied.`);
  else complain("The browser would not let the page copy.");
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function scaledPlan(): Plan {
  if (plan.value.scaled) return { ...plan.value, picture: undefined };
  throw new Error("set the plan's scale first: a download is in metres");
}

async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
