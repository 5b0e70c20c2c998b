import * as z from "zod/mini";
import type { Analysis } from "../../analysis/track.js";
import { FIELD_NAMES, FIELD_RULES, type FieldName, type FieldRule, type StructuredFields } from "../../notes/fields.js";
import { warning } from "./warning.js";

function valuesOf(rule: FieldRule): z.ZodMiniType {
  if (rule.type === "boolean") return z.boolean();
  if (rule.type === "enum") return z.literal(rule.values);
  return z.number().check(z.minimum(rule.minimum), z.maximum(rule.maximum));
}

function fieldOf(rule: FieldRule): z.ZodMiniType {
  return valuesOf(rule).check(z.meta({ description: rule.description, default: rule.default }));
}

const shape = Object.fromEntries(FIELD_NAMES.map((name) => [name, fieldOf(FIELD_RULES[name])]));

/** The 14 fields as cornerfit writes them: all present, none legacy. */
export const structuredSchema = z.strictObject(shape as { [Name in FieldName]: z.ZodMiniType<StructuredFields[Name]> });

export const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

const number = z.number();
const size = number.check(z.nonnegative());
/** Infinity in the library, which JSON writes as null. The cast gives the type checker the library's view. */
const unbounded = described(z.nullable(size), "Metres; null for a straight") as z.ZodMiniType<number>;

const vector = z.strictObject({ x: number, y: number, z: number }).check(z.meta({ id: "vector" }));

export const station = z
  .strictObject({
    distance: described(size, "Metres along the line, in plan"),
    ...vector.shape,
    lat: z.optional(number.check(z.minimum(-90), z.maximum(90))),
    lon: z.optional(number.check(z.minimum(-180), z.maximum(180))),
  })
  .check(z.meta({ id: "station", description: "A place on the line, in the input's own frame" }));

const arc = z
  .strictObject({
    center: z.nullable(vector),
    radius: unbounded,
    diameter: unbounded,
    angleDegrees: size,
    arcDistance: size,
    straightLineDistance: size,
    pointsLength: size,
    rmse: size,
    fitQuality: described(size, "rmse over the radius: lower is better"),
    fitRating: z.enum(["excellent", "good", "poor"]),
    direction: z.enum(["left", "right", "straight"]),
    severity: z.nullable(z.strictObject({ name: z.string(), value: number })),
    p1: vector,
    p2: vector,
    p3: vector,
  })
  .check(z.meta({ id: "arc", description: "One circle of a corner" }));

const measurements = z.strictObject({
  corner1: arc,
  corner2: z.nullable(arc),
  splitPoint: z.nullable(vector),
  totalPointsLength: size,
  diameterChange: z.nullable(
    z.strictObject({ change: number, changePercent: number, isOpening: z.boolean(), isTightening: z.boolean() }),
  ),
  converged: z.optional(described(z.boolean(), "False where an iterative fit stopped short of a minimum")),
});

const grading = z.strictObject({
  tightestRadius: unbounded,
  angleDegrees: size,
  effectiveDiameter: unbounded,
});

const words = z.strictObject({
  before: z.optional(z.string()),
  after: z.optional(z.string()),
  tightensTo: z.optional(described(number.check(z.positive(), z.maximum(100)), "A cornerSeverity")),
  distance: z.optional(described(number.check(z.positive()), "Metres that are called in place of the measured gap")),
});

const pacenote = z.strictObject({
  start: station,
  end: station,
  text: z.string(),
  structured: structuredSchema,
  words: z.optional(described(words, "What the crew added to the call; the text includes it")),
  measurements: described(z.nullable(measurements), "Null for a note without a corner"),
  grading: described(z.nullable(grading), "What the grade was taken from; null for a note without a corner"),
  ids: z.optional(described(z.array(z.string()), "On a road of a map, the ways that the note lies on")),
  properties: z.optional(
    described(
      z.record(z.string(), z.unknown()),
      "Those of the way under its middle, where that is not its road's first",
    ),
  ),
  uncertain: described(z.boolean(), "The recording is too inaccurate here to trust the call"),
  noData: described(z.boolean(), "The note stands for a gap in the recording"),
});

const track = z.strictObject({
  name: z.string(),
  id: z.optional(z.string()),
  properties: z.optional(z.record(z.string(), z.unknown())),
  length: described(size, "Metres along the line, in plan"),
  pacenotes: described(z.array(pacenote), "In driving order"),
  warnings: z.array(warning),
});

export const analysisSchema = z.strictObject({ schemaVersion: z.literal(1), tracks: z.array(track) });

/** The path of every field, since two types that differ only in an optional one are assignable both ways. */
export type Paths<T> = T extends readonly (infer Item)[]
  ? Paths<Item>
  : T extends object
    ? { [Key in keyof T & string]: Key | `${Key}.${Paths<T[Key]>}` }[keyof T & string]
    : never;
export type Within<Inner extends Outer, Outer> = Inner;
type Described = z.infer<typeof analysisSchema>;

/** Stops the build, naming the field, when the schema and the `Analysis` type differ. */
export type SchemaMatchesType = [
  Within<Described, Analysis>,
  Within<Analysis, Described>,
  Within<Paths<Described>, Paths<Analysis>>,
  Within<Paths<Analysis>, Paths<Described>>,
];
