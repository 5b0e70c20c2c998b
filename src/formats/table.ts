import Papa from "papaparse";
import { CornerfitError, placed } from "../errors.js";
import { separatesTracks } from "./columns.js";
import { checkPointsIn, checkTrackCount } from "./limits.js";
import { checkRowLengths, lastLine, lineAt } from "./lines.js";
import type { ReadOptions } from "./read-options.js";
import { type Purpose, Recording } from "./recording.js";
import { detectLayout, type TableLayout } from "./table-layout.js";
import { RowReader, type TableRow } from "./table-rows.js";
import { missingPositions } from "./to-driveline.js";

/** Parsing in pieces keeps the cells of a large table from all being alive at once. */
const PIECE_CHARACTERS = 1 << 22;

function eachRow(text: string, layout: TableLayout, visit: (row: TableRow) => void): void {
  const reader = new RowReader(layout);
  const body = text.slice(layout.start);
  let [rowEnd, widthAbove] = [0, 0];
  const step = ({ data: cells, errors, meta }: Papa.ParseStepResult<string[]>): void => {
    try {
      if (errors.some(({ code }) => code === "MissingQuotes" || cells.some((cell) => cell.includes("\n")))) {
        throw new CornerfitError("invalid-file", "a quote is not closed where its cell ends.");
      }
      const row = reader.read(cells);
      if (row && meta.cursor >= body.length && cells.length < widthAbove && !body.endsWith("\n")) {
        throw new CornerfitError("invalid-file", `the file is cut off after ${cells.length} of ${widthAbove} cells.`);
      }
      if (row) visit(row);
      if (row && layout.delimiter !== " ") widthAbove = Math.min(cells.length, layout.headings.length);
      rowEnd = meta.cursor;
    } catch (error) {
      const comments = /^(?:# .*\n)*/.exec(body.slice(rowEnd))?.[0].length ?? 0;
      throw placed(`line ${lineAt(text, layout.start + rowEnd + comments)}`, error);
    }
  };
  // The mode that Papa Parse calls fast is the slower one in V8.
  const config = { delimiter: layout.delimiter, newline: "\n", comments: "# ", fastMode: false, step } as const;
  Papa.parse<string[]>(body, { ...config, chunkSize: PIECE_CHARACTERS } as Papa.ParseConfig<string[]>);
}

/** Whether the id column tells tracks apart. Under a vague heading only its values can say. */
function hasTrackIds(text: string, layout: TableLayout): boolean {
  const { id } = layout.columns;
  if (!id || id.evident) return id !== undefined;
  const ids: string[] = [];
  eachRow(text, layout, (row) => ids.push(row.id));
  return separatesTracks(id.heading, ids);
}

/** A lone number above a table without a header counts its rows, as in NIST's data sets. */
function checkStatedCount(text: string, layout: TableLayout, count: number): void {
  const stated = /^\s*(\d+)\s*$/.exec(text.slice(0, layout.start))?.[1];
  if (stated === undefined || layout.headings.some(Boolean) || Number(stated) === count) return;
  throw new CornerfitError("invalid-file", `line ${lastLine(text)}: ${stated} points were announced, got ${count}.`);
}

/** CSV and its kin. A track id column gives a recording for each id, in order of first appearance. */
export function readTable(text: string, options: ReadOptions, purpose: Purpose): Recording[] {
  checkRowLengths(text);
  const layout = detectLayout(text, options, purpose);
  checkPointsIn(text.slice(layout.start), /.+/g);
  const { columns } = layout;
  if (purpose === "track") columns.weight = undefined;
  else
    Object.assign(columns, { time: undefined, accuracy: undefined, id: columns.id?.evident ? columns.id : undefined });
  const byId = hasTrackIds(text, layout);

  const tracks = new Map<string, { recording: Recording; unplaced: number }>();
  eachRow(text, layout, (row) => {
    const id = byId ? row.id : "";
    let track = tracks.get(id);
    if (!track) {
      track = { recording: new Recording(columns.coordinates, id), unplaced: 0 };
      checkTrackCount(tracks.set(id, track).size);
    }
    if (Number.isNaN(row.x)) track.unplaced++;
    else {
      track.recording.add(row.x, row.y, row.z, row.time, row.accuracy);
      if (columns.weight) track.recording.weights.push(row.weight);
    }
  });

  const recordings = [...tracks.values()].map(({ recording, unplaced }) => {
    if (unplaced > 0) recording.warnings.push(missingPositions(unplaced));
    return recording;
  });
  if (!byId) checkStatedCount(text, layout, recordings[0]?.length ?? 0);
  const { x, lat } = options.columns ?? {};
  if (!layout.headings.some(Boolean) && (x ?? lat) === undefined) {
    const message = "The table has no header, so its first column was read as east and its second as north.";
    recordings[0]?.warnings.push({ code: "assumed-columns", message });
  }
  return recordings;
}
