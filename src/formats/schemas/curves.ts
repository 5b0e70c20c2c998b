import * as z from "zod/mini";
import type { FittedPolyline } from "../../analysis/fit-polyline.js";
import type { Alignment } from "../../analysis/measure-curves.js";
import { LENGTH_UNIT_NAMES } from "../../driveline/grid.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import { ELEMENT_TYPES } from "../../kernel/elements.js";
import { described, type Paths, station, type Within } from "./analysis.js";
import { warning } from "./warning.js";

const size = z.number().check(z.nonnegative());
const curvature = described(z.number(), "In 1/m; positive is left");

const curve = z.strictObject({
  start: station,
  end: station,
  center: station,
  direction: z.enum(["left", "right"]),
  radius: described(size, "The smallest within the curve, in metres"),
  radiusLow: described(size, "The lower end of the radius's 95% interval"),
  radiusHigh: described(size, "The upper end of the radius's 95% interval"),
  angleDegrees: size,
  length: size,
  entrySpiral: described(size, "Metres; 0 where there is none"),
  exitSpiral: described(size, "Metres; 0 where there is none"),
  rmse: described(size, "Of the points' sideways distances from the fit, in metres"),
  degreeOfCurve: described(size, "Degrees turned in 100 feet"),
  class: described(z.enum(CURVE_CLASSES), "That of the US Highway Performance Monitoring System"),
  ids: described(z.array(z.string()), "The ways that the curve lies on, or else the line's own id"),
  id: described(z.optional(z.string()), "On a map's road, that of the way under its centre"),
  properties: described(z.optional(z.record(z.string(), z.unknown())), "Those of the way under its centre"),
  traffic: described(
    z.optional(z.enum(["forward", "backward"])),
    "Where it is one-way; forward is as the distances grow",
  ),
});

const element = z.strictObject({
  type: z.enum(ELEMENT_TYPES),
  start: station,
  endDistance: z.optional(described(size, "Metres along the line. Files of version 0.1 lack it")),
  heading: z.optional(described(z.number(), "Radians anticlockwise from the x axis. Files of version 0.1 lack it")),
  length: size,
  startCurvature: curvature,
  endCurvature: curvature,
});

const grid = z.strictObject({
  unit: z.enum(LENGTH_UNIT_NAMES),
  name: z.optional(z.string()),
  epsg: z.optional(z.number()),
  wkt: z.optional(z.string()),
});

const identity = {
  name: z.string(),
  id: z.optional(z.string()),
  properties: z.optional(z.record(z.string(), z.unknown())),
  grid: z.optional(described(grid, "The coordinate system and unit that the input declares")),
};

const track = z.strictObject({
  ...identity,
  length: described(size, "Metres along the line, in plan"),
  curviness: described(size, "Degrees turned in curves, per kilometre outside gaps"),
  accuracy: described(size, "The points' sideways error that the fit allowed for, in metres"),
  curves: described(z.array(curve), "In driving order"),
  elements: described(z.array(element), "From end to end of the line, but for its gaps"),
  end: described(z.optional(station), "Where the line ends. Files of version 0.1 lack it"),
  gaps: z.array(z.strictObject({ start: size, end: size })),
  warnings: z.array(warning),
});

const polyline = z.strictObject({
  ...identity,
  length: described(size, "Along the polyline. All lengths are in the input's own unit"),
  tolerance: size,
  maxError: described(size, "Neither the polyline nor the elements stray from the other by more"),
  elements: z.array(element),
  end: station,
  warnings: z.array(warning),
});

export const curvesSchema = z.strictObject({ schemaVersion: z.literal(1), tracks: z.array(track) });
export const polylinesSchema = z.strictObject({ schemaVersion: z.literal(1), tracks: z.array(polyline) });

type Today<Schema> = Omit<z.infer<Schema>, "elements" | "end"> & {
  elements: Required<z.infer<typeof element>>[];
  end: z.infer<typeof station>;
};
type Described = Today<typeof track>;

/** Stops the build, naming the field, when a schema and its type differ. */
export type SchemaMatchesType = [
  Within<Described, Alignment>,
  Within<Alignment, Described>,
  Within<Paths<Described>, Paths<Alignment>>,
  Within<Paths<Alignment>, Paths<Described>>,
  Within<Paths<Today<typeof polyline>>, Paths<FittedPolyline>>,
  Within<Paths<FittedPolyline>, Paths<Today<typeof polyline>>>,
];
