import type { Tile } from "../../pacenote/compose-tiles.js";
import type { Editor } from "../model/editor.js";
import type { Row } from "../model/rows.js";
import { counted, kilometres } from "../model/wording.js";
import { Icon, Notice, Section } from "./controls.js";

const KEYS = [
  ["↑ ↓", "Previous and next note"],
  ["[ ]", "Take its start or end, to move with ← →"],
  ["A  M  Del", "Add, merge with next, delete"],
  ["Ctrl Z", "Undo; with Shift, redo"],
  ["Space", "Play or pause"],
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
    tallies.set(key, { tile, severity: note.pacenote.structured.cornerSeverity, count });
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

function Findings({ editor }: { editor: Editor }) {
  const { written } = editor.stage;
  if (!written) return null;
  const rowOf = new Map(editor.rows.flatMap((row) => row.findings.map((finding) => [finding, row])));
  return (
    <Section title="Audit of the notebook">
      <p class="hint">
        {written.name}: {counted(written.calls.length, "note")}, {counted(written.findings.length, "finding")}
      </p>
      {written.findings.map((finding) => (
        <button
          key={finding.message}
          type="button"
          class="finding"
          title={finding.message}
          onClick={() => editor.select(rowOf.get(finding))}
        >
          <Notice isError={finding.isError}>
            <b>{finding.kind}</b> {finding.note !== null && `note ${finding.note}, `}
            {kilometres(finding.distance)} km
          </Notice>
        </button>
      ))}
    </Section>
  );
}

export function Overview({ editor }: { editor: Editor }) {
  return (
    <>
      <header class="inspector-heading">
        <h2>Stage</h2>
      </header>
      <p class="section hint">
        Choose a corner to see its circles and correct its call, or drop a track or a notebook on the page.
      </p>
      <Grades rows={editor.rows} />
      <Findings editor={editor} />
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
