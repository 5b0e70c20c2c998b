import type { FitPlane } from "../geometry/choose-plane.js";
import type { ComparedFit } from "../geometry/compare-fits.js";
import { residualsOf } from "../geometry/residuals.js";
import type { FilePoints } from "./choose-tracks.js";
import { residualTable, writeFitSheet, writeResidualSheet } from "./fit-sheet.js";
import { resultJson } from "./plain-text.js";
import { csvLine } from "./write-notes.js";

/** The circles that were fitted to a file's points. */
export interface FitResult {
  name: string;
  points: FilePoints;
  plane: FitPlane;
  fits: ComparedFit[];
  /** What the intervals cover. */
  confidence: number;
  /** Whether text and JSON give each point's distance too. */
  residuals?: boolean;
}

export function writeFitText({ name, points, fits, confidence, residuals }: FitResult): string {
  const sheet = writeFitSheet(name, points.x.length, fits, confidence);
  return residuals ? `${sheet}\n${writeResidualSheet(points, fits)}` : sheet;
}

export function writeFitJson({ points, plane, fits, residuals }: FitResult): string {
  const withResiduals = (entry: ComparedFit) => ({ ...entry, residuals: entry.fit && residualsOf(points, entry.fit) });
  return resultJson({ points: points.x.length, plane, fits: residuals ? fits.map(withResiduals) : fits });
}

export function writeResidualCsv({ points, fits }: FitResult): string {
  const { headings, rows } = residualTable(points, fits);
  return [headings, ...rows].map(csvLine).join("");
}
