import { metres, type Phrase, say, worded } from "../../messages/phrase.js";
import type { Grading } from "../../notes/document.js";
import type { Corner, StructuredFields } from "../../notes/fields.js";
import type { Stretch } from "../../road/stretch.js";

export const FINDING_KINDS = {
  "wrong-direction": "error",
  "missing-corner": "error",
  "wrong-grade": "warning",
  reversed: "warning",
  "out-of-order": "warning",
  "off-line": "warning",
  "missing-waypoint": "warning",
} as const;

export type FindingKind = keyof typeof FINDING_KINDS;

export interface Finding {
  kind: FindingKind;
  level: "error" | "warning";
  /** Counting from 1; null for a missing corner. */
  note: number | null;
  /** Metres along the road; null for a note that lacks a waypoint. */
  distance: number | null;
  message: string;
  /** For `wrong-grade`: by how many grades the call is too fast, or below 0 too slow. */
  gradesTooFast?: number;
}

/** What would mend a finding. */
export type Remedy =
  | { kind: "direction"; direction: number }
  | { kind: "grade"; call: number; corner: Pick<Corner, "cornerSeverity" | "cornerSquare"> }
  | { kind: "waypoints" }
  | { kind: "corner"; stretch: Stretch; structured: StructuredFields };

/** A finding with its remedy, where the road shows one. */
export interface Diagnosis extends Finding {
  /** The message as data, for an interface that has its own units. */
  phrase: Phrase;
  remedy?: Remedy;
}

export function finding(kind: FindingKind, note: number | null, distance: number, phrase: Phrase): Diagnosis {
  const rounded = Number.isFinite(distance) ? Number(distance.toFixed(1)) : null;
  return { kind, level: FINDING_KINDS[kind], note, distance: rounded, message: worded(phrase), phrase };
}

export const plainFinding = ({ phrase, remedy, ...found }: Diagnosis): Finding => found;

/** What a finding says of the corner that is on the road. */
export const cornerFigures = ({ tightestRadius, angleDegrees }: Grading): Phrase =>
  say`(radius ${metres(tightestRadius)}, ${angleDegrees.toFixed(0)}°)`;

/** By kind; among wrong grades the too-fast ones first, the worst of each leading; otherwise as they come. */
export function sortedFindings(findings: readonly Diagnosis[]): Diagnosis[] {
  const kinds = Object.keys(FINDING_KINDS);
  const off = ({ gradesTooFast = 0 }: Finding): number => gradesTooFast;
  return findings.toSorted(
    (a, b) =>
      kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
      Math.sign(off(b)) - Math.sign(off(a)) ||
      Math.abs(off(b)) - Math.abs(off(a)),
  );
}
