import type { Point } from "../geometry/points.js";

/** A JSON object. Keys that cornerfit does not know are kept as they are. */
export type Table = Record<string, unknown>;

export interface Waypoint extends Table {
  /** `cornerStart` or `cornerEnd`; in older files also `fwdAudioTrigger` and `distanceMarker`. */
  waypointType: string;
  pos: Point;
}

/** A note's text in one language, as its generation stores it. */
export type NoteText = string | (Table & { before?: string; note?: string | Table; after?: string });

export interface NotebookNote extends Table {
  name?: string;
  pacenoteWaypoints: Waypoint[];
  /** By language. */
  notes?: Record<string, NoteText>;
  structured?: Table;
  metadata?: Table;
  todo?: boolean;
  intensityVariation?: number | null;
  intensityVariationAuto?: boolean;
}

/** A BeamNG notebook of any generation, as its file has it. */
export interface Notebook extends Table {
  name?: string;
  version?: string | number;
  codrivers?: Table[];
  /** In driving order. */
  pacenotes: NotebookNote[];
}

export type NotebookGeneration = "2023" | "2024" | "early-2025" | "flat" | "slots";

/** The generations that cornerfit writes. */
export const NOTEBOOK_FORMS = ["slots", "flat"] as const;
export type NotebookForm = (typeof NOTEBOOK_FORMS)[number];

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The game does not tell an empty list from an empty table. */
export function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length === 0;
}
