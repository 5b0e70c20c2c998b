import type { Warning } from "../../messages/warnings.js";
import type { Road } from "../road.js";

/** How a road's warnings end for notes, and for curves. */
const ENDINGS: readonly [RegExp, string][] = [
  [/;[^;]*"no data"\.$/, "; no curve is measured there."],
  [/trustworthy notes;.*$/, "trustworthy radii."],
  [/[,;][^,;]* marked uncertain\.$/, "."],
];

/** A road's warnings, without what concerns notes alone. */
export function warningsOf({ warnings }: Road): Warning[] {
  return warnings
    .filter(({ code }) => code !== "no-crests")
    .map(({ code, message }) => ({
      code,
      message: ENDINGS.reduce((text, ending) => text.replace(...ending), message),
    }));
}
