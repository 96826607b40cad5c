import type { JSX } from "preact";

import { direction, keyCap } from "../model/keys";
import { range } from "../model/numbers";
import { pairOf, type Stamp, STAMPS } from "../model/stamps";
import { capital } from "../model/words";
import { puzzle } from "../state/puzzle";
import { brush, chosenBrush } from "../state/view";
import { Choices } from "./Choices";
import { Icon } from "./Icon";

const SETS = 4;
const WAYS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];

/** The brushes for tiles, and for the one that is chosen, its set or its way. */
export function Palette(): JSX.Element {
  const chosen = brush.value?.kind === "stamp" ? brush.value : null;
  const choose = (changes: Partial<Stamp>): void => {
    chosenBrush.value = { kind: "stamp", name: "ice", set: 0, way: "right", ...chosen, ...changes };
  };
  const sets = range(0, SETS).map((set) => ({
    text: String(set + 1),
    label: `Set ${set + 1}`,
    chosen: chosen?.set === set,
    choose: () => choose({ set }),
  }));
  const ways = WAYS.map((key) => {
    const way = direction(key)?.name ?? "";
    return {
      text: keyCap(key),
      label: `Only ${way}`,
      chosen: chosen?.way === way,
      choose: () => choose({ way }),
    };
  });
  const hasWays = puzzle.value.rules.moves.some(({ name }) => name === "right");
  return (
    <div class="palette">
      <div class="stamps" role="group" aria-label="Tiles">
        {STAMPS.filter((name) => name !== "one-way" || hasWays).map((name) => (
          <button key={name} aria-pressed={chosen?.name === name} onClick={() => choose({ name })}>
            <Icon name={name} />
            {capital(name)}
          </button>
        ))}
      </div>
      {chosen && pairOf(chosen) && <Choices label="Set" look="segments" choices={sets} />}
      {chosen?.name === "one-way" && <Choices label="Way" look="segments" choices={ways} />}
    </div>
  );
}
