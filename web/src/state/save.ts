// What the page hands out. Each opens again as the same puzzle or plan.

import type { Options } from "../../lib/types";
import { engine } from "../engine/engine";
import { idleTiles } from "../model/carry";
import { toLink, withLink } from "../model/link";
import type { Plan } from "../model/plan";
import { draftOf } from "../model/puzzle";
import { addressOf, writeAddress } from "./address";
import { journey } from "./journey";
import { complain, tell } from "./notice";
import { plan, withoutPicture } from "./plan";
import { puzzle } from "./puzzle";
import { isAnswerHidden, mode } from "./view";

export async function downloadText(asLevel = false): Promise<void> {
  const isPlan = mode.value === "plan";
  const { name, text } = await (isPlan
    ? engine.call("planText", scaledPlan())
    : engine.call("text", draftOf(puzzle.value), asLevel));
  download(name, name.endsWith(".toml") ? "application/toml" : "text/plain", text);
  const idle = isPlan ? [] : idleTiles(puzzle.value);
  if (idle.length > 0) tell(`${idle.join(" ")} The file leaves that out, and a link does not.`);
}

export async function downloadSvg(): Promise<void> {
  const level = mode.value === "plan" ? scaledPlan() : draftOf(puzzle.value);
  const isHidden = mode.value !== "plan" && isAnswerHidden.value;
  const svg = await ("vehicle" in level
    ? engine.call("planSvg", level, solvedWith())
    : engine.call("svg", level, !isHidden));
  download("puzzle.svg", "image/svg+xml", withLink(svg, toLink(level, isHidden)));
}

export async function copyLink(toPlay = mode.value === "play"): Promise<void> {
  const address = addressOf(toPlay);
  if (address === null)
    throw new Error("this is too large for a link: download it as text instead");
  writeAddress(toPlay === (mode.value === "play") ? address : addressOf());
  const what =
    mode.value === "plan" ? "the walls and the trip, but not the picture" : "the whole puzzle";
  const about = toPlay ? "It opens in Play, with the answer hidden." : `It holds ${what}.`;
  if (await copied(address)) tell(`Link copied. ${about}`);
  else {
    writeAddress(address);
    tell("The browser would not copy the link. It is in the address bar.");
  }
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

function solvedWith(): Options {
  if (journey.value) return journey.value.options;
  throw new Error("the picture shows the answer, and there is none yet");
}

function scaledPlan(): Plan {
  if (plan.value.scaled) return withoutPicture(plan.value);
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
