// What measuring and auditing a notebook found, as text.

import type { Finding } from "../beamng/audit/findings.js";
import type { MeasuredNote } from "../beamng/audit/measure.js";
import type { Fix } from "../beamng/edit/fix.js";
import { counted } from "../errors.js";
import type { ArcMeasurement } from "../geometry/measurements.js";
import { MOST_MISS, missOf } from "../road/circles.js";
import { plainText, textTable } from "./plain-text.js";

const MEASURE_HEADINGS = ["#", "At (m)", "Written", "Measured", "Radius (m)", "Angle", "Length (m)", "Fit"];

function rowOf({ note, distance, text, measurements, bendsBothWays }: MeasuredNote): string[] {
  const written = [String(note), distance?.toFixed(0) ?? "", text];
  if (!measurements) return [...written, "not measured"];
  const arcs = [measurements.corner1, measurements.corner2 ?? []].flat();
  const each = (cell: (arc: ArcMeasurement) => string): string => arcs.map(cell).join(" > ");
  const worst = arcs.reduce((a, b) => (b.fitQuality > a.fitQuality ? b : a));
  const miss = missOf(measurements);
  const caveats = [bendsBothWays && "bends both ways", miss > MOST_MISS && `misses the road by ${miss.toFixed(1)} m`];
  const caveat = caveats.filter(Boolean).join(" and ");
  return [
    ...written,
    each(({ severity, direction }) => (severity ? `${severity.name} ${direction}` : direction)),
    each(({ radius }) => (Number.isFinite(radius) ? radius.toFixed(0) : "straight")),
    each(({ angleDegrees }) => `${angleDegrees.toFixed(0)}°`),
    measurements.totalPointsLength.toFixed(0),
    `${worst.fitQuality.toFixed(3)} ${worst.fitRating}${caveat && `, but ${caveat}`}`,
  ];
}

export function writeMeasureSheet(name: string, notes: readonly MeasuredNote[]): string {
  const done = notes.filter(({ measurements }) => measurements).length;
  const title = `${plainText(name)}: ${done} of ${counted(notes.length, "note")} measured\n`;
  return notes.length > 0 ? `${title}\n${textTable(MEASURE_HEADINGS, notes.map(rowOf), [2, 3, 7])}` : title;
}

const AUDIT_HEADINGS = ["Level", "Kind", "Note", "At (m)", "Finding"];

export interface Audit {
  name: string;
  /** How many the notebook has. */
  notes: number;
  findings: readonly Finding[];
  /** Where the notebook was mended first. */
  fixes?: readonly Fix[];
}

function fixLines(fixes: readonly Fix[]): string {
  const lines = fixes.map(({ note, kind, message, text }) => `Fixed note ${note}, now "${text}": ${kind}: ${message}`);
  return `${[...lines.map(plainText), counted(fixes.length, "fix", "fixes")].join("\n")} made, each marked todo.\n\n`;
}

export function writeAuditSheet({ name, notes, findings, fixes }: Audit): string {
  const errors = findings.filter(({ level }) => level === "error").length;
  const counts = [counted(notes, "note"), counted(errors, "error"), counted(findings.length - errors, "warning")];
  const rows = findings.map(({ level, kind, note, distance, message }) => {
    return [level, kind, String(note ?? ""), distance?.toFixed(0) ?? "", message];
  });
  const table = rows.length > 0 ? `\n${textTable(AUDIT_HEADINGS, rows, [0, 1, 4])}` : "";
  return `${fixes ? fixLines(fixes) : ""}${plainText(name)}: ${counts.join(", ")}\n${table}`;
}
