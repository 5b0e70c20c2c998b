import { CornerfitError } from "../errors.js";

export const MOST_POINTS = 10_000_000;
export const LONGEST_METRES = 10_000_000;

const counted = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 0 });

export function checkPointCount(count: number): void {
  if (count <= MOST_POINTS) return;
  throw new CornerfitError("limit-exceeded", `A track may hold ${counted(MOST_POINTS)} points at most; split it.`);
}

export function checkLength(metres: number): void {
  if (metres <= LONGEST_METRES) return;
  const rule = `A track may be ${counted(LONGEST_METRES / 1000)} km long at most`;
  throw new CornerfitError("limit-exceeded", `${rule}, got ${counted(metres / 1000)} km; are its units metres?`);
}
