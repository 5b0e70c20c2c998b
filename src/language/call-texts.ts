// The written calls of an analysis, straight from its columns.

import type { RoadCalls } from "../notes/analyze.js";
import { type Calls, callKey, readFields } from "../notes/calls.js";
import { defaultFields } from "../notes/fields.js";
import type { Style } from "../notes/style-schema.js";
import { callBody, callText, type NoteContext } from "./compose-text.js";
import { linkWord, roundedDistance } from "./phrases.js";

/** By what is called, and then by the distance after it. */
type Composed = Map<number, Map<number, string>>;

/** A style has a few thousand common calls, so each is composed once, and all its notes share one string. */
const composed = new WeakMap<Style, Composed>();
const MOST_KINDS = 5000;

const contextOf = (calls: Calls, row: number, gapBefore?: number, gapAfter?: number): NoteContext => ({
  gapBefore,
  gapAfter,
  noData: calls.noData[row] === 1,
  uncertain: calls.uncertain[row] === 1,
  words: calls.words.get(row),
});

function textOf(
  { calls, style }: RoadCalls,
  known: Composed,
  row: number,
  gapBefore?: number,
  gapAfter?: number,
): string {
  const link = linkWord(gapBefore, style);
  const kind = 3 * callKey(calls, row) + (link === "" ? 0 : link === style.words.into ? 1 : 2);
  const distance = roundedDistance(gapAfter, style);
  const isCommon = calls.words.size === 0 || !calls.words.has(row);
  let text = isCommon ? known.get(kind)?.get(distance) : undefined;
  if (text !== undefined) return text;
  text = callText(readFields(calls, row, defaultFields()), style, contextOf(calls, row, gapBefore, gapAfter));
  if (isCommon) known.set(kind, (known.get(kind) ?? new Map()).set(distance, text));
  return text;
}

function isSilent({ calls, style }: RoadCalls, row: number): boolean {
  if (calls.cornerDirection[row] !== 0) return false;
  return callBody(readFields(calls, row, defaultFields()), style, contextOf(calls, row)) === "";
}

/** Writes each note's text, from index `at` on. As in `contextAt`, its neighbours reach past a note that says nothing. */
export function writeCallTexts(texts: string[], at: number, called: RoadCalls): void {
  const { calls, rows, style } = called;
  let known = composed.get(style);
  if (!known || known.size > MOST_KINDS) {
    known = new Map();
    composed.set(style, known);
  }
  let said = -1;
  let gapBefore: number | undefined;
  for (let i = 0; i < rows.length; i++) {
    texts[at + i] = "";
    if (isSilent(called, rows[i])) continue;
    if (said >= 0) {
      const gap = calls.start[rows[i]] - calls.end[rows[said]];
      texts[at + said] = textOf(called, known, rows[said], gapBefore, gap);
      gapBefore = gap;
    }
    said = i;
  }
  if (said >= 0) texts[at + said] = textOf(called, known, rows[said], gapBefore, undefined);
}
