// What each warning means for whoever drives to the notes.

import type { Warning, WarningCode } from "./warnings.js";

/** The gravest first. Any warning that is in neither list comes after these. */
const GRAVE: readonly string[] = [
  // Every call may be wrong.
  "another-road",
  "another-direction",
  "assumed-east",
  "assumed-columns",
  "looks-like-degrees",
  "assumed-metres",
  "void-fixes",
  "noisy-input",
  "coarse-input",
  // Some calls may be wrong or missing.
  "passes-disagree",
  "signal-gap",
  "doubles-back",
  "poor-accuracy",
  "doubtful-stop",
  "no-crests",
] satisfies WarningCode[];

/** Repairs that leave the calls as sound as they would have been without the fault. */
const HOUSEKEEPING: readonly string[] = [
  "added-points",
  "assumed-time",
  "bad-checksums",
  "clock-jump",
  "closed-lap",
  "cut-off",
  "equal-times",
  "garbled-name",
  "half-updated",
  "missing-heights",
  "missing-positions",
  "newest-first",
  "pass-left-out",
  "repeated-points",
  "routes-ignored",
  "speed-ignored",
  "spikes",
  "stops",
  "zero-fixes",
] satisfies WarningCode[];

export const isHousekeeping = ({ code }: Warning): boolean => HOUSEKEEPING.includes(code);

function rankOf(warning: Warning): number {
  if (isHousekeeping(warning)) return 2 * GRAVE.length + 2;
  const rank = GRAVE.includes(warning.code) ? GRAVE.indexOf(warning.code) : GRAVE.length;
  // The other passes make up for what one lacks.
  return warning.pass === undefined ? rank : rank + GRAVE.length + 1;
}

/** The gravest first, and housekeeping last. */
export const byConcern = (warnings: readonly Warning[]): Warning[] =>
  warnings.toSorted((a, b) => rankOf(a) - rankOf(b));
