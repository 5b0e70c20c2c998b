// A note with the crew's own words, as the one call that fields or slots can hold of it.

import { isTightening, RADIUS_CHANGE, type StructuredFields } from "../notes/fields.js";
import type { OwnWords } from "../notes/own-words.js";
import { severityOf } from "../notes/ranks.js";
import type { Style } from "../notes/style-schema.js";
import { isPermission } from "./cutting.js";
import { isWarningType } from "./modifier-types.js";
import { parseWording } from "./parse-wording.js";
import { termsOf } from "./terms.js";
import { byTightestGrade, fieldsOfWording, type Remark, type Wording, wordingOfFields } from "./wording.js";

/** A clause that is not wholly understood gives only its warnings, and stays as words that no form can hold. */
function remarksOf(text: string, beforeCorner: boolean, { modDontCut }: StructuredFields, style: Style): Remark[] {
  const whole = parseWording(text, style);
  const hasCorner = whole.some(({ corner }) => corner);
  // The whole text decides what a word means, as in "never, cut", and "don't cut" outranks every cut.
  const types = whole.flatMap(({ remarks }) => remarks.map(({ type }) => type));
  const isKnown = ({ type }: Remark): boolean =>
    type !== null && types.includes(type) && !(modDontCut && isPermission({ type }));
  return (hasCorner ? [text] : text.split(", ")).filter(Boolean).flatMap((clause) => {
    const calls = parseWording(clause, style);
    const remarks = calls.flatMap((call) => call.remarks).map((remark) => ({ ...remark, beforeCorner }));
    if (!hasCorner && remarks.length > 0 && remarks.every(isKnown) && calls[0].distance === null) return remarks;
    return [...remarks.filter(({ type }) => isWarningType(type ?? "")), { type: null, words: clause, beforeCorner }];
  });
}

/** Own words may add warnings and make the grade tighter, and never the opposite. */
export function withOwnWords(
  fields: StructuredFields,
  words: OwnWords | undefined,
  style: Style,
): { wording: Wording; fields: StructuredFields } {
  const plain = wordingOfFields(fields);
  if (!words) return { wording: plain, fields };
  const { before = "", after = "", tightensTo = 0 } = words;
  const calls = [before, after].flatMap((text) => parseWording(text, style));
  const severities = calls.map((call) => {
    const { corner, finalSeverity } = byTightestGrade(call);
    if (!corner) return finalSeverity ?? 0;
    return corner.cornerDirection === fields.cornerDirection ? severityOf(corner) : 0;
  });
  const tightens = termsOf(after, style).some((term) => term.kind === "change" && isTightening(term.value));
  const isNew = ({ type }: Remark): boolean => !plain.remarks.some((remark) => remark.type === type);
  const wording = byTightestGrade({
    ...plain,
    corner: plain.corner && { ...plain.corner, ...(tightens && { cornerRadiusChange: RADIUS_CHANGE.tightens }) },
    caution: Math.max(plain.caution, ...calls.map(({ caution }) => caution)),
    finalSeverity: Math.max(tightensTo, ...severities) || null,
    remarks: [
      ...plain.remarks,
      ...[...remarksOf(before, true, fields, style), ...remarksOf(after, false, fields, style)].filter(isNew),
    ],
  });
  return { wording, fields: fieldsOfWording(wording).structured };
}
