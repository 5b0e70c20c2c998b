// Racelogic's VBO, which RaceBox and RaceChrono write too.

import type { TimingLine } from "../../driveline/driveline.js";
import { degreesFault } from "../../driveline/projection.js";
import { invalidFile, shown } from "../../errors.js";
import { warning } from "../../messages/warnings.js";
import { isCutNumber, lastRowsOf, withoutLastRow } from "../cut-number.js";
import { decodedText } from "../detect-format.js";
import { checkPointsIn, checkRowLengths, lineAt } from "../limits.js";
import { KILOMETRES_AN_HOUR } from "../motion.js";
import { type Content, MISSING, Recording } from "../recording.js";
import { missingPositions } from "../to-driveline.js";
import { parseClockDigits, parseDecimal } from "../values.js";
import { type Divisors, divisorsOf } from "./units.js";

const NAMES = {
  time: /^time$/,
  lat: /^lat(?:itude)?$/,
  lon: /^(?:lon(?:g|gitude)?|lng)$/,
  z: /^(?:height|alt|altitude)$/,
  speed: /^(?:velocity|speed)$/,
  course: /^heading$/,
  lap: /^lap(?:[-_]?number)?$/,
};

/** The text under a heading in brackets, and where it starts. */
function section(text: string, name: string): { body: string; start: number } | undefined {
  const heading = new RegExp(String.raw`^\[${name}\].*\n?`, "im").exec(text);
  if (!heading) return undefined;
  const start = heading.index + heading[0].length;
  const end = text.indexOf("\n[", start - 1);
  return { body: text.slice(start, end < 0 ? undefined : end + 1), start };
}

const numberOf = (cell = ""): number => parseDecimal(cell, cell.includes(",") ? "comma" : "point");

const cellsOf = (row: string): string[] => row.trim().split(/\s+/);

/** A logger that loses power leaves its last row unfinished. */
function isLastRowCut(body: string): boolean {
  const rows = lastRowsOf(body).map(cellsOf);
  const lastCells = rows.map((cells) => cells[cells.length - 1].replace(",", "."));
  return rows.length > 1 && (rows[rows.length - 1].length < rows[rows.length - 2].length || isCutNumber(lastCells));
}

/** Racelogic puts the longitude of each end first and RaceBox the latitude, so the order that lies nearer the log is taken. */
function timingLineOf(
  kind: RegExp,
  text: string,
  { north, east }: Divisors,
  { x, y }: Recording,
): TimingLine | undefined {
  const cells = kind.exec(section(text, "laptiming")?.body ?? "")?.[1].split(/\s+/, 4) ?? [];
  const [a, b, c, d] = cells.map((cell) => numberOf(cell));
  if (!Number.isFinite(a + b + c + d)) return undefined;
  const end = (long: number, lat: number) => ({ lat: lat / north, lon: long / east });
  const away = ({ lat, lon }: { lat: number; lon: number }): number => Math.hypot(lat - y[0], lon - x[0]);
  return away(end(a, b)) <= away(end(b, a)) ? [end(a, b), end(c, d)] : [end(b, a), end(d, c)];
}

export function read(content: Content): Recording[] {
  const text = decodedText(content);
  checkRowLengths(text);
  const data = section(text, "data");
  if (!data) throw invalidFile("This VBO file has no [data] section; is it cut off?");
  const titles = text.slice(0, data.start);
  const names = section(titles, "column names")?.body.trim().toLowerCase().split(/\s+/) ?? [];
  const [time, lat, lon, z, speed, course, lap] = Object.values(NAMES).map((pattern) =>
    names.findIndex((name) => pattern.test(name)),
  );
  if (lat < 0 || lon < 0) throw invalidFile(`[column names] must have lat and long, got ${shown(names.join(" "))}.`);
  checkPointsIn(data.body, /.+/g);

  const recording = new Recording();
  // Some writers put spaces in the names of later channels, so a row may have fewer cells than there are names.
  const leastCells = Math.max(time, lat, lon) + 1;
  const isCutOff = isLastRowCut(data.body);
  let [seconds, unplaced] = [MISSING, 0];
  for (const { 0: row, index } of (isCutOff ? withoutLastRow(data.body) : data.body).matchAll(/\S.*/g)) {
    const cells = cellsOf(row);
    const [north, across] = [numberOf(cells[lat]), numberOf(cells[lon])];
    if (cells.length < leastCells || !Number.isFinite(north + across)) {
      const line = lineAt(text, data.start + index);
      throw invalidFile(`line ${line}: a row must have numbers for lat and long, got ${shown(row)}.`);
    }
    if (north === 0 && across === 0) unplaced++;
    else {
      seconds = parseClockDigits(cells[time]?.replace(",", ".") ?? "", seconds);
      recording.add(across, north, numberOf(cells[z]), seconds);
      recording.set("speed", numberOf(cells[speed]));
      recording.set("course", numberOf(cells[course]));
      if (lap >= 0) recording.set("lap", numberOf(cells[lap]));
    }
  }
  if (unplaced > 0) recording.warnings.push(missingPositions(unplaced));
  if (isCutOff) recording.warnings.push(warning("cut-off", {}));
  const divisors = divisorsOf(recording);
  const { x, y } = recording;
  for (let i = 0; i < x.length; i++) {
    [x[i], y[i]] = [x[i] / divisors.east, y[i] / divisors.north];
    const fault = degreesFault(y[i], x[i]);
    if (fault) throw invalidFile(`point ${i + 1}: ${fault}.`);
  }
  recording.coordinates = "degrees";
  recording.startLine = timingLineOf(/^\s*Start\s+(.*)/im, text, divisors, recording);
  recording.finishLine = timingLineOf(/^\s*Finish\s+(.*)/im, text, divisors, recording);
  return [Object.assign(recording, { speedScale: KILOMETRES_AN_HOUR })];
}
