/** Each unit's size in metres. */
export const LENGTH_UNITS = {
  millimetre: 0.001,
  centimetre: 0.01,
  metre: 1,
  kilometre: 1000,
  inch: 0.0254,
  foot: 0.3048,
  "us-survey-foot": 1200 / 3937,
  yard: 0.9144,
  mile: 1609.344,
} as const;

export type LengthUnit = keyof typeof LENGTH_UNITS;
export const LENGTH_UNIT_NAMES = Object.keys(LENGTH_UNITS) as LengthUnit[];

/** What a file says of its own x and y, so that a drawing made from it can be laid over it. */
export interface Grid {
  unit: LengthUnit;
  /** The coordinate system, in whichever of these ways the file names it. */
  name?: string;
  epsg?: number;
  wkt?: string;
}

/** The grid of a file that gives only a unit, of so many metres. */
export function gridInUnit(metres: number | undefined): Grid | undefined {
  const unit = LENGTH_UNIT_NAMES.find((name) => LENGTH_UNITS[name] === metres);
  return unit && { unit };
}

/** The grids for a line in degrees: the UTM zone of its middle, or a `local` one with its origin and true lengths there. */
export const PROJECTIONS = ["utm", "local"] as const;
export type ProjectionName = (typeof PROJECTIONS)[number];
