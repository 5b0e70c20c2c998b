// Every figure of the page and the book, in the units of the calls.

import type { StageNotes } from "../../beamng/stage/stage.js";
import { SPEED_UNITS, type SpeedUnit } from "../../formats/write-laps.js";
import { METRES_PER_YARD } from "../../messages/phrase.js";

/** A unit's size is in metres, or in metres a second. */
export interface Unit {
  name: string;
  size: number;
}

export interface Units {
  short: Unit;
  long: Unit;
  speed: Unit;
}

const speedUnit = (name: SpeedUnit): Unit => ({ name, size: SPEED_UNITS[name] });

const UNITS = {
  metres: { short: { name: "m", size: 1 }, long: { name: "km", size: 1000 }, speed: speedUnit("km/h") },
  yards: {
    short: { name: "yd", size: METRES_PER_YARD },
    long: { name: "mi", size: 1760 * METRES_PER_YARD },
    speed: speedUnit("mph"),
  },
};

export const unitsOf = ({ style, input: { speeds } }: StageNotes): Units =>
  speeds ? { ...UNITS[style.units], speed: speedUnit(speeds) } : UNITS[style.units];

export const figure = (metres: number, { name, size }: Unit, digits = 0): string =>
  `${(metres / size).toFixed(digits)} ${name}`;

/** Kilometres or miles from the start line, as a bare number. */
export function fromStart(stage: StageNotes, distance: number): string {
  return (Math.round((100 * (distance - stage.timed.start)) / unitsOf(stage).long.size) / 100).toFixed(2);
}

export const placeOn = (stage: StageNotes, distance: number): string =>
  `${fromStart(stage, distance)} ${unitsOf(stage).long.name}`;
