// The word for each part of a note, shared by the text and the tiles.

import { METRES_PER_YARD } from "../messages/phrase.js";
import {
  type Corner,
  isTightening,
  LENGTH,
  MOST_MODIFIERS_SPOKEN,
  RADIUS_CHANGE,
  type StructuredFields,
} from "../notes/fields.js";
import type { OwnWords } from "../notes/own-words.js";
import { SQUARE_SEVERITY, severityOf } from "../notes/ranks.js";
import { scaleOf, severityForValue } from "../notes/severity.js";
import type { Style, Words } from "../notes/style-schema.js";

export { MOST_MODIFIERS_SPOKEN };

/** In spoken order. Those that the car goes `over` lose that word directly after a link. */
export const MODIFIERS = [
  { field: "modDontCut", word: "dontCut", over: false },
  { field: "modNarrows", word: "narrows", over: false },
  { field: "modWater", word: "water", over: false },
  { field: "modJump", word: "jump", over: true },
  { field: "modCrest", word: "crest", over: true },
  { field: "modBumpy", word: "bumpy", over: false },
  { field: "modBump", word: "bump", over: true },
] as const satisfies readonly { field: keyof StructuredFields; word: keyof Words; over: boolean }[];

export type Modifier = (typeof MODIFIERS)[number];

export function spokenModifiers(fields: StructuredFields): Modifier[] {
  const { modDontCut, modNarrows, modWater, modJump, modCrest, modBumpy, modBump } = fields;
  // Most notes have none, and reading the flags by name is several times faster than by key.
  if (!(modDontCut || modNarrows || modWater || modJump || modCrest || modBumpy || modBump)) return [];
  return MODIFIERS.filter(({ field }) => fields[field]).slice(0, MOST_MODIFIERS_SPOKEN);
}

export function modifierPhrase({ word, over }: Modifier, words: Words, afterLink: boolean): string {
  return over && !afterLink && words.over && words[word] ? `${words.over} ${words[word]}` : words[word];
}

export function cautionWord(level: number, words: Words): string {
  return level === 0 ? "" : level === 1 ? words.caution : level === 2 ? words.doubleCaution : words.tripleCaution;
}

/** "three" or "square"; empty where the severity is unset. */
export function gradeWord(
  { cornerSquare, cornerSeverity }: Pick<Corner, "cornerSquare" | "cornerSeverity">,
  style: Style,
): string {
  if (cornerSquare) return style.words.square;
  return cornerSeverity > 0 ? severityForValue(scaleOf(style), cornerSeverity).name : "";
}

export function lengthWord(value: number, words: Words): string {
  if (value <= (LENGTH.short + LENGTH.normal) / 2) return words.short;
  if (value <= (LENGTH.normal + LENGTH.long) / 2) return "";
  return value <= (LENGTH.long + LENGTH.extraLong) / 2 ? words.long : words.extraLong;
}

export function radiusChangeWord(value: number, words: Words): string {
  if (value <= (RADIUS_CHANGE.opens + RADIUS_CHANGE.steady) / 2) return words.opens;
  return isTightening(value) ? words.tightens : "";
}

/** "opens", "tightens", or "tightens to two" where that is tighter than the corner's own grade. */
export function changePhrase(corner: Corner, tightensTo: number | undefined, style: Style): string {
  const word = radiusChangeWord(corner.cornerRadiusChange, style.words);
  if (!tightensTo || !word || !isTightening(corner.cornerRadiusChange) || tightensTo <= severityOf(corner)) return word;
  const grade = gradeWord({ cornerSquare: tightensTo === SQUARE_SEVERITY, cornerSeverity: tightensTo }, style);
  return word === "tightens" ? `${word} to ${grade}` : `${word} ${grade}`;
}

/** The word that opens a note which lies `gap` metres after the one before it. */
export function linkWord(gap: number | undefined, { links, words }: Style): string {
  if (gap === undefined || gap < links.silentBelow || gap >= links.andBelow) return "";
  return gap < links.intoBelow ? words.into : words.and;
}

/** The distance, in the style's units, that ends a note which lies `gap` metres before the next; 0 for none. */
export function roundedDistance(gap: number | undefined, { links, units }: Style): number {
  if (gap === undefined || gap < links.andBelow) return 0;
  const distance = units === "yards" ? gap / METRES_PER_YARD : gap;
  const step = distance < 100 ? 10 : distance < 1000 ? 50 : 250;
  return Math.round(distance / step) * step;
}

export function distanceCall(gap: number | undefined, style: Style): string {
  const rounded = roundedDistance(gap, style);
  return rounded > 0 ? String(rounded) : "";
}

/** A distance that the crew typed is said as it was, and in other units to the nearest ten. */
export function ownDistance(words: OwnWords | undefined, { units }: Style): string {
  if (!words?.distance) return "";
  const distance = units === "yards" ? words.distance / METRES_PER_YARD : words.distance;
  const isAsTyped = Math.abs(distance - Math.round(distance)) < 1e-6;
  return String(isAsTyped ? Math.round(distance) : Math.max(10, 10 * Math.round(distance / 10)));
}

/** The distance that ends a note: the crew's own, or else the road's. */
export const endingCall = ({ gapAfter, words }: { gapAfter?: number; words?: OwnWords }, style: Style): string =>
  ownDistance(words, style) || distanceCall(gapAfter, style);

export const isGradeLast = ({ order }: Style): boolean =>
  order !== undefined && order.indexOf("grade") > order.indexOf("direction");

/** Only where a letter meets a digit, as in "L5", can two words be told apart without a space. */
export const mayTouch = (before: string, after: string): boolean =>
  /^(\p{L}\d|\d\p{L})$/u.test(before.slice(-1) + after.slice(0, 1));

/** "three left", or "links 3" or "L3", with any word for its `length` in the style's order. */
export function cornerName(corner: Corner, style: Style, length = ""): string {
  const { words, order, compact } = style;
  const grade = gradeWord(corner, style);
  const direction = corner.cornerDirection < 0 ? words.left : words.right;
  if (!order && !compact && !length) return grade ? `${grade} ${direction}` : direction;
  const parts = { grade, direction, length };
  return (order ?? (["grade", "direction", "length"] as const))
    .map((part) => parts[part])
    .filter(Boolean)
    .reduce((text, word) => (compact && word !== length && mayTouch(text, word) ? text + word : `${text} ${word}`));
}
