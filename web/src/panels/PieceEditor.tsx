import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { type Commit, editsPuzzle, SelectField, TextField } from "../controls/fields";
import { item, range } from "../model/numbers";
import type { Draft, Puzzle } from "../model/puzzle";
import { type Cell, sameCell, shifted, type Source } from "../model/rules";
import { parseCell } from "../model/settings";
import { parseDecimal } from "../model/typed";
import { spot } from "../model/words";
import { edit, puzzle, withRules } from "../state/puzzle";

const SIDE = 5;
const PAD = range(0, SIDE * SIDE).map((i) => ({ row: Math.floor(i / SIDE), col: i % SIDE }));

const altered = (now: Puzzle, changes: Source): Promise<Draft> =>
  withRules(now, { ...now.source, ...changes });

const sets = (changes: (text: string) => Source): Commit =>
  editsPuzzle((now, text) => altered(now, changes(text)));

export function PieceEditor(): JSX.Element {
  const { piece = "", pivot, turn = "swept", drive = "any", turnCost = 1 } = puzzle.value.source;
  return (
    <div class="piece-editor">
      <Sketch />
      <div class="fields">
        <TextField label="Piece" value={piece} commit={sets((piece) => ({ piece }))} />
        <TextField
          label="Pivot"
          value={pivot ? spot(pivot) : ""}
          placeholder="centre"
          commit={sets((text) => ({ pivot: text === "" ? undefined : parseCell(text) }))}
        />
        <TextField
          label="Turn cost"
          value={String(turnCost)}
          commit={sets((text) => ({ turnCost: parseDecimal(text) }))}
        />
        <SelectField
          label="Turn"
          value={turn}
          options={["swept", "ends", "none"].map((name) => [name, name])}
          commit={sets((turn) => ({ turn: turn as Source["turn"] }))}
        />
        <SelectField
          label="Drive"
          value={drive}
          options={["any", "axis", "forward"].map((name) => [name, name])}
          commit={sets((drive) => ({ drive: drive as Source["drive"] }))}
        />
      </div>
      <p class="muted">
        A <b>swept</b> turn needs every cell that the piece passes over, and <b>ends</b> only those
        it lands on. It drives <b>any</b> way, along its <b>axis</b>, or only <b>forward</b>.
      </p>
    </div>
  );
}

/** Cells to switch on and off. A drawing has no empty border, so its place on the pad is kept here. */
function Sketch(): JSX.Element {
  const kept = useSignal<Cell>({ row: 1, col: 1 });
  const placed = ({ rules }: Puzzle): { corner: Cell; cells: Cell[] } => {
    const { rows, cols, cells } = item(rules.poses, 0);
    const { row, col } = kept.value;
    const corner = { row: Math.min(row, SIDE - rows), col: Math.min(col, SIDE - cols) };
    return { corner, cells: cells.map((cell) => shifted(cell, corner)) };
  };
  const toggle = (cell: Cell): void =>
    edit(async (now) => {
      const { cells } = placed(now);
      const others = cells.filter((it) => !sameCell(it, cell));
      if (others.length === 0) throw new Error("a piece needs at least one cell");
      const { corner, piece } = drawing(others.length < cells.length ? others : [...cells, cell]);
      const draft = await altered(now, { piece, pivot: undefined });
      kept.value = corner;
      return draft;
    });

  const { corner, cells } = placed(puzzle.value);
  if (corner.row < 0 || corner.col < 0) return <p class="muted">Too large to draw here.</p>;
  const motion = puzzle.value.rules.moves.find((it) => it.from === 0 && it.to !== 0)?.motion;
  const pivot = motion?.kind === "swing" ? shifted(motion, corner) : null;
  return (
    <div class="sketch" role="group" aria-label="Cells of the piece">
      {PAD.map((cell) => (
        <button
          key={spot(cell)}
          aria-label={spot(cell)}
          aria-pressed={cells.some((it) => sameCell(it, cell))}
          onClick={() => toggle(cell)}
        />
      ))}
      {pivot && Math.min(pivot.row, pivot.col) >= 0 && Math.max(pivot.row, pivot.col) <= SIDE && (
        <i style={{ top: `${(100 * pivot.row) / SIDE}%`, left: `${(100 * pivot.col) / SIDE}%` }} />
      )}
    </div>
  );
}

function drawing(cells: Cell[]): { corner: Cell; piece: string } {
  const span = (axis: keyof Cell): number[] => {
    const lines = cells.map((cell) => cell[axis]);
    return range(Math.min(...lines), Math.max(...lines) + 1);
  };
  const [rows, cols] = [span("row"), span("col")];
  const letter = (cell: Cell): string => (cells.some((it) => sameCell(it, cell)) ? "#" : ".");
  const piece = rows.map((row) => cols.map((col) => letter({ row, col })).join("")).join("/");
  return { corner: { row: item(rows, 0), col: item(cols, 0) }, piece };
}
