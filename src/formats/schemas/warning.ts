import * as z from "zod/mini";

export const warning = z.strictObject({
  code: z.string(),
  message: z.string(),
  places: z.optional(z.readonly(z.array(z.strictObject({ start: z.number(), end: z.number() })))),
  figures: z.optional(z.readonly(z.record(z.string(), z.unknown()))),
  pass: z.optional(z.string()),
});
