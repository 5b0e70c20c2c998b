import type { Pacenote, Track } from "../analysis/types.js";
import { plainText, type TextColumn, textTable } from "./plain-text.js";

const COLUMNS: TextColumn[] = [
  { heading: "#", align: "right" },
  { heading: "At (m)", align: "right" },
  { heading: "Call", align: "left" },
  { heading: "Radius (m)", align: "right" },
  { heading: "Angle", align: "right" },
  { heading: "Length (m)", align: "right" },
  { heading: "Fit", align: "left" },
];

function rowOf({ start, end, text, measurements, grading }: Pacenote, index: number): string[] {
  const arcs = [measurements?.corner1, measurements?.corner2].flatMap((arc) => arc ?? []);
  const worst = arcs.toSorted((a, b) => b.fitQuality - a.fitQuality).at(0);
  return [
    String(index + 1),
    start.distance.toFixed(0),
    text,
    arcs.map(({ radius }) => (Number.isFinite(radius) ? radius.toFixed(0) : "straight")).join(" > "),
    grading ? `${grading.angleDegrees.toFixed(0)}°` : "",
    (end.distance - start.distance).toFixed(0),
    worst ? `${worst.fitQuality.toFixed(3)} ${worst.fitRating}` : "",
  ];
}

function sheetOf({ name, length, pacenotes }: Track): string {
  const count = pacenotes.length === 1 ? "1 note" : `${pacenotes.length} notes`;
  const title = `${plainText(name)}: ${(length / 1000).toFixed(2)} km, ${count}\n`;
  return pacenotes.length > 0 ? `${title}\n${textTable(COLUMNS, pacenotes.map(rowOf))}` : title;
}

/** The notes of each track as an aligned sheet for reading. */
export function writeSheet(tracks: readonly Track[]): string {
  return tracks.map(sheetOf).join("\n");
}
