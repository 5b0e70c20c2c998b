// Writes the package's JSON Schemas from the definitions that the library itself is checked against.
import { mkdirSync, writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { analysisSchema, structuredSchema } from "../build/src/formats/schemas/analysis.js";
import { curvesSchema, polylinesSchema } from "../build/src/formats/schemas/curves.js";
import { styleFileSchema } from "../build/src/formats/schemas/style.js";

const SCHEMAS = [
  ["structured", "The structured fields of a cornerfit pacenote", structuredSchema],
  ["style", "A cornerfit pacenote style", styleFileSchema],
  ["analysis", "The JSON output of cornerfit analyze", analysisSchema],
  ["curves", "The JSON output of cornerfit curves", curvesSchema],
  ["polylines", "The JSON output of cornerfit curves --tolerance", polylinesSchema],
];

mkdirSync("dist/schemas", { recursive: true });
for (const [name, title, schema] of SCHEMAS) {
  // Draft 7 is the one that editors and ajv's default build all read.
  const { $schema, ...rules } = z.toJSONSchema(schema, { target: "draft-7", io: "input" });
  writeFileSync(`dist/schemas/${name}.json`, `${JSON.stringify({ $schema, title, ...rules }, null, 2)}\n`);
}
