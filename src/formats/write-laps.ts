// A comparison of laps or passes, as a sheet and as CSV.

import type { ComparedPass, PassComparison } from "../analysis/compare-passes.js";
import { counted } from "../errors.js";
import type { PassFigures } from "../passes/timing/figures.js";
import { indexIn, valueAt } from "../road/nearest.js";
import type { NoteValue } from "./note-rows.js";
import { plainText, textTable } from "./plain-text.js";
import { csvLine } from "./write-notes.js";

/** The sheet's units of speed, in metres a second. */
export const SPEED_UNITS = { "km/h": 1 / 3.6, mph: 0.44704 };
export type SpeedUnit = keyof typeof SPEED_UNITS;

export type LapRows = "corners" | "trace";

const LOSSES_LISTED = 5;
const LEAST_LOSS = 0.005;

export function clockText(seconds: number): string {
  const hundredths = Math.round(100 * seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

export const signed = (seconds: number): string =>
  `${seconds <= -LEAST_LOSS ? "-" : "+"}${Math.abs(seconds).toFixed(2)}`;

type Ranked = Pick<PassFigures, "seconds" | "estimated" | "best" | "excluded">;

/** An estimate is marked, so that it does not pass for a measured time. */
export const timeText = ({ seconds, estimated }: Ranked): string => `${estimated ? "~" : ""}${clockText(seconds)}`;

/** "best", the gap to that, or why the pass has none. */
export const standingText = (pass: Ranked, best: Ranked | undefined): string =>
  pass.excluded ?? (pass.best || !best ? "best" : signed(pass.seconds - best.seconds));

/** The delta at so many metres, which is that of the nearer end beyond the start and the finish. */
function deltaAt({ distances }: PassComparison, { delta }: ComparedPass, metres: number): number | null {
  const index = indexIn(distances, metres);
  const around = [delta[Math.floor(index)], delta[Math.ceil(index)]];
  return around.includes(null) ? null : valueAt(around as number[], index % 1);
}

/** The seconds by which one time is longer than another, where both are known. */
const lost = (own?: number | null, best?: number | null): number | null =>
  typeof own === "number" && typeof best === "number" ? own - best : null;

function lossRows({ corners }: PassComparison, pass: PassFigures, best: PassFigures, speed: (of?: number) => string) {
  const inCorners = corners.map(({ number, text }, i) => ({
    loss: lost(pass.corners[i]?.seconds, best.corners[i]?.seconds) ?? 0,
    cells: [`${number} ${text}`, speed(pass.corners[i]?.minimumSpeed), speed(best.corners[i]?.minimumSpeed)],
  }));
  const onStraights = pass.straights.map((seconds, i) => ({
    loss: lost(seconds, best.straights[i]) ?? 0,
    cells: [i === 0 ? "straight from the start" : `straight after ${i}`, "", ""],
  }));
  return [...inCorners, ...onStraights]
    .filter(({ loss }) => loss >= LEAST_LOSS)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, LOSSES_LISTED)
    .map(({ loss, cells }) => [pass.name, signed(loss), ...cells]);
}

/** The times, where the most of each was lost against the best, and every corner's figures. */
export function writeLapSheet(comparison: PassComparison, unit: SpeedUnit): string {
  const { name, length, corners, passes, idealSeconds } = comparison;
  const best = passes.find((pass) => pass.best);
  const speed = (metresASecond?: number): string =>
    metresASecond === undefined ? "" : (metresASecond / SPEED_UNITS[unit]).toFixed(1);
  const times = passes.map((pass) => [pass.name, timeText(pass), standingText(pass, best)]);
  if (best && idealSeconds !== null && passes.filter(({ excluded }) => !excluded).length > 1)
    times.push(["Ideal", clockText(idealSeconds), signed(idealSeconds - best.seconds)]);
  const parts = [
    `${plainText(name)}: ${(length / 1000).toFixed(2)} km, ${counted(corners.length, "corner")}\n`,
    textTable(["Pass", "Time", "Gap"], times, [0]),
  ];
  const losses = best
    ? passes.filter(({ excluded }) => !excluded).flatMap((pass) => lossRows(comparison, pass, best, speed))
    : [];
  if (best && losses.length > 0) {
    const headings = ["Pass", "Lost (s)", "Where", `Minimum (${unit})`, "Best's"];
    parts.push(`Most time lost against ${plainText(best.name)}:\n${textTable(headings, losses, [0, 2])}`);
  }
  const rows = corners.flatMap(({ number, text, end }, i) =>
    passes.map((pass, p) => {
      const own = pass.corners[i];
      const speeds = own ? [own.entrySpeed, own.minimumSpeed, own.exitSpeed].map(speed) : ["no data"];
      const delta = pass.best ? null : deltaAt(comparison, pass, end.distance);
      const braking = typeof own?.brakingPoint === "number" ? String(Math.round(own.brakingPoint)) : "";
      const rest = own
        ? [own.seconds.toFixed(2), own.lateralG.toFixed(2), braking, delta === null ? "" : signed(delta)]
        : [];
      return [...(p === 0 ? [String(number), text] : ["", ""]), pass.name, ...speeds, ...rest];
    }),
  );
  const headings = [
    "#",
    "Call",
    "Pass",
    `Entry (${unit})`,
    "Minimum",
    "Exit",
    "Time (s)",
    "Lateral g",
    "Brakes (m)",
    "Delta",
  ];
  if (rows.length > 0) parts.push(textTable(headings, rows, [1, 2]));
  return parts.join("\n");
}

const CORNER_COLUMNS = [
  ...["pass", "complete", "reversed", "passSeconds", "corner", "text", "startDistance", "endDistance"],
  ...["entrySpeed", "minimumSpeed", "exitSpeed", "seconds", "lateralG", "secondsLost", "secondsBefore", "secondsAfter"],
  ...["lap", "best", "excluded", "estimated", "idealSeconds", "brakingPoint", "deltaAtEntry", "deltaAtExit"],
];

/** A row for each corner of each pass, with the straights on either side. A road without corners has one a pass. */
function cornerRows(comparison: PassComparison): NoteValue[][] {
  const { corners, passes, idealSeconds } = comparison;
  const best = passes.find((pass) => pass.best);
  const rows = passes.flatMap((pass) =>
    (corners.length > 0 ? corners : [undefined]).map((corner, i) => {
      const own = pass.corners[i];
      return [
        ...[pass.name, pass.complete, pass.reversed, pass.seconds],
        ...[corner?.number, corner?.text, corner?.start.distance, corner?.end.distance],
        ...[own?.entrySpeed, own?.minimumSpeed, own?.exitSpeed, own?.seconds, own?.lateralG],
        pass.reversed ? null : lost(own?.seconds, best?.corners[i]?.seconds),
        ...[pass.straights[i], pass.straights[i + 1]],
        ...[pass.number, pass.best, pass.excluded, pass.estimated, idealSeconds, own?.brakingPoint],
        ...[corner?.start, corner?.end].map((end) => end && deltaAt(comparison, pass, end.distance)),
      ].map((value) => value ?? null);
    }),
  );
  return [CORNER_COLUMNS, ...rows];
}

function traceRows({ distances, passes }: PassComparison): NoteValue[][] {
  const rows = passes.flatMap(({ name, delta, speeds }) => distances.map((at, i) => [name, at, delta[i], speeds[i]]));
  return [["pass", "distance", "delta", "speed"], ...rows];
}

export function writeLapCsv(comparison: PassComparison, rows: LapRows = "corners"): string {
  return (rows === "trace" ? traceRows : cornerRows)(comparison).map(csvLine).join("");
}
