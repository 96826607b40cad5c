import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { editsPlan, TextField, useField } from "../controls/fields";
import { FilePicker } from "../controls/FilePicker";
import { engine } from "../engine/engine";
import { examplePlan } from "../model/examples";
import { type Plan, rescaled } from "../model/plan";
import { parseNumber } from "../model/settings";
import { metres, rounded } from "../model/words";
import { attempt, tell } from "../state/notice";
import { openFiles } from "../state/open";
import { editPlan, plan } from "../state/plan";

/** In metres. Partitions are thicker than this, and lettering and door arcs thinner. */
const THIN = 0.06;

export function PicturePanel(): JSX.Element {
  const { cols, resolution, scaled, picture } = plan.value;
  return (
    <section class="card">
      <h2>Plan</h2>
      <div class="corner links">
        <button onClick={() => editPlan(examplePlan)}>Example</button>
      </div>
      <div class="pair">
        <FilePicker accept="image/*,.pgm,.pbm" onPick={(files) => attempt(openFiles(files))}>
          Open a picture…
        </FilePicker>
        <Button disabled={!scaled} onClick={() => editPlan(withoutThinLines)}>
          Wipe thin lines
        </Button>
        <TextField
          label="Whole width (m)"
          value={scaled ? String(rounded(cols * resolution, 3)) : ""}
          placeholder="unknown"
          numeric
          commit={editsPlan((now, text) => rescaled(now, now.cols, parseNumber(text)))}
        />
        {picture && <Threshold value={picture.threshold} />}
      </div>
    </section>
  );
}

function Threshold({ value }: { value: number }): JSX.Element {
  const commit = editsPlan(async (now, text) => {
    if (!now.picture) return now;
    const picture = { ...now.picture, threshold: Number(text) };
    const cells = await engine.call("thresholded", picture.greys, picture.threshold, now);
    return { ...now, cells, picture };
  });
  return (
    <label class="field">
      <span>Lightest grey of a wall</span>
      <input
        type="range"
        min={5}
        max={250}
        step={5}
        {...useField<HTMLInputElement>({ value: String(value), commit })}
      />
    </label>
  );
}

async function withoutThinLines(now: Plan): Promise<Plan> {
  const side = Math.max(2, Math.round(THIN / now.resolution));
  const cells = await engine.call("opened", now.cells, { rows: now.rows, cols: now.cols }, side);
  tell(
    `Wiped all that is thinner than ${metres(side * now.resolution)}. If a window went too, draw it back with Wall.`,
  );
  return { ...now, cells };
}
