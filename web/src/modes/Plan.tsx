// Will it go through? A vehicle or a load on a floor plan.

import type { JSX } from "preact";

import { Board } from "../board/Board";
import { floorPlan } from "../board/painters";
import { describePlace, planEditing } from "../board/planEditing";
import {
  Body,
  Metres,
  Moving,
  Rings,
  Station,
  Sweep,
  Tightest,
  ToolMark,
} from "../board/planMarks";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Checkbox, TextField } from "../controls/fields";
import { CopyMoves } from "../controls/MoveList";
import { Transport } from "../controls/Transport";
import {
  directions,
  type Drive,
  type Journey,
  lengthOf,
  room,
  type Verdict,
  verdictOf,
} from "../model/journey";
import { type Plan, type Vehicle, withVehicle } from "../model/plan";
import { parseLength } from "../model/typed";
import { capital, metres } from "../model/words";
import { isFinishing, isRefining, journey, outcome, planning, playhead } from "../state/journey";
import { attempt } from "../state/notice";
import {
  askScale,
  brushWidths,
  editPlan,
  measured,
  plan,
  queried,
  setScale,
  type Tool,
  tool,
  wipesThick,
} from "../state/plan";
import { planCamera } from "../state/view";
import { Legend, Stage, UndoRedo } from "./Stage";

const TOOLS: Record<Tool, { text: string; help: string }> = {
  move: { text: "Move", help: "Drag the two ends, and turn them by their handles." },
  scale: {
    text: "Scale",
    help: "Drag along something whose length you know, and type that length.",
  },
  wipe: { text: "Wipe", help: "Rub out door arcs, labels and whatever else is no obstacle." },
  wall: { text: "Wall", help: "Draw what the picture lacks: a window's wall, or furniture." },
};

/** In metres. */
const BRUSH = { least: 0.01, most: 5 };

export function PlanStage(): JSX.Element {
  const choices = (Object.keys(TOOLS) as Tool[]).map((name) => ({
    text: TOOLS[name].text,
    chosen: tool.value === name,
    choose() {
      [tool.value, queried.value] = [name, null];
      // A finger has no pointer, so the brush is shown in the middle until it touches.
      const { top, left, rows, cols } = planCamera.frame.value;
      planCamera.pointAt({ row: Math.floor(top + rows / 2), col: Math.floor(left + cols / 2) });
    },
  }));
  return (
    <Stage
      task="Will it go through? Open, drop or paste a picture of your floor plan. It never leaves your machine."
      {...summary()}
      busy={planning.value}
      hushed={playhead.playing.value}
      tools={<UndoRedo />}
      brushes={<Choices label="Tool" look="segments" choices={choices} />}
      controls={<Controls />}
      help={`${TOOLS[tool.value].help} Scroll or pinch to zoom.`}
    >
      <PlanBoard />
    </Stage>
  );
}

function summary(): Verdict {
  const [found, error, typed] = [journey.value, outcome.value?.error, queried.value?.typed];
  if (typed) {
    const caption = `With ${typed.text}, the whole plan is ${metres(typed.width)} wide.`;
    return { headline: "Is that right?", caption, tone: "wary" };
  }
  if (!plan.value.scaled) {
    return {
      headline: "Set the scale",
      caption: "Drag along a wall or a door whose length you know.",
    };
  }
  if (error) return { headline: "Not solved", caption: `${capital(error)}.`, tone: "bad" };
  if (!found)
    return {
      headline: "Solving…",
      caption: isRefining.value ? "It is close, so finer cells are being tried." : "",
    };
  const leg = found.route && directions(found.route)[playhead.step.value - 1];
  return { ...verdictOf(plan.value, found), ...(leg && { caption: `${capital(leg)}.` }) };
}

function PlanBoard(): JSX.Element {
  const [now, found] = [plan.value, journey.value];
  const { route, narrows, obstacle, wiped = [], faint = [], lines = [] } = found ?? {};
  const isUnderWay = route && playhead.step.value > 0;
  const stop = narrows ? { x: narrows.obstacle[0], y: narrows.obstacle[1] } : obstacle;
  return (
    <Board
      label="Floor plan"
      camera={planCamera}
      painter={floorPlan(now, found?.reach)}
      scale={now.scaled ? now : undefined}
      describe={describePlace}
      {...planEditing}
    >
      <Metres>
        {route && <Sweep route={route} />}
        {narrows && <Body at={narrows.location} look="nearest" />}
        {now.scaled && <Station end="to" look="" />}
        {now.scaled && <Station end="from" look={isUnderWay ? "left" : ""} />}
        {route?.tightest && <Tightest spot={route.tightest} />}
        <Rings places={[...wiped, ...faint]} look="crossed" />
        <Rings
          places={lines.length > 0 || !stop ? lines : [{ ...stop, radius: 0 }]}
          look="in-the-way"
        />
        {isUnderWay && <Moving route={route} />}
        <ToolMark />
      </Metres>
    </Board>
  );
}

function Controls(): JSX.Element {
  const [query, kind] = [queried.value, tool.value];
  if (query) {
    return (
      <div class="options">
        {[...query.others, query.typed].map((it) => (
          <Button
            key={it.text}
            kind={it === query.others[0] ? "primary" : undefined}
            onClick={() => attempt(setScale(query.cells, it.metres))}
          >
            {it === query.typed ? `Keep ${it.text}` : `I meant ${it.text}`}
          </Button>
        ))}
      </div>
    );
  }
  if (kind === "scale") return <Measure />;
  if (kind !== "move") return <BrushOptions kind={kind} />;
  if (journey.value?.reason !== "not-found") return <Transport playhead={playhead} noun="leg" />;
  const longer = (now: Plan): Plan => ({
    ...now,
    searching: { effort: 4 * (now.searching?.effort ?? 1) },
  });
  return (
    <Button kind="primary" onClick={() => editPlan(longer)}>
      Search longer
    </Button>
  );
}

/** The length of the line that was drawn, which sets the scale. */
function Measure(): JSX.Element {
  const commit = (text: string): Promise<void> => {
    const [from, to] = measured.value ?? [];
    if (!from || !to) throw new Error("first drag along something whose length you know");
    return askScale(Math.hypot(to.row - from.row, to.col - from.col), text);
  };
  return (
    <div class="options measure">
      <TextField
        label="Length of the line (m)"
        value=""
        placeholder="3.5"
        numeric
        commit={commit}
      />
    </div>
  );
}

function BrushOptions({ kind }: { kind: "wipe" | "wall" }): JSX.Element {
  const commit = (text: string): void => {
    const width = parseLength(text);
    if (width < BRUSH.least || width > BRUSH.most) {
      throw new Error(`a brush is from ${metres(BRUSH.least)} to ${metres(BRUSH.most)} wide`);
    }
    brushWidths.value = { ...brushWidths.value, [kind]: width };
  };
  return (
    <div class="options">
      <TextField
        label="Brush (m)"
        value={String(brushWidths.value[kind])}
        numeric
        commit={commit}
      />
      {kind === "wipe" && (
        <Checkbox
          label="Thick walls too"
          checked={wipesThick.value}
          set={(on) => (wipesThick.value = on)}
        />
      )}
    </div>
  );
}

export function PlanCard(): JSX.Element {
  const found = journey.value;
  const legend: [string, string][] = [
    ["piece", "start"],
    ["goal", "goal"],
  ];
  if (found?.route) legend.push(["swept", "swept area"], ["turn", "tightest spot"]);
  if (found?.wiped.length || found?.faint.length) legend.push(["crossed", "to check"]);
  if (found?.reach) legend.push(["reach", "joined to the start"]);
  if (found?.narrows) legend.push(["nearest", "stopped"]);
  if (found?.narrows ?? found?.obstacle ?? found?.lines?.length)
    legend.push(["in-the-way", "in the way"]);
  return (
    <section class="card">
      <h2>{found && !found.route ? "What to try" : "Directions"}</h2>
      {!plan.value.scaled && <p class="why">The route comes once the plan has its scale.</p>}
      {found &&
        (found.route ? <Directions found={found} route={found.route} /> : <Advice found={found} />)}
      <Legend entries={legend} />
    </section>
  );
}

function Directions({ found, route }: { found: Journey; route: Drive }): JSX.Element {
  const legs = directions(route);
  return (
    <>
      <CopyMoves moves={legs.map((name) => ({ name }))} between={"\n"} />
      <p class="why">
        It travels {metres(lengthOf(route))}. {room(found)}{" "}
        {isFinishing.value && "Looking for a route with more room…"}
      </p>
      <ol class="legs" aria-label="Legs">
        {legs.map((text, index) => (
          <li key={index}>
            <button
              aria-current={playhead.step.value === index + 1 ? "step" : undefined}
              // The slider does the same for the keyboard, with one stop instead of many.
              tabIndex={-1}
              onClick={() => playhead.glide(index + 1)}
            >
              {text}
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

const REMEDIES: Record<string, [text: string, changes: Partial<Vehicle>]> = {
  "margin 0": ["without its margin", { margin: "max" }],
  "drive axis": ["if it can reverse", { drive: "axis" }],
  "drive free": ["if it is carried", { drive: "free" }],
};

function Advice({ found: { remedies = [], lines = [], reason } }: { found: Journey }): JSX.Element {
  const changed = (now: Plan, changes: Partial<Vehicle>): Plan =>
    withVehicle(now, { ...now.vehicle, ...changes });
  const known = remedies.map((it) => REMEDIES[it.join(" ")]).filter((it) => it !== undefined);
  const otherwise = reason?.endsWith("blocked")
    ? "Move that end, or turn it by its handle."
    : "Check the scale and the size, or try another way of driving.";
  return (
    <>
      <p class="why">
        {lines.length > 0 &&
          "It would get through but for the thin lines that are ringed in red. If one is a door's arc, rub it out with Wipe. If it is a window or a partition, leave it. "}
        {isFinishing.value
          ? "Trying other settings…"
          : lines.length + known.length === 0 && otherwise}
      </p>
      {known.map(([text, changes]) => (
        <p key={text} class="links">
          It gets through {text}.{" "}
          <button onClick={() => editPlan((now) => changed(now, changes))}>Show that</button>
        </p>
      ))}
    </>
  );
}
