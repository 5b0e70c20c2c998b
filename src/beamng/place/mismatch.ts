// Signs that a notebook does not go with the line or the style that it is read with.

import { CornerfitError } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { phraseOf, type Warning, warning } from "../../messages/warnings.js";
import { STRAY_METRES } from "./own-points.js";
import type { PlacedNote } from "./place.js";

/** A lone note says little of its notebook. */
const isMostly = (notes: readonly PlacedNote[], holds: (note: PlacedNote) => boolean): boolean =>
  notes.filter(holds).length > Math.max(1, notes.length / 2);

export const isOfAnotherRoad = (notes: readonly PlacedNote[]): boolean =>
  notes.length === 1 ? notes[0].offset > STRAY_METRES : isMostly(notes, ({ offLine }) => offLine);

/** With either of these warnings, the road says nothing of the notes. */
export function lineMismatch(notes: readonly PlacedNote[]): Warning[] {
  if (isOfAnotherRoad(notes)) return [warning("another-road", {})];
  return isMostly(notes, ({ reversed }) => reversed) ? [warning("another-direction", {})] : [];
}

/** For work that would turn every note to suit the wrong line. `outcome` says what was not done. */
export function checkLine(notes: readonly PlacedNote[], outcome: string): void {
  const [mismatch] = lineMismatch(notes);
  if (mismatch) throw new CornerfitError("invalid-argument", say`${outcome} ${phraseOf(mismatch)}`);
}

export function styleMismatch(notes: readonly PlacedNote[]): Warning[] {
  const isUngraded = ({ calls }: PlacedNote): boolean =>
    !calls.some(({ structured }) => structured.cornerSeverity > 0 || structured.cornerSquare);
  return isMostly(notes, isUngraded) ? [warning("another-style", {})] : [];
}

export function lacksDriveline(name: string): CornerfitError {
  const remedy = say`give ${option("driveline")}, or a mission folder that has one`;
  return new CornerfitError("invalid-argument", say`${name}: the notes need their driveline; ${remedy}.`);
}
