import type { JSX } from "preact";

import { type Choice, Choices } from "../controls/Choices";
import { type Commit, editsPlan, SelectField, TextField, useField } from "../controls/fields";
import { parseCart, type Plan, type Vehicle } from "../model/plan";
import { parseMargin, parseNumber, parseStation, stationText } from "../model/settings";
import { metres } from "../model/words";
import { editPlan, plan } from "../state/plan";

const DRIVES: [Vehicle["drive"], string][] = [
  ["axis", "axis: forward and back"],
  ["forward", "forward only"],
  ["any", "any: sideways too"],
  ["free", "free: carried"],
];
const CELLS = [0.01, 0.02, 0.025, 0.05, 0.1, 0.2];
/** On wheels there are no more headings than this. */
const MOST_DRIVEN = 16;

/** A load has no turning radius, and may have more headings than anything on wheels. */
function altered(now: Plan, changes: Partial<Vehicle>): Plan {
  const vehicle = { ...now.vehicle, ...changes };
  if (vehicle.drive === "free") vehicle.turnRadius = undefined;
  if ((vehicle.drive === "free") !== (now.vehicle.drive === "free")) {
    vehicle.headings = vehicle.drive === "free" ? 2 * MOST_DRIVEN : MOST_DRIVEN;
  }
  return { ...now, vehicle };
}

const sets = (changes: (text: string, old: Vehicle) => Partial<Vehicle>): Commit =>
  editsPlan((now, text) => altered(now, changes(text, now.vehicle)));

/** Metres, where nothing and 0 are the same. */
const optionalLength = (text: string): number | undefined =>
  text === "" || parseNumber(text) === 0 ? undefined : parseNumber(text);

export function VehiclePanel(): JSX.Element {
  const { vehicle, from, to } = plan.value;
  const { shape, drive, turnRadius, margin, headings = MOST_DRIVEN, cell = 0.05 } = vehicle;
  const isCarried = drive === "free";
  const choice = (text: string, chosen: boolean, changes: Partial<Vehicle>): Choice => ({
    text,
    chosen,
    choose() {
      if (!chosen) editPlan((now) => altered(now, changes));
    },
  });
  const choices = [
    choice("cart", shape === "cart" && !isCarried, { shape: "cart", drive: "axis" }),
    choice("footprint", shape === "footprint", { shape: "footprint" }),
    choice("carried load", shape === "cart" && isCarried, { shape: "cart", drive: "free" }),
  ];
  return (
    <section class="card">
      <h2>What moves</h2>
      <Choices label="What moves" look="choices" choices={choices} />
      {shape === "footprint" && <Footprint text={vehicle.footprint} />}
      <div class="triple">
        {shape === "cart" && <Sides cart={vehicle.cart} />}
        <TextField
          label="Margin (m)"
          value={margin === "max" ? "" : String(margin ?? 0)}
          placeholder="the most"
          numeric
          commit={sets((text) => ({ margin: parseMargin(text || "max") }))}
        />
        {!(isCarried && shape === "cart") && (
          <div class="wide">
            <SelectField
              label="Drive"
              value={drive}
              options={DRIVES}
              commit={sets((text) => ({ drive: text as Vehicle["drive"] }))}
            />
          </div>
        )}
        {!isCarried && (
          <TextField
            label="Turn radius (m)"
            value={String(turnRadius ?? "")}
            placeholder="on the spot"
            numeric
            commit={sets((text) => ({ turnRadius: optionalLength(text) }))}
          />
        )}
      </div>
      <div class="pair">
        <TextField
          label="From (x, y, degrees)"
          value={stationText(from)}
          commit={editsPlan((now, text) => {
            const { x, y, yaw = now.from.yaw } = parseStation(text);
            return { ...now, from: { x, y, yaw } };
          })}
        />
        <TextField
          label="To (degrees optional)"
          value={stationText(to)}
          commit={editsPlan((now, text) => ({ ...now, to: parseStation(text) }))}
        />
        <SelectField
          label="Headings"
          value={String(headings)}
          options={(isCarried ? [8, 16, 32, 64] : [4, 8, 16]).map((it) => [String(it), String(it)])}
          commit={sets((text) => ({ headings: Number(text) }))}
        />
        <SelectField
          label="Cell"
          value={String(cell)}
          options={CELLS.map((it) => [String(it), metres(it)])}
          commit={sets((text) => ({ cell: Number(text) }))}
        />
      </div>
    </section>
  );
}

function Sides({ cart }: { cart: string }): JSX.Element {
  const field = (label: string, side: "length" | "width"): JSX.Element => (
    <TextField
      label={label}
      value={String(parseCart(cart)[side])}
      numeric
      commit={sets((text, old) => {
        const sides = parseCart(old.cart);
        sides[side] = parseNumber(text);
        return { cart: `${sides.length}x${sides.width}` };
      })}
    />
  );
  return (
    <>
      {field("Length (m)", "length")}
      {field("Width (m)", "width")}
    </>
  );
}

function Footprint({ text }: { text: string }): JSX.Element {
  // Nav2's parameter files have it in quotes.
  const commit = sets((typed) => ({ footprint: typed.replace(/^(["'])(.*)\1$/s, "$2") }));
  return (
    <label class="field">
      <span>Corners in metres: x is forward, y is left, and it turns about 0,0</span>
      <textarea
        rows={2}
        spellcheck={false}
        {...useField<HTMLTextAreaElement>({ value: text, commit })}
      />
    </label>
  );
}
