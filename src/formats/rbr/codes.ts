// A call as the types and flags of Richard Burns Rally. Only the game's own are used, so no plugin is needed.

import { FLAG_OF_TYPE, type Flag } from "../../language/modifier-types.js";
import { gradeWord, lengthWord, radiusChangeWord } from "../../language/phrases.js";
import { byTightestGrade, CAUTION, type Remark, type Wording } from "../../language/wording.js";
import { type Corner, isTightening, LENGTH } from "../../notes/fields.js";
import { severityOf } from "../../notes/ranks.js";
import type { Style } from "../../notes/style-schema.js";

export interface Code {
  type: number;
  flag: number;
}

/**
 * Hairpin, square, K, medium, fast, easy and flat, each with the tightest severity that it may stand for. The game
 * has no two, which becomes a square, and a grade between two others takes the slower.
 */
const CORNERS = [
  { most: Infinity, left: 0, right: 11 },
  { most: 63, left: 1, right: 10 },
  { most: 47, left: 2, right: 9 },
  { most: 36, left: 3, right: 8 },
  { most: 26, left: 4, right: 7 },
  { most: 15, left: 5, right: 6 },
  { most: 5, left: 26, right: 25 },
];
/** Above this a hairpin is a tight one. */
const HAIRPIN_SEVERITY = 89;

const CARE = 18;
const CAUTION_TYPE = 32;
const CORNER_FLAGS = { narrows: 1, tightens: 4, dontCut: 32, cut: 64, long: 1024 };
const TYPE_OF_FIELD: Partial<Record<Flag, number>> = {
  modNarrows: 14,
  modCrest: 16,
  modWater: 17,
  modBump: 19,
  modBumpy: 19,
  modJump: 20,
};
const OTHER_TYPES = new Map(
  Object.entries({ twisty: 12, overBridge: 27, keepRight: 29, keepLeft: 30, keepMiddle: 31, middle: 31 }),
);

/** `measured` grades a corner that is called without a grade. */
function cornerCode(corner: Corner, measured: number, style: Style, unsaid: string[]): Code {
  const own = severityOf(corner);
  const severity = own > 0 ? own : measured > 0 ? measured : Infinity;
  const { left, right } = CORNERS.findLast(({ most }) => severity <= most) ?? CORNERS[0];
  const [length, change] = [
    lengthWord(corner.cornerLength, style.words),
    radiusChangeWord(corner.cornerRadiusChange, style.words),
  ];
  const isLong = length !== "" && corner.cornerLength > LENGTH.normal;
  const tightens = isTightening(corner.cornerRadiusChange);
  if (own > HAIRPIN_SEVERITY) unsaid.push(gradeWord(corner, style));
  if (length && length !== style.words.long) unsaid.push(length);
  if (change && !tightens) unsaid.push(change);
  const flag = (isLong ? CORNER_FLAGS.long : 0) | (tightens ? CORNER_FLAGS.tightens : 0);
  return { type: corner.cornerDirection < 0 ? left : right, flag };
}

/** A call's codes in spoken order, the index of its corner among them or -1, and the words that have none. */
export function codesOf(
  call: Wording,
  measured: number,
  style: Style,
): { codes: Code[]; corner: number; unsaid: string[] } {
  const { caution, corner, remarks, noData, uncertain } = byTightestGrade(call);
  const unsaid = [...(noData ? [style.words.noData] : []), ...(uncertain ? [style.words.uncertain] : [])];
  const level = Math.max(caution, noData ? CAUTION.single : CAUTION.none, uncertain ? CAUTION.care : CAUTION.none);
  const cautions =
    level === CAUTION.care ? [CARE] : Array<number>(Math.max(0, level - CAUTION.care)).fill(CAUTION_TYPE);
  const main = corner ? cornerCode(corner, measured, style, unsaid) : undefined;
  const forbidsCut = remarks.some(({ type }) => FLAG_OF_TYPE.get(type ?? "")?.[0] === "modDontCut");

  const codeOf = ({ type, words }: Remark): Code[] => {
    const [field, rest] = FLAG_OF_TYPE.get(type ?? "") ?? [];
    const flag =
      field === "modDontCut"
        ? CORNER_FLAGS.dontCut
        : field === "modNarrows"
          ? CORNER_FLAGS.narrows
          : type === "cut" && !forbidsCut
            ? CORNER_FLAGS.cut
            : 0;
    const own = field ? TYPE_OF_FIELD[field] : OTHER_TYPES.get(type ?? "");
    const isFlag = main !== undefined && flag !== 0;
    if (isFlag) main.flag |= flag;
    if (rest) unsaid.push(rest);
    // The finish is one of the stage's controls.
    if (!isFlag && own === undefined && field !== "finishLine") unsaid.push(words);
    return isFlag || own === undefined ? [] : [{ type: own, flag: 0 }];
  };
  const side = (isBefore: boolean): Code[] =>
    remarks.filter(({ beforeCorner }) => beforeCorner === isBefore).flatMap(codeOf);
  const before = [...cautions.map((type) => ({ type, flag: 0 })), ...side(true)];
  return { codes: [...before, ...(main ? [main] : []), ...side(false)], corner: main ? before.length : -1, unsaid };
}
