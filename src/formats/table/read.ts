import type { TimingLine } from "../../driveline/driveline.js";
import { gridInUnit } from "../../driveline/grid.js";
import { invalidFile } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { withoutLastRow } from "../cut-number.js";
import { decodedText } from "../detect-format.js";
import { checkPointsIn, checkRowLengths, checkTrackCount, lastLine, MOST_TRACKS } from "../limits.js";
import type { ReadSettings } from "../read-options.js";
import { type Content, numberLaps, type Purpose, Recording } from "../recording.js";
import { missingPositions } from "../to-driveline.js";
import { dropFalseIds, eachRow, isCutOff } from "./each-row.js";
import { detectLayout, type TableLayout } from "./layout.js";
import { readLikeRows } from "./like-rows.js";
import type { TableRow } from "./rows.js";

/** A lone number above a table without a header counts its rows, as in NIST's data sets. */
function checkStatedCount(text: string, layout: TableLayout, count: number): void {
  const stated = /^\s*(\d+)\s*$/.exec(text.slice(0, layout.start))?.[1];
  if (stated === undefined || layout.headings.some(Boolean) || Number(stated) === count) return;
  throw invalidFile(`line ${lastLine(text)}: ${stated} points were announced, got ${count}.`);
}

/** MoTeC and AiM list above the table the seconds at which each lap ended. */
function beaconTimes(titles: string, { columns, marks }: TableLayout): number[] {
  const markers = /^"?Beacon Markers"?[,;\t](.*)/im.exec(titles)?.[1];
  const seconds = marks[columns.time?.index ?? 0] === "comma" ? /\d+(?:[.,]\d+)?/g : /\d+(?:\.\d+)?/g;
  return markers?.match(seconds)?.map((marker) => Number(marker.replace(",", "."))) ?? [];
}

/** TrackAddict names its points above the table. On a circuit it has only the one at which laps end. */
function timingLinesIn(titles: string): Pick<Recording, "startLine" | "finishLine"> {
  const [start, end] = ["Start", "End"].map((name): TimingLine | undefined => {
    const [, lat, lon] =
      new RegExp(String.raw`^"?#\s*${name} Point:\s*(-?[\d.]+)"?[,;]"?\s*(-?[\d.]+)`, "im").exec(titles) ?? [];
    const place = { lat: Number(lat), lon: Number(lon) };
    return Number.isFinite(place.lat + place.lon) ? [place, place] : undefined;
  });
  return start ? { startLine: start, finishLine: end } : { startLine: end };
}

/** By their ids, with the count of rows that had no position. */
type Tracks = Map<string, { recording: Recording; unplaced: number }>;

const BLOCK_CHARACTERS = 1 << 18;

function trackOf(tracks: Tracks, id: string, { columns }: TableLayout) {
  const track = tracks.get(id) ?? { recording: new Recording(columns.coordinates, id), unplaced: 0 };
  if (track.recording.length === 0) checkTrackCount(tracks.set(id, track).size);
  return track;
}

/** Undefined unless every row is like the first of its block, and has a position. */
function ofLikeRows(body: string, layout: TableLayout): Tracks | undefined {
  const tracks: Tracks = new Map();
  let id = "";
  for (let start = 0, end = 0; start < body.length; start = end) {
    end = body.indexOf("\n", start + BLOCK_CHARACTERS) + 1 || body.length;
    const block = body.slice(start, end) + (body[end - 1] === "\n" ? "" : "\n");
    const rows = readLikeRows(new TextEncoder().encode(block), layout);
    if (!rows || tracks.size + rows.starts.length > MOST_TRACKS) return undefined;
    for (const [i, { id: own, row }] of rows.starts.entries()) {
      id = own || id;
      const parts = Object.entries(rows.values).map(([name, all]) => [
        name,
        all.subarray(row, rows.starts[i + 1]?.row),
      ]);
      if (!trackOf(tracks, id, layout).recording.addAll(Object.fromEntries(parts))) return undefined;
    }
  }
  return tracks;
}

function ofAnyRows(body: string, layout: TableLayout, isCut: boolean): Tracks {
  const { columns } = layout;
  const tracks: Tracks = new Map();
  const visit = (row: TableRow): void => {
    const track = trackOf(tracks, row.id, layout);
    if (Number.isNaN(row.x)) track.unplaced++;
    else {
      track.recording.add(row.x, row.y, row.z, row.time, row.accuracy);
      if (columns.speed) track.recording.set("speed", row.speed);
      if (columns.course) track.recording.set("course", row.course);
      if (columns.lap) track.recording.set("lap", row.lap);
      if (columns.weight) track.recording.weights.push(row.weight);
    }
  };
  const { id } = eachRow(isCut ? withoutLastRow(body) : body, layout, { firstLine: layout.skippedLines + 1, visit });
  if (isCut) tracks.get(id)?.recording.warnings.push(warning("cut-off", {}));
  return tracks;
}

/** CSV and its kin. A track id column gives a recording for each id, in order of first appearance. */
export function read(content: Content, options: ReadSettings, purpose: Purpose): Recording[] {
  const text = decodedText(content);
  checkRowLengths(text);
  const layout = detectLayout(text, options, purpose);
  const body = text.slice(layout.start);
  checkPointsIn(body, /.+/g);
  dropFalseIds(body, layout);
  const { columns } = layout;

  const isCut = isCutOff(body, layout);
  // A fit has no warnings to give.
  if (isCut && purpose === "points") {
    throw invalidFile(`line ${lastLine(text)}: the last number seems to be cut off; if it is whole, end its line.`);
  }
  const tracks = (!isCut && purpose === "track" && ofLikeRows(body, layout)) || ofAnyRows(body, layout, isCut);

  const titles = text.slice(0, layout.start);
  const timingLines = titles.includes("Point:") && timingLinesIn(titles);
  const recordings = [...tracks.values()].map(({ recording, unplaced }) => {
    if (unplaced > 0) recording.warnings.push(missingPositions(unplaced));
    recording.warnings.push(...layout.warnings);
    return Object.assign(recording, timingLines, {
      id: recording.name || undefined,
      axes: layout.axes,
      grid: gridInUnit(columns.x.scale),
      speedScale: columns.speed?.scale,
    });
  });
  if (recordings.length === 1 && !columns.lap) numberLaps(recordings[0], beaconTimes(titles, layout));
  if (!columns.id) checkStatedCount(text, layout, recordings[0]?.length ?? 0);
  const { x, lat } = options.columns ?? {};
  if (!layout.headings.some(Boolean) && (x ?? lat ?? options.axes) === undefined) {
    recordings[0]?.warnings.push(warning("assumed-columns", {}));
  }
  return recordings;
}
