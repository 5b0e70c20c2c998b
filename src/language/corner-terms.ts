// Which terms of a typed note are corners, and where one call ends and the next begins.
import type { Term } from "./lexicon.js";
import { PACE_TYPES } from "./modifier-types.js";
import { isGrade } from "./terms.js";
import { PAUSE } from "./tokens.js";

/** Indices of terms. A corner may be called without a grade. */
export interface CornerTerms {
  direction: number;
  grade?: number;
}

/** Beside these, "left" and "right" name a side of the road. */
const ROADSIDE = /^(ditch|wall|rock|tree|fence|pole|post|bank|cliff|drop|barrier|house|kerb|hole|chicane)s?$/;
const SIDE_BEFORE = /^(keep|stay|hug|on|the|from|exit|entry|cut|dont cut)$/;
const SIDE_AFTER = /^(entry|exit|side)$/;

const joined = (terms: readonly Term[], at: number): boolean => terms[at]?.pause === PAUSE.none;

/** The term that follows `at` in the direction `step`, passing over "plus", "minus" and lengths. */
function neighbour(terms: readonly Term[], at: number, step: 1 | -1, longestPause: number): number | undefined {
  for (let i = at + step; terms[i] && terms[step > 0 ? i : i + 1].pause <= longestPause; i += step) {
    if (terms[i].kind !== "length" && terms[i].key !== "plus" && terms[i].key !== "minus") return i;
  }
  return undefined;
}

/** Whether the grade at `at` follows "tightens" or "opens", with or without "to". */
export function isFinalGrade(terms: readonly Term[], at: number): boolean {
  const before =
    (terms[at - 1]?.key === "to" && terms[at - 1].kind === "other") || terms[at - 1]?.kind === "link" ? at - 2 : at - 1;
  return isGrade(terms[at]) && joined(terms, at) && terms[before]?.kind === "change";
}

function namesSide(terms: readonly Term[], at: number): boolean {
  const before = joined(terms, at) ? (terms[at - 1]?.key ?? "") : "";
  const after = joined(terms, at + 1) ? terms[at + 1].key : "";
  if ((before && terms[at - 1].kind === "side") || (after && terms[at + 1].kind === "side")) return true;
  return SIDE_BEFORE.test(before) || SIDE_AFTER.test(after) || ROADSIDE.test(before) || ROADSIDE.test(after);
}

/** Gives each direction the free grade on its one side, and counts the pairs. */
function pair(terms: readonly Term[], corners: CornerTerms[], step: 1 | -1, longestPause: number): number {
  const taken = new Set(corners.map(({ grade }) => grade));
  let pairs = 0;
  for (const corner of corners) {
    const at = neighbour(terms, corner.direction, step, longestPause);
    if (corner.grade !== undefined || at === undefined || !isGrade(terms[at]) || taken.has(at)) continue;
    if (longestPause !== PAUSE.none && (isFinalGrade(terms, at) || namesSide(terms, corner.direction))) continue;
    corner.grade = at;
    taken.add(at);
    pairs++;
  }
  return pairs;
}

export function cornerTermsOf(terms: readonly Term[], isGradeLast: boolean): CornerTerms[] {
  const directions = (): CornerTerms[] =>
    terms.flatMap(({ kind }, direction) => (kind === "direction" ? { direction } : []));
  // "left 3 right 4" is read with the grades last because that pairs more of them. A tie goes by the style.
  const lead = pair(terms, directions(), 1, PAUSE.none) - pair(terms, directions(), -1, PAUSE.none);
  const gradeLast = lead === 0 ? isGradeLast : lead > 0;
  const corners = directions();
  for (const pause of [PAUSE.none, PAUSE.comma]) {
    for (const step of gradeLast ? ([1, -1] as const) : ([-1, 1] as const)) pair(terms, corners, step, pause);
  }
  return corners.filter(({ direction, grade }) => grade !== undefined || !namesSide(terms, direction));
}

const leadsIn = (term: Term): boolean =>
  term.kind === "caution" || (term.kind === "modifier" && PACE_TYPES.includes(term.type));

/** The first term of the call for corner `next`, given the corner before it. */
export function callStart(terms: readonly Term[], previous: CornerTerms, next: CornerTerms): number {
  const last = Math.min(next.direction, next.grade ?? Infinity);
  let first = Math.max(previous.direction, previous.grade ?? -1) + 1;
  // "opens", "tightens" and their grades always belong to the corner before.
  for (let i = first; i < last; i++) if (terms[i].kind === "change" || isFinalGrade(terms, i)) first = i + 1;
  const latest = (holds: (term: Term, at: number) => boolean): number | undefined => {
    for (let i = last; i >= first; i--) if (holds(terms[i], i)) return i;
    return undefined;
  };
  const marked =
    latest(({ pause }) => pause === PAUSE.semicolon) ??
    latest(({ kind }, at) => kind === "link" || terms[at - 1].kind === "distance");
  if (marked !== undefined) return marked;
  let start = latest(({ pause }) => pause === PAUSE.sentence) ?? latest(({ pause }) => pause === PAUSE.comma) ?? last;
  while (start > first && leadsIn(terms[start - 1])) start--;
  return start;
}
