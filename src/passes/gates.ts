// Gates as callers give them.

import type { Driveline, Place, TimingLine } from "../driveline/driveline.js";
import { degreesFault } from "../driveline/projection.js";
import { CornerfitError, invalidOption } from "../errors.js";
import { option, say } from "../messages/phrase.js";

export type Gates = Pick<Driveline, "startLine" | "finishLine">;

/** A gate may also be two numbers or four, for those who do not know yet whether their line is in degrees. */
export type GivenGates = { [Name in keyof Gates]: TimingLine | readonly number[] };

export const GATE_NAMES = ["startLine", "finishLine"] as const;

const isNumbers = (given: unknown): given is readonly number[] =>
  Array.isArray(given) && [2, 4].includes(given.length) && given.every(Number.isFinite);

function isPlace(end: Place): boolean {
  if (typeof end !== "object" || end === null) return false;
  if ("x" in end) return [end.x, end.y].every(Number.isFinite);
  return [end.lat, end.lon].every(Number.isFinite) && !degreesFault(end.lat, end.lon);
}

export function checkGates(gates: GivenGates, takesNumbers = false): void {
  for (const name of GATE_NAMES) {
    const line = gates[name];
    if (line === undefined || (takesNumbers && isNumbers(line))) continue;
    if (!(Array.isArray(line) && line.length === 2 && line.every(isPlace)))
      throw invalidOption(name, "two points, each with lat and lon or with x and y", line);
  }
}

/** Numbers are latitudes and longitudes for a line in degrees, and else x and y. */
export function gatesOn({ lat }: Pick<Driveline, "lat">, given: GivenGates): Gates {
  const place = (first: number, second: number): Place => (lat ? { lat: first, lon: second } : { x: first, y: second });
  const [startLine, finishLine] = GATE_NAMES.map((name): TimingLine | undefined => {
    const line = given[name];
    if (!isNumbers(line)) return line;
    const [a, b, c = a, d = b] = line;
    return [place(a, b), place(c, d)];
  });
  return { startLine, finishLine };
}

/** The line with these gates in place of its file's. */
export function withGates(line: Driveline, gates: Gates = {}): Driveline {
  const { startLine = line.startLine, finishLine = line.finishLine } = gates;
  return startLine === line.startLine && finishLine === line.finishLine ? line : { ...line, startLine, finishLine };
}

export const neverCrosses = (name: keyof Gates, when = ""): CornerfitError =>
  new CornerfitError("invalid-option", say`The line never crosses ${option(name)}${when}.`);
