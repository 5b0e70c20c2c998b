import type { NoteFinding } from "../../beamng/edit/fix.js";
import { hostsOf } from "../../beamng/edit/suggestions.js";
import { inNotebookOrder } from "../../beamng/edit/write-back.js";
import type { CornerMeasurements } from "../../geometry/measurements.js";
import { type Tile, tilesOf } from "../../language/compose-tiles.js";
import { contextAt } from "../../language/context.js";
import { spokenCall, writtenCall } from "../../language/note-call.js";
import { wholeFields } from "../../language/note-text.js";
import type { Note, Notes } from "../../notes/document.js";
import { describesCorner } from "../../road/circles.js";
import type { Stretch } from "../../road/stretch.js";

/** What stands beside an author's notes. */
export interface Review {
  suggestions: readonly Note[];
  findings: readonly NoteFinding[];
}

/** A line of the note list: a note, or a measured call that has no author's note beside it. */
export interface Row extends Stretch {
  key: string;
  note?: Note;
  /** The note's place in the stage, or in its author's notebook, counting from 1. */
  number?: number;
  /** The call as it is written, with its link word and distance. */
  text: string;
  /** What the voice says for it. */
  spoken: string;
  tiles: Tile[];
  suggestions: Note[];
  findings: NoteFinding[];
}

function rowsOfNotes(notes: Notes, isAuthors: boolean): Row[] {
  const { list, style } = notes;
  const numbers = new Map((isAuthors ? inNotebookOrder(list) : list).map((note, i) => [note, i + 1]));
  return list.map((note, i) => ({
    start: note.start,
    end: note.end,
    key: `note-${note.id}`,
    note,
    number: numbers.get(note),
    text: writtenCall(notes, i),
    spoken: spokenCall(notes, i),
    tiles: tilesOf(wholeFields(note, style), style, contextAt(list, i, style)),
    suggestions: [],
    findings: [],
  }));
}

/** The notes in driving order, with each suggestion and finding beside the note that it concerns. */
export function rowsOf(notes: Notes, review?: Review): Row[] {
  const written = rowsOfNotes(notes, review !== undefined);
  if (!review) return written;
  const rows = [...written];
  const bareRow = ({ start, end }: Stretch, key: string): Row => {
    rows.push({ start, end, key, text: "", spoken: "", tiles: [], suggestions: [], findings: [] });
    return rows[rows.length - 1];
  };
  const missing = new Map<number, Row>();
  for (const finding of review.findings) {
    const { id, remedy } = finding;
    if (remedy?.kind !== "corner") written.find(({ note }) => note?.id === id)?.findings.push(finding);
    else
      missing.set(
        remedy.stretch.start,
        Object.assign(bareRow(remedy.stretch, `missing-${remedy.stretch.start}`), { findings: [finding] }),
      );
  }
  for (const suggestion of review.suggestions) {
    const own = missing.get(suggestion.start);
    const hosts = own ? [own] : hostsOf(notes.list, suggestion).map((note) => written[notes.list.indexOf(note)]);
    if (hosts.length === 0) hosts.push(bareRow(suggestion, `suggestion-${suggestion.id}`));
    for (const row of hosts) row.suggestions.push(suggestion);
  }
  return rows.sort((a, b) => a.start - b.start);
}

/** The tile that stands for a row where there is room for only one. */
export function leadTile({ tiles }: Row): Tile | undefined {
  return tiles.find(({ icon }) => icon === "noData") ?? tiles.find(({ side }) => side) ?? tiles.at(0);
}

/** The circles that may be shown as a corner's: those that follow its road, or that the user asked for. */
export function circlesOf({ note }: Pick<Row, "note">): CornerMeasurements | null {
  if (!note?.structured.cornerDirection || !note.measurements) return null;
  const { circles, measurements, grading } = note;
  return circles !== "auto" || (grading && describesCorner(measurements, grading.angleDegrees)) ? measurements : null;
}
