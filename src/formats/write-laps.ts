// A comparison of laps or passes, as a sheet and as CSV.

import type { PassComparison } from "../analysis/compare-passes.js";
import { counted } from "../errors.js";
import type { PassFigures } from "../passes/timing.js";
import { plainText, textTable } from "./plain-text.js";
import { csvLine } from "./write-notes.js";

/** The sheet's units of speed, in metres a second. */
export const SPEED_UNITS = { "km/h": 1 / 3.6, mph: 0.44704 };
export type SpeedUnit = keyof typeof SPEED_UNITS;

const LOSSES_LISTED = 5;
const LEAST_LOSS = 0.005;

export function clockText(seconds: number): string {
  const hundredths = Math.round(100 * seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

const signed = (seconds: number): string => `${seconds <= -LEAST_LOSS ? "-" : "+"}${Math.abs(seconds).toFixed(2)}`;

const isRanked = ({ complete, reversed }: PassFigures): boolean => complete && !reversed;

const bestOf = (passes: readonly PassFigures[]): PassFigures | undefined =>
  passes.filter(isRanked).sort((a, b) => a.seconds - b.seconds)[0];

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
  const { name, length, corners, passes } = comparison;
  const best = bestOf(passes);
  const speed = (metresASecond?: number): string =>
    metresASecond === undefined ? "" : (metresASecond / SPEED_UNITS[unit]).toFixed(1);
  const standing = (pass: PassFigures): string => {
    if (best && isRanked(pass)) return pass === best ? "best" : signed(pass.seconds - best.seconds);
    return pass.complete ? "other way" : "incomplete";
  };
  const times = passes.map((pass) => [pass.name, clockText(pass.seconds), standing(pass)]);
  const parts = [
    `${plainText(name)}: ${(length / 1000).toFixed(2)} km, ${counted(corners.length, "corner")}\n`,
    textTable(["Pass", "Time", "Gap"], times, [0]),
  ];
  const losses = best ? passes.filter(isRanked).flatMap((pass) => lossRows(comparison, pass, best, speed)) : [];
  if (best && losses.length > 0) {
    const headings = ["Pass", "Lost (s)", "Where", `Minimum (${unit})`, "Best's"];
    parts.push(`Most time lost against ${plainText(best.name)}:\n${textTable(headings, losses, [0, 2])}`);
  }
  const rows = corners.flatMap(({ number, text }, i) =>
    passes.map((pass, p) => {
      const own = pass.corners[i];
      const speeds = own ? [own.entrySpeed, own.minimumSpeed, own.exitSpeed].map(speed) : ["no data"];
      const rest = own ? [own.seconds.toFixed(2), own.lateralG.toFixed(2)] : [];
      return [...(p === 0 ? [String(number), text] : ["", ""]), pass.name, ...speeds, ...rest];
    }),
  );
  const headings = ["#", "Call", "Pass", `Entry (${unit})`, "Minimum", "Exit", "Time (s)", "Lateral g"];
  if (rows.length > 0) parts.push(textTable(headings, rows, [1, 2]));
  return parts.join("\n");
}

const CSV_COLUMNS = [
  ...["pass", "complete", "reversed", "passSeconds", "corner", "text", "startDistance", "endDistance"],
  ...["entrySpeed", "minimumSpeed", "exitSpeed", "seconds", "lateralG", "secondsLost", "secondsBefore", "secondsAfter"],
];

/** A row for each corner of each pass, with the straights on either side. A road without corners has one a pass. */
export function writeLapCsv({ corners, passes }: PassComparison): string {
  const best = bestOf(passes);
  const rows = passes.flatMap((pass) =>
    (corners.length > 0 ? corners : [undefined]).map((corner, i) => {
      const own = pass.corners[i];
      return [
        ...[pass.name, pass.complete, pass.reversed, pass.seconds],
        ...[corner?.number, corner?.text, corner?.start.distance, corner?.end.distance],
        ...[own?.entrySpeed, own?.minimumSpeed, own?.exitSpeed, own?.seconds, own?.lateralG],
        pass.reversed ? null : lost(own?.seconds, best?.corners[i]?.seconds),
        ...[pass.straights[i], pass.straights[i + 1]],
      ].map((value) => value ?? null);
    }),
  );
  return [CSV_COLUMNS, ...rows].map(csvLine).join("");
}
