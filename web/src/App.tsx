import type { ComponentType, JSX } from "preact";

import { Button } from "./controls/Button";
import { Logo } from "./controls/Icon";
import { LearnStage } from "./modes/Learn";
import { LearnCard } from "./modes/Lesson";
import { PlanCard, PlanStage } from "./modes/Plan";
import { PlayCard, PlayStage } from "./modes/Play";
import { SolveCard, SolveStage } from "./modes/Solve";
import { EndsPanel } from "./panels/EndsPanel";
import { FilesPanel } from "./panels/FilesPanel";
import { GridPanel } from "./panels/GridPanel";
import { LevelPanel } from "./panels/LevelPanel";
import { PicturePanel } from "./panels/PicturePanel";
import { RulesPanel } from "./panels/RulesPanel";
import { TextDialog } from "./panels/TextDialog";
import { VehiclePanel } from "./panels/VehiclePanel";
import { attempt, notice } from "./state/notice";
import { copyLink, downloadSvg, downloadText } from "./state/save";
import { type Mode, mode } from "./state/view";

const PUZZLE_PANELS = [RulesPanel, GridPanel, LevelPanel, EndsPanel];

const MODES: Record<Mode, { label: string; Stage: ComponentType; cards: ComponentType[] }> = {
  solve: { label: "Solve", Stage: SolveStage, cards: [SolveCard, ...PUZZLE_PANELS] },
  learn: { label: "Learn", Stage: LearnStage, cards: [LearnCard, ...PUZZLE_PANELS] },
  play: {
    label: "Play",
    Stage: PlayStage,
    cards: [PlayCard, LevelPanel, RulesPanel, GridPanel, EndsPanel],
  },
  plan: { label: "Floor plan", Stage: PlanStage, cards: [PicturePanel, VehiclePanel, PlanCard] },
};

export function App(): JSX.Element {
  const { Stage, cards } = MODES[mode.value];
  return (
    <>
      <header>
        <div class="brand">
          <Logo />
          <h1>pivotpath</h1>
          <p>The fewest moves for a piece that slides and turns</p>
        </div>
        <nav class="segments" aria-label="Mode">
          {(Object.keys(MODES) as Mode[]).map((name) => (
            <button
              key={name}
              aria-pressed={mode.value === name}
              onClick={() => ([mode.value, notice.value] = [name, null])}
            >
              {MODES[name].label}
            </button>
          ))}
        </nav>
        <div class="share" role="group" aria-label="Share">
          <Button icon="link" onClick={() => attempt(copyLink())}>
            Copy link
          </Button>
          <Button icon="download" label="Download SVG" onClick={() => attempt(downloadSvg())}>
            SVG
          </Button>
          <Button icon="download" label="Download text" onClick={() => attempt(downloadText())}>
            Text
          </Button>
        </div>
      </header>
      <main>
        <Stage />
        <div class="side">
          <FilesPanel />
          {cards.map((Card, index) => (
            <Card key={index} />
          ))}
        </div>
        <Notice />
      </main>
      <TextDialog />
    </>
  );
}

function Notice(): JSX.Element {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class={`notice ${shown.kind}`}>
          <p role={shown.kind === "error" ? "alert" : undefined}>{shown.text}</p>
          <Button icon="close" label="Dismiss" kind="plain" onClick={() => (notice.value = null)} />
        </div>
      )}
    </div>
  );
}
