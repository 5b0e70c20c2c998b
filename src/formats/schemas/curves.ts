import * as z from "zod/mini";
import type { Alignment } from "../../analysis/measure-curves.js";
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

const track = z.strictObject({
  name: z.string(),
  id: z.optional(z.string()),
  properties: z.optional(z.record(z.string(), z.unknown())),
  length: described(size, "Metres along the line, in plan"),
  curviness: described(size, "Degrees turned in curves, per kilometre outside gaps"),
  accuracy: described(size, "The points' sideways error that the fit allowed for, in metres"),
  curves: described(z.array(curve), "In driving order"),
  elements: described(z.array(element), "From end to end of the line, but for its gaps"),
  gaps: z.array(z.strictObject({ start: size, end: size })),
  warnings: z.array(warning),
});

export const curvesSchema = z.strictObject({ schemaVersion: z.literal(1), tracks: z.array(track) });

type Described = Omit<z.infer<typeof track>, "elements"> & { elements: Required<z.infer<typeof element>>[] };

/** Stops the build, naming the field, when the schema and the `Alignment` type differ. */
export type SchemaMatchesType = [
  Within<Described, Alignment>,
  Within<Alignment, Described>,
  Within<Paths<Described>, Paths<Alignment>>,
  Within<Paths<Alignment>, Paths<Described>>,
];
