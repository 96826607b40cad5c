import type { JSX } from "preact";

import { Choices } from "../controls/Choices";
import { type Commit, editsPlan, SelectField, TextField, useField } from "../controls/fields";
import {
  type Kind,
  kindOf,
  parseCart,
  type Plan,
  reverses,
  steers,
  type Vehicle,
  withVehicle,
} from "../model/plan";
import { parseStation, stationText } from "../model/settings";
import { parseDecimal, parseLength } from "../model/typed";
import { metres } from "../model/words";
import { editPlan, plan } from "../state/plan";

const DRIVES: [Vehicle["drive"], string][] = [
  ["axis", "forward and back"],
  ["forward", "forward only"],
  ["any", "sideways too"],
  ["free", "carried"],
];

/** What makes any vehicle one of a kind. */
const KINDS: Record<Kind, Partial<Vehicle>> = {
  cart: { shape: "cart", drive: "axis" },
  footprint: { shape: "footprint" },
  "carried load": { shape: "cart", drive: "free" },
};

/** Each kind keeps its own fields, and begins with those of the last. */
function switched(now: Plan, kind: Kind): Plan {
  if (kind === kindOf(now.vehicle)) return now;
  return withVehicle(now, now.garage?.[kind] ?? { ...now.vehicle, ...KINDS[kind] });
}

const sets = (changes: (text: string, now: Plan) => Partial<Vehicle>): Commit =>
  editsPlan((now, text) => ({ ...now, vehicle: { ...now.vehicle, ...changes(text, now) } }));

/** A length that the plan could hold. One that it could not was likely meant in centimetres. */
function lengthOn({ rows, cols, resolution, scaled }: Plan, text: string): number {
  const [length, most] = [parseLength(text), Math.hypot(rows, cols) * resolution];
  if (length <= most || !scaled) return length;
  const cm = /\d$/.test(text) ? `; for centimetres, write ${text} cm` : "";
  throw new Error(`${metres(length)} is larger than the whole plan${cm}`);
}

export function VehiclePanel(): JSX.Element {
  const { vehicle, from, to } = plan.value;
  const { drive, turnRadius, reverseCost, margin } = vehicle;
  const kind = kindOf(vehicle);
  const choices = (Object.keys(KINDS) as Kind[]).map((text) => ({
    text,
    chosen: text === kind,
    choose: () => editPlan((now) => switched(now, text)),
  }));
  return (
    <section class="card">
      <h2>What moves</h2>
      <Choices label="What moves" look="choices" choices={choices} />
      {kind === "footprint" && <Footprint text={vehicle.footprint} />}
      <div class="triple">
        {kind !== "footprint" && <Sides cart={vehicle.cart} />}
        <TextField
          label="Margin (m)"
          value={margin === "max" ? "" : String(margin ?? 0)}
          placeholder="the most"
          numeric
          commit={sets((text, now) => ({
            margin: /^(max)?$/.test(text) ? "max" : lengthOn(now, text),
          }))}
        />
        {kind !== "carried load" && (
          <div class="wide">
            <SelectField
              label="Drive"
              value={drive}
              options={DRIVES.filter(([value]) => value !== "free" || kind === "footprint")}
              commit={sets((text) => ({ drive: text as Vehicle["drive"] }))}
            />
          </div>
        )}
      </div>
      <div class="pair">
        {steers(vehicle) && (
          <TextField
            label="Turn radius (m)"
            value={String(turnRadius ?? "")}
            placeholder="on the spot"
            numeric
            commit={sets((text, now) => ({ turnRadius: lengthOn(now, text || "0") || undefined }))}
          />
        )}
        {reverses(vehicle) && (
          <TextField
            label="Reverse cost (× length)"
            value={String(reverseCost ?? "")}
            placeholder="2"
            numeric
            commit={sets((text) => ({ reverseCost: text === "" ? undefined : factor(text) }))}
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
      </div>
    </section>
  );
}

function factor(text: string): number {
  if (parseDecimal(text) > 0) return parseDecimal(text);
  throw new Error("the reverse cost must be above 0; to forbid reversing, drive forward only");
}

function Sides({ cart }: { cart: string }): JSX.Element {
  const field = (label: string, side: "length" | "width"): JSX.Element => (
    <TextField
      label={label}
      value={String(parseCart(cart)[side])}
      numeric
      commit={sets((text, now) => {
        const sides = { ...parseCart(now.vehicle.cart), [side]: lengthOn(now, text) };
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
