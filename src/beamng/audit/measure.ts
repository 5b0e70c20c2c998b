import { measureCorner } from "../../analysis/measure-corner.js";
import { CornerfitError } from "../../errors.js";
import type { CornerMeasurements } from "../../geometry/measurements.js";
import { checkOptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import type { NotebookOptions } from "../notebook/note-calls.js";
import type { Notebook } from "../notebook/types.js";
import { type NotePoints, pointsOfNotes } from "../place/own-points.js";
import { notesAlong, ownRoad, PLACE_OPTIONS, type PlacedNote, type PlaceOptions } from "../place/place.js";
import { bendsBothWays } from "./calls.js";

export type MeasureNotebookOptions = PlaceOptions;

export interface MeasuredNote {
  /** Counting from 1. */
  note: number;
  /** Metres along the road; null for a note that lacks a waypoint. */
  distance: number | null;
  text: string;
  measurements: CornerMeasurements | null;
  /** Why `measurements` is null. */
  problem: string | null;
  /** The span holds a left and a right, so that its circles may fit well and still describe neither. */
  bendsBothWays: boolean;
}

function measured(
  { points, problem }: NotePoints,
  { variation }: PlacedNote,
  { style }: NotebookOptions,
): Pick<MeasuredNote, "measurements" | "problem"> {
  if (!points) return { measurements: null, problem };
  try {
    return { measurements: measureCorner(points, { ...variation, style }), problem: null };
  } catch (error) {
    if (!(error instanceof CornerfitError && error.code === "degenerate")) throw error;
    return { measurements: null, problem: "its points coincide or double straight back" };
  }
}

/** Measures each note on the driveline's own points, between its waypoints and with its own variation settings. */
export function measureNotebook(notebook: Notebook, line: Line, options: MeasureNotebookOptions = {}): MeasuredNote[] {
  checkOptionNames(options, PLACE_OPTIONS);
  const road = ownRoad(line, options);
  const placed = notesAlong(notebook, road, options);
  const points = pointsOfNotes(notebook.pacenotes, road);
  return placed.map((note, i) => ({
    note: note.number,
    distance: note.located ? note.start : null,
    text: note.text,
    ...measured(points[i], note, options),
    bendsBothWays: points[i].problem === undefined && bendsBothWays(road, note),
  }));
}
