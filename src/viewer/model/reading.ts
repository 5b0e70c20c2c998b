// The options with which a track file is read, as the page offers them.

import type { ColumnRole, ReadOptions } from "../../formats/read-options.js";
import { optionsIn, type Phrase, worded } from "../../messages/phrase.js";
import type { Style } from "../../notes/style-schema.js";

export type Reading = Omit<ReadOptions, "name">;

/** Files, and how they were read. */
export interface Attempt {
  files: File[];
  reading: Reading;
  /** They are those of the open stage. */
  isAgain?: boolean;
}

export const COLUMN_LABELS = {
  x: "X column",
  y: "Y column",
  z: "Z column",
  lat: "Latitude column",
  lon: "Longitude column",
  id: "Track id column",
  time: "Time column",
  accuracy: "Accuracy column",
  speed: "Speed column",
  course: "Course column",
  lap: "Lap column",
} satisfies Record<Exclude<ColumnRole, "weight">, string>;

export const READING_LABELS = {
  coordinates: "Coordinates",
  decimal: "Decimal mark",
  axes: "Axes",
  track: "Only track",
};

export const ROAD_LABELS = {
  reverse: "Driven",
  lap: "Lap",
  source: "Source",
  accuracy: "Accuracy",
  start: "Start",
  finish: "Finish",
  startLine: "Start line",
  finishLine: "Finish line",
};

const READING_CONTROLS = new Map([
  ...Object.entries(READING_LABELS),
  ...Object.entries(COLUMN_LABELS).map(([role, label]) => [`columns.${role}`, label] as const),
]);
const CONTROLS = new Map([...READING_CONTROLS, ...Object.entries(ROAD_LABELS)]);

function controlOf(option: string, value?: string): string {
  if (option === "driveline") return "its track file";
  const label = CONTROLS.get(option) ?? option;
  return `“${value ? `${label}: ${value}` : label}”`;
}

/** A message of the library, with its options as the page's controls and its lengths in the units of the calls. */
export const onPage = (phrase: Phrase, style?: Style): string =>
  worded(phrase, { option: controlOf, units: style?.units });

export const namesControl = (phrase: Phrase): boolean => optionsIn(phrase).some((name) => CONTROLS.has(name));
export const namesReading = (phrase: Phrase): boolean => optionsIn(phrase).some((name) => READING_CONTROLS.has(name));
