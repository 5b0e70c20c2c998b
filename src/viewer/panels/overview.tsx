import type { Tile } from "../../language/compose-tiles.js";
import type { Editor } from "../model/editor.js";
import type { Row } from "../model/rows.js";
import type { Session } from "../session.js";
import { CallTimingFields } from "./call-timing.js";
import { ContestCorners } from "./contest.js";
import { Icon, Section } from "./controls.js";
import { GateControls } from "./gates.js";
import { Passes } from "./passes.js";
import { Recording } from "./recording.js";
import { NotebookReview } from "./review.js";

const KEYS = [
  ["↑ ↓", "Previous and next note"],
  ["[ ]", "Take its start or end, to move with ← →"],
  ["T", "Type its call"],
  ["A  M  Del", "Add, merge with next, delete"],
  ["Ctrl Z", "Undo; with Shift, redo"],
  ["Space", "Play from the selected note, or pause"],
];

interface Tally {
  tile: Tile;
  severity: number;
  count: number;
}

function tallyGrades(rows: readonly Row[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const { tiles, note } of rows) {
    const tile = tiles.find(({ side }) => side);
    if (!tile || !note) continue;
    const key = `${tile.icon} ${tile.label}`;
    const count = 1 + (tallies.get(key)?.count ?? 0);
    tallies.set(key, { tile, severity: note.structured.cornerSeverity, count });
  }
  return [...tallies.values()].sort((a, b) => b.severity - a.severity);
}

/** It doubles as the map's legend. */
function Grades({ rows }: { rows: readonly Row[] }) {
  const tallies = tallyGrades(rows);
  const most = Math.max(...tallies.map(({ count }) => count));
  return (
    <Section title="Corners by grade">
      {tallies.length === 0 && <p class="hint">None.</p>}
      <div class="grades">
        {tallies.map(({ tile: { icon, label, color }, count }) => (
          <div key={icon + label}>
            <Icon name={icon} />
            <span>{label}</span>
            <span class="bar" style={{ background: color, width: `${(100 * count) / most}%` }} />
            <b>{count}</b>
          </div>
        ))}
      </div>
    </Section>
  );
}

export function Overview({ session, editor }: { session: Session; editor: Editor }) {
  return (
    <>
      <header class="inspector-heading">
        <h2>Stage</h2>
      </header>
      <p class="section hint">
        Choose a corner to see its circles and correct its call, or drop a track, a notebook or a mission folder on the
        page.
      </p>
      <NotebookReview session={session} editor={editor} />
      <Passes session={session} editor={editor} />
      <ContestCorners session={session} editor={editor} />
      <Grades rows={editor.rows} />
      <GateControls session={session} editor={editor} />
      <Recording session={session} editor={editor} />
      <Section title="Co-driver">
        <CallTimingFields session={session} />
      </Section>
      <Section title="Keys">
        <dl class="keys">
          {KEYS.map(([keys, effect]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </>
  );
}
