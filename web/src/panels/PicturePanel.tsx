import type { JSX } from "preact";

import { Button } from "../controls/Button";
import { Checkbox, editsPlan, TextField, useField } from "../controls/fields";
import { FilePicker } from "../controls/FilePicker";
import { engine } from "../engine/engine";
import { examplePlan } from "../model/examples";
import { GREY_STEP, type Picture, type Plan } from "../model/plan";
import { count, rounded } from "../model/words";
import { attempt, tell } from "../state/notice";
import { openFiles } from "../state/open";
import {
  askScale,
  editPlan,
  HINTS,
  plan,
  replacePlan,
  reshaded,
  withoutPicture,
} from "../state/plan";

export function PicturePanel(): JSX.Element {
  const { cols, resolution, scaled, picture } = plan.value;
  return (
    <section class="card">
      <h2>Plan</h2>
      <div class="corner links">
        <button onClick={() => attempt(replacePlan(examplePlan))}>Example</button>
      </div>
      <div class="pair">
        <FilePicker accept="image/*,.pgm,.pbm,.ppm" onPick={(files) => attempt(openFiles(files))}>
          Open a picture…
        </FilePicker>
        <Button disabled={!scaled} onClick={() => editPlan(tidied)}>
          Wipe loose marks
        </Button>
        <TextField
          label="Whole width (m)"
          value={scaled ? String(rounded(cols * resolution, 3)) : ""}
          placeholder="unknown"
          numeric
          commit={(text) => askScale(cols, text)}
        />
        {picture && <Threshold {...picture} />}
      </div>
      {picture && (
        <Checkbox
          label="Invert: the walls are light on dark"
          checked={picture.invert}
          set={(invert) => editPlan((now) => reshaded(now, invert))}
        />
      )}
      {picture?.hint && <p class="muted wary">{HINTS[picture.hint]}</p>}
    </section>
  );
}

function Threshold({ threshold, invert }: Picture): JSX.Element {
  const commit = editsPlan((now, text) => reshaded(now, invert, Number(text)));
  return (
    <label class="field">
      <span>Faintest grey of a wall</span>
      <input
        type="range"
        min={GREY_STEP}
        max={255 - GREY_STEP}
        step={GREY_STEP}
        {...useField<HTMLInputElement>({ value: String(threshold), commit })}
      />
    </label>
  );
}

async function tidied(now: Plan): Promise<Plan> {
  const { cells, marks } = await engine.call("withoutLooseMarks", withoutPicture(now));
  const done = marks === 0 ? "There are no loose marks." : `Wiped ${count(marks, "loose mark")}.`;
  tell(
    `${done} Lines that join a wall stay, since they may be windows. Rub out a door's arc with Wipe.`,
  );
  return marks === 0 ? now : { ...now, cells };
}
