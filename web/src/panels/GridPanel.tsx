import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { SideField } from "../controls/fields";
import { engine } from "../engine/engine";
import { resized, withOnlyWalls, withoutWalls } from "../model/edits";
import { EXAMPLES } from "../model/examples";
import { type Draft, draftOf, plainDraft } from "../model/puzzle";
import { attempt } from "../state/notice";
import { editor } from "../state/open";
import { edit, puzzle, readExample, replace } from "../state/puzzle";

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
      <div class="buttons">
        <Button onClick={() => attempt(editAsText())}>Paste or open…</Button>
        <Button onClick={() => edit(withoutWalls)}>Clear walls</Button>
        <Button onClick={() => edit((now) => withOnlyWalls(now, new Uint8Array(now.cells.length)))}>
          Clear all
        </Button>
      </div>
      <div class="links" role="group" aria-label="Generate">
        <span>Generate</span>
        {(Object.keys(LEAST_SIDES) as Family[]).map((family) => (
          <button key={family} onClick={() => attempt(generate(family))}>
            {family}
          </button>
        ))}
      </div>
      <div class="links" role="group" aria-label="Examples">
        <span>Examples</span>
        {EXAMPLES.map((example) => (
          <button key={example.name} onClick={() => attempt(replace(() => readExample(example)))}>
            {example.name}
          </button>
        ))}
        <button onClick={() => attempt(replace(hardest))}>hardest</button>
      </div>
    </section>
  );
}

/** The snake's longest shortest route at the puzzle's own greatest size. */
async function hardest(): Promise<Draft> {
  const bare = plainDraft({ rows: 100, cols: 100 }, new Uint8Array(), { rules: "snake" });
  return { ...bare, cells: await engine.call("generate", bare, { family: "hardest" }) };
}

export async function editAsText(asLevel = false): Promise<void> {
  const { text } = await engine.call("text", draftOf(puzzle.value), asLevel);
  editor.value = { kind: "grid", text };
}

/** A grid that has a route, grown if it is too small for the family's walls. */
function generate(family: Family): Promise<void> {
  return replace(async (now) => {
    const least = LEAST_SIDES[family];
    const grown = resized(now, {
      rows: Math.max(now.rows, least),
      cols: Math.max(now.cols, least),
    });
    const seed = Math.floor(Math.random() * 2 ** 32);
    // With the usual fifth of the cells blocked, a large piece would find no way across.
    const isBulky = now.rules.poses.some((pose) => pose.cells.length > 2);
    const density = family === "random" && isBulky ? 0.08 : undefined;
    return withOnlyWalls(
      grown,
      await engine.call("generate", draftOf(grown), { family, density, seed }),
    );
  });
}
