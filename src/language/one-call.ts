// Fields and slots hold one corner. A note of several must become one that is no faster than any of them.

import { isTightening, RADIUS_CHANGE } from "../notes/fields.js";
import { severityOf } from "../notes/ranks.js";
import type { Style } from "../notes/style-schema.js";
import { isPermission } from "./cutting.js";
import { FLAG_OF_TYPE, isWarningType } from "./modifier-types.js";
import { parseWording } from "./parse-wording.js";
import { byTightestGrade, type Remark, silentWording, type Wording } from "./wording.js";

const isWarning = ({ type }: Remark): boolean => isWarningType(type ?? "");
const forbidsCut = ({ type }: Remark): boolean => FLAG_OF_TYPE.get(type ?? "")?.[0] === "modDontCut";

const withoutCuts = (remarks: readonly Remark[]): Remark[] =>
  remarks.map((remark) => (isPermission(remark) ? { ...remark, type: null } : remark));

/** The first corner with the warnings of all, and the tightest grade of those that go its way. The later calls remain as words that no form can hold. */
export function unsplit([first, ...later]: readonly Wording[], text: string): Wording {
  const said = new Set(first.remarks.map(({ type }) => type));
  const warnings = later.flatMap(({ remarks }) => remarks).filter((one) => isWarning(one) && !said.has(one.type));
  const lost = later.map((wording) => ({ type: null, words: wording.text }));
  const alike = [first, ...later].flatMap((wording) => {
    const { corner } = byTightestGrade(wording);
    return corner && corner.cornerDirection === first.corner?.cornerDirection ? corner : [];
  });
  const tightens = alike.some(({ cornerRadiusChange }) => isTightening(cornerRadiusChange));
  // A cut was allowed for the first corner alone.
  const own = alike.length > 1 || warnings.some(forbidsCut) ? withoutCuts(first.remarks) : first.remarks;
  return {
    ...first,
    text,
    corner: first.corner && { ...first.corner, ...(tightens && { cornerRadiusChange: RADIUS_CHANGE.tightens }) },
    finalSeverity: Math.max(...alike.map(severityOf)),
    caution: Math.max(first.caution, ...later.map(({ caution }) => caution)),
    remarks: [...own, ...[...warnings, ...lost].map((remark) => ({ ...remark, beforeCorner: false }))],
  };
}

/** A text as the one call that fields or slots can hold of it. */
export function oneCall(text: string, style: Style): Wording {
  const calls = parseWording(text, style);
  const call = byTightestGrade(calls.length > 1 ? unsplit(calls, text) : (calls[0] ?? silentWording()));
  return call.remarks.some(forbidsCut) ? { ...call, remarks: withoutCuts(call.remarks) } : call;
}
