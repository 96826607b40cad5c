import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { Checkbox } from "../controls/fields";
import { FilePicker } from "../controls/FilePicker";
import { Icon } from "../controls/Icon";
import { idleTiles } from "../model/carry";
import { LEVELS } from "../model/examples";
import { isPlaced } from "../model/level";
import { item } from "../model/numbers";
import { countsMoves } from "../model/puzzle";
import { doings, looksOf } from "../model/stamps";
import { parseDecimal } from "../model/typed";
import { makePuzzle, making, stopMaking } from "../state/maker";
import { attempt } from "../state/notice";
import { openFiles } from "../state/open";
import { puzzle, readExample, replace } from "../state/puzzle";
import { copyLink, downloadText } from "../state/save";
import { brush, chosenBrush, mode } from "../state/view";
import { editAsText } from "./GridPanel";

/** No puzzle that is made to be played is longer. */
const LONGEST = 200;

export function LevelPanel(): JSX.Element {
  const idle = idleTiles(puzzle.value);
  return (
    <section class="card">
      <h2>Level</h2>
      <div class="corner links">
        <button onClick={() => attempt(editAsText(true))}>Level file…</button>
      </div>
      <Maker />
      <div class="buttons">
        <FilePicker accept=".toml" onPick={(files) => attempt(openFiles(files))}>
          Open…
        </FilePicker>
        <Button label="Download the level" onClick={() => attempt(downloadText(true))}>
          Download
        </Button>
        <Button icon="link" onClick={() => attempt(copyLink(true))}>
          Link to play
        </Button>
      </div>
      <div class="links" role="group" aria-label="Example levels">
        <span>Examples</span>
        {LEVELS.map((example) => (
          <button key={example.name} onClick={() => attempt(replace(() => readExample(example)))}>
            {example.name}
          </button>
        ))}
      </div>
      <Key />
      {idle.length > 0 && <p class="muted wary">{idle.join(" ")} That has no effect for now.</p>}
    </section>
  );
}

function Maker(): JSX.Element {
  const [length, unique] = [useSignal("15"), useSignal(true)];
  const make = async (): Promise<void> => {
    const cost = parseDecimal(length.value.trim());
    const isWhole = Number.isInteger(cost) || !countsMoves(puzzle.value);
    if (isWhole && cost >= 1 && cost <= LONGEST) return makePuzzle(cost, unique.value);
    throw new Error(`a puzzle that is made has from 1 to ${LONGEST} moves`);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (making.value) stopMaking();
    else attempt(make());
  };
  return (
    <form class="maker" onSubmit={submit}>
      <label class="field">
        <span>{countsMoves(puzzle.value) ? "Length" : "Cost"}</span>
        <input
          inputMode="decimal"
          value={length.value}
          onInput={({ currentTarget }) => (length.value = currentTarget.value)}
        />
      </label>
      <Checkbox label="Unique" checked={unique.value} set={(on) => (unique.value = on)} />
      <button class="button primary" title="With these rules, and the kinds of tile on the board">
        {making.value ? "Stop making" : "Make me a puzzle"}
      </button>
    </form>
  );
}

/** What each tile on the board does. In Solve, each is a brush too. */
function Key(): JSX.Element | null {
  const { level } = puzzle.value;
  if (!level) return null;
  const looks = looksOf(level);
  const entries = level.tiles.map(([letter, tile], index) => {
    const { name, hue, degrees } = item(looks, index);
    const words = (
      <>
        <i class={name ? `hue-${hue}` : undefined}>
          {name && <Icon name={name} degrees={degrees} />}
        </i>
        <b>{letter}</b> {doings(tile)}
      </>
    );
    const isChosen = brush.value?.kind === "tile" && brush.value.letter === letter;
    const choose = (): void => void (chosenBrush.value = { kind: "tile", letter });
    if (mode.value !== "solve") return isPlaced(level, letter) && <li key={letter}>{words}</li>;
    return (
      <li key={letter}>
        <button aria-pressed={isChosen} title="Paint this tile" onClick={choose}>
          {words}
        </button>
      </li>
    );
  });
  return (
    <ul class="key" aria-label="What the tiles do">
      {entries}
    </ul>
  );
}
