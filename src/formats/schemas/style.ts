import * as z from "zod/mini";
import { styleRules } from "../../notes/style-check.js";

const { whole, extension } = styleRules();
const { required, properties } = z.toJSONSchema(whole, { target: "draft-7", io: "input" });

/** A style file either `extends` another style or is whole. */
export const styleFileSchema = z
  .partial(extension, { extends: true })
  .check(z.meta({ if: { properties: { extends: {} }, required: ["extends"] }, else: { required, properties } }));
