// Signs that a notebook does not go with the line or the style that it is read with.

import { CornerfitError } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { STRAY_METRES } from "./own-points.js";
import type { PlacedNote } from "./place.js";

/** A lone note says little of its notebook. */
const isMostly = (notes: readonly PlacedNote[], holds: (note: PlacedNote) => boolean): boolean =>
  notes.filter(holds).length > Math.max(1, notes.length / 2);

export const isOfAnotherRoad = (notes: readonly PlacedNote[]): boolean =>
  notes.length === 1 ? notes[0].offset > STRAY_METRES : isMostly(notes, ({ offLine }) => offLine);

export function lacksDriveline(name: string): CornerfitError {
  const remedy = say`give ${option("driveline")}, or a mission folder that has one`;
  return new CornerfitError("invalid-argument", say`${name}: the notes need their driveline; ${remedy}.`);
}
