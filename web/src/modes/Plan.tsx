// Will it go through? A vehicle or a load on a floor plan.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Board } from "../board/Board";
import { describePlace, planEditing } from "../board/planEditing";
import {
  Body,
  InTheWay,
  Metres,
  Moving,
  Station,
  Sweep,
  Tightest,
  ToolMark,
} from "../board/planMarks";
import { floorPlan } from "../board/tiles";
import { Choices } from "../controls/Choices";
import { editsPlan, TextField } from "../controls/fields";
import { CopyMoves, MoveList } from "../controls/MoveList";
import { Transport } from "../controls/Transport";
import { type Point, rescaled } from "../model/plan";
import { parseNumber } from "../model/settings";
import { capital, metres, rounded } from "../model/words";
import { advice, journey, outcome, planning, playhead } from "../state/journey";
import { measured, plan, type Tool, tool } from "../state/plan";
import { planCamera } from "../state/view";
import { Legend, Stage, UndoRedo } from "./Stage";

const TOOLS: Record<Tool, { text: string; help: string }> = {
  move: { text: "Move", help: "Drag the two ends, and turn them by their handles." },
  scale: {
    text: "Scale",
    help: "Drag along something whose length you know, and type that length.",
  },
  wipe: { text: "Wipe", help: "Rub out labels, door arcs and whatever else is no obstacle." },
  wall: { text: "Wall", help: "Draw what the picture lacks: a window's wall, or furniture." },
};

const place = ({ x, y }: Point): string => `x ${rounded(x, 2)}, y ${rounded(y, 2)}`;

export function PlanStage(): JSX.Element {
  const [headline, caption] = summary();
  const choices = (Object.keys(TOOLS) as Tool[]).map((name) => ({
    text: TOOLS[name].text,
    chosen: tool.value === name,
    choose: () => (tool.value = name),
  }));
  return (
    <Stage
      task="Will it go through? Open, drop or paste a picture of your floor plan. It never leaves your machine."
      headline={headline}
      caption={caption}
      tone={outcome.value && !journey.value?.route ? "bad" : undefined}
      busy={planning.value}
      hushed={playhead.playing.value}
      tools={<UndoRedo />}
      brushes={<Choices label="Tool" look="segments" choices={choices} />}
      controls={tool.value === "scale" ? <Measure /> : <Transport playhead={playhead} noun="leg" />}
      help={`${TOOLS[tool.value].help} Scroll or pinch to zoom.`}
    >
      <PlanBoard />
    </Stage>
  );
}

function PlanBoard(): JSX.Element {
  const [now, found] = [plan.value, journey.value];
  const route = found?.route;
  const isUnderWay = route && playhead.step.value > 0;
  return (
    <Board
      label="Floor plan"
      camera={planCamera}
      tiles={floorPlan(now, found?.reach)}
      scale={now.scaled ? now : undefined}
      describe={describePlace}
      {...planEditing}
    >
      <Metres>
        <g class="answer">
          {route && <Sweep route={route} />}
          {found?.stuck && <Body at={found.stuck} look="nearest" />}
        </g>
        {now.scaled && <Station end="to" look="" />}
        {now.scaled && <Station end="from" look={isUnderWay ? "left" : ""} />}
        <g class="answer">
          {route?.tightest && <Tightest spot={route.tightest} />}
          {found && <InTheWay points={found.obstacles} side={found.cell} />}
        </g>
        {isUnderWay && <Moving route={route} />}
        <ToolMark />
      </Metres>
    </Board>
  );
}

/** The length of the line that was drawn, which sets the scale. */
function Measure(): JSX.Element {
  const commit = editsPlan((now, text) => {
    const [from, to] = measured.value ?? [];
    if (!from || !to) throw new Error("first drag along something whose length you know");
    const next = rescaled(now, Math.hypot(to.row - from.row, to.col - from.col), parseNumber(text));
    [tool.value, measured.value] = ["move", null];
    return next;
  });
  return (
    <div class="measure">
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

function summary(): [string, string] {
  const [found, error] = [journey.value, outcome.value?.error];
  if (!plan.value.scaled)
    return ["Set the scale", "Drag along a wall or a door whose length you know."];
  if (error) return ["Not solved", `${capital(error)}.`];
  if (!found) return ["Solving…", ""];
  if (found.stuck) return ["No route", `It sticks at ${place(found.stuck)}.`];
  if (!found.route) {
    const end = found.reason === "start-blocked" ? "start" : "goal";
    return ["No route", `It does not fit at the ${end}. Drag or turn it clear of the walls.`];
  }
  const { length, legs, tightest } = found.route;
  const leg = legs[playhead.step.value - 1];
  const room = tightest
    ? `The tightest spot leaves ${metres(tightest.distance)}, at ${place(tightest.gap[1])}.`
    : "";
  return [`It fits: ${metres(length)}`, leg ? `${capital(leg.text)}.` : room];
}

export function PlanCard(): JSX.Element {
  const found = journey.value;
  const route = found?.route;
  const legs = useMemo(
    () =>
      route?.legs.map((it) => ({ name: it.text, motion: { kind: it.turns ? "swing" : "slide" } })),
    [route],
  );
  const legend: [string, string][] = [
    ["piece", "start"],
    ["goal", "goal"],
  ];
  if (route) legend.push(["swept", "swept area"], ["turn", "tightest spot"]);
  if (found?.stuck) legend.push(["reach", "reachable"], ["nearest", "stuck"]);
  if (found?.obstacles.length) legend.push(["repair", "in the way"]);
  return (
    <section class="card steady short">
      <h2>{found && !route ? "Why not" : "Directions"}</h2>
      {legs && <CopyMoves moves={legs} between={"\n"} />}
      {legs && (
        <MoveList moves={legs} step={playhead.step.value} onPick={(it) => playhead.glide(it)} />
      )}
      {!legs && (
        <p class="why" tabIndex={0}>
          {found?.obstacles.length ? "It would get through without what is marked in red. " : ""}
          {advice.value}
          {!plan.value.scaled && "The route comes once the plan has its scale."}
        </p>
      )}
      <Legend entries={legend} />
    </section>
  );
}
