import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { SideField } from "../controls/fields";
import { engine } from "../engine/engine";
import { cleared, resized, withWalls } from "../model/edits";
import { EXAMPLES } from "../model/examples";
import { type Draft, draftOf, NO_SETUP } from "../model/puzzle";
import { attempt } from "../state/notice";
import { editor } from "../state/open";
import { edit, puzzle, readExample, replacing } from "../state/puzzle";

const LEAST_SIDES = { random: 1, maze: 15, rooms: 32, braid: 24 };

type Family = keyof typeof LEAST_SIDES;

export function GridPanel(): JSX.Element {
  return (
    <section class="card">
      <h2>Grid</h2>
      <div class="pair">
        <SideField label="Rows" axis="rows" />
        <SideField label="Columns" axis="cols" />
      </div>
      <div class="pair">
        <Button onClick={() => attempt(editAsText())}>Paste or open…</Button>
        <Button onClick={() => edit(cleared)}>Clear walls</Button>
      </div>
      <div class="links" role="group" aria-label="Generate">
        <span>Generate</span>
        {(Object.keys(LEAST_SIDES) as Family[]).map((family) => (
          <button key={family} onClick={() => generate(family)}>
            {family}
          </button>
        ))}
      </div>
      <div class="links" role="group" aria-label="Examples">
        <span>Examples</span>
        {EXAMPLES.map((example) => (
          <button
            key={example.name}
            onClick={() => edit(async (now) => replacing(now, await readExample(example)))}
          >
            {example.name}
          </button>
        ))}
        <button onClick={() => edit(async (now) => replacing(now, await hardest()))}>
          hardest
        </button>
      </div>
    </section>
  );
}

/** The snake's longest shortest route at the puzzle's own greatest size. */
async function hardest(): Promise<Draft> {
  const size = { rows: 100, cols: 100 };
  const bare = { ...size, ...NO_SETUP, source: { rules: "snake" }, weights: null, kept: NO_SETUP };
  return { ...bare, cells: await engine.call("generate", bare, { family: "hardest" }) };
}

async function editAsText(): Promise<void> {
  editor.value = { kind: "grid", text: await engine.call("text", draftOf(puzzle.value)) };
}

/** A grid that has a route, grown if it is too small for the family's walls. */
function generate(family: Family): void {
  edit(async (now) => {
    const least = LEAST_SIDES[family];
    const grown = resized(now, {
      rows: Math.max(now.rows, least),
      cols: Math.max(now.cols, least),
    });
    const seed = Math.floor(Math.random() * 2 ** 32);
    // With the usual fifth of the cells blocked, a large piece would find no way across.
    const isBulky = now.rules.poses.some((pose) => pose.cells.length > 2);
    const density = family === "random" && isBulky ? 0.08 : undefined;
    return withWalls(
      grown,
      await engine.call("generate", draftOf(grown), { family, density, seed }),
    );
  });
}
