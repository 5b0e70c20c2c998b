import type { StageNotes } from "../../beamng/stage/stage.js";
import { counted } from "../../errors.js";
import type { ArcMeasurement } from "../../geometry/measurements.js";
import { labelOf, languageOf } from "../../language/style-forms.js";
import { byConcern } from "../../messages/concern.js";
import { phraseOf } from "../../messages/warnings.js";
import { loadStyle } from "../../notes/style.js";
import type { Editor } from "./editor.js";
import { onPage } from "./reading.js";
import { figure, fromStart, placeOn, type Unit, unitsOf } from "./units.js";

/** The page is in English. Only the book follows the style. */
const PAGE_STYLE = loadStyle();

export const CAVEAT = labelOf(PAGE_STYLE, "caveat");

/** What follows the road's name, so that notes for the other direction or another lap are not taken for these. */
export function variantOf({ road: { lap, reverse } }: StageNotes, style = PAGE_STYLE): string {
  const lapLabel = lap === undefined ? "" : `, ${labelOf(style, "lap", { number: lap })}`;
  return reverse ? `${lapLabel}, ${labelOf(style, "reversed")}` : lapLabel;
}

export const titleOf = (stage: StageNotes): string => stage.road.name + variantOf(stage);

export const sizeOf = ({ stage, notes }: Editor): string =>
  `${placeOn(stage, stage.timed.end)} · ${counted(notes.list.length, "note")}`;

/** Kilometres or miles from the start line, with the decimal sign of the book's language. */
export function marginOf(stage: StageNotes, distance: number): string {
  const digits = { minimumFractionDigits: 2, useGrouping: false, numberingSystem: "latn" };
  return Number(fromStart(stage, distance)).toLocaleString([languageOf(stage.style), "en"], digits);
}

/** A longer one would push the units off the page. */
const LONGEST_STYLE_NAME = 30;

/** What stands under the book's title. */
export function subtitleOf({ stage, notes }: Editor): string {
  const { style } = stage;
  const count = notes.list.length;
  const name = [...style.name];
  const margin = labelOf(style, style.units === "yards" ? "miles" : "kilometres");
  return [
    `${marginOf(stage, stage.timed.end)} ${unitsOf(stage).long.name}`,
    labelOf(style, count === 1 ? "oneNote" : "notes", { count }),
    labelOf(style, "style", {
      name: name.length > LONGEST_STYLE_NAME ? `${name.slice(0, LONGEST_STYLE_NAME).join("")}…` : style.name,
    }),
    labelOf(style, "units", { calls: labelOf(style, style.units), margin }),
  ].join(" · ");
}

export const lengthText = (metres: number, unit: Unit): string =>
  Number.isFinite(metres) ? figure(metres, unit, 1) : "straight";

function arcLabel(
  { center, arcDistance, pointsLength, diameter, angleDegrees, fitQuality }: ArcMeasurement,
  unit: Unit,
) {
  const shape = center ? [`diameter ${figure(diameter, unit, 1)}`, `angle ${angleDegrees.toFixed(0)}°`] : ["straight"];
  const length = figure(center ? arcDistance : pointsLength, unit, 1);
  return [`length ${length}`, ...shape, `fit ${fitQuality.toFixed(3)}`].join("\n");
}

/** The figures in 3D: the corner's one radius and angle, or those of each circle that the user asked for. */
export function arcLabelsOf({ selected, stage }: Editor): string[] {
  const note = selected?.note;
  if (!note?.structured.cornerDirection || !note.grading) return [];
  const units = unitsOf(stage);
  if (note.circles !== "auto" && note.measurements) {
    const { corner1, corner2 } = note.measurements;
    return [corner1, corner2 ?? []].flat().map((arc) => arcLabel(arc, units.short));
  }
  const { tightestRadius, angleDegrees } = note.grading;
  return [`tightest radius ${lengthText(tightestRadius, units.short)}\nangle ${angleDegrees.toFixed(0)}°`];
}

export const warningsOf = (stage: StageNotes): string[] =>
  byConcern(stage.warnings).map((each) => onPage(phraseOf(each), stage.style));
