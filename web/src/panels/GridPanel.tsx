import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { SideField } from "../controls/fields";
import { engine } from "../engine/engine";
import { cleared, resized } from "../model/edits";
import { EXAMPLES } from "../model/examples";
import { draftOf } from "../model/puzzle";
import { editAsText } from "../state/files";
import { attempt } from "../state/notice";
import { edit, readExample } from "../state/puzzle";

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
          <button key={example.name} onClick={() => edit(() => readExample(example))}>
            {example.name}
          </button>
        ))}
      </div>
    </section>
  );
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
    const cells = await engine.call("generate", draftOf(grown), { family, density, seed });
    return { ...grown, cells, avoid: [] };
  });
}
