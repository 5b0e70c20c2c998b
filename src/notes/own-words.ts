// What a crew adds to a call, beyond the 14 fields.

import { LONGEST_METRES } from "../driveline/driveline.js";
import { CornerfitError, invalidArgument, shown } from "../errors.js";

/** Plain data. A part that is not set is left out. */
export interface OwnWords {
  /** Said before the corner. */
  before?: string;
  /** Said after the corner and its modifiers. */
  after?: string;
  /** The `cornerSeverity` that the corner tightens to. */
  tightensTo?: number;
  /** Metres that are called after it, whatever the road measures. */
  distance?: number;
}

/** An empty text, or null, takes a part away. */
export type WordChanges = { [Part in keyof OwnWords]?: OwnWords[Part] | null };

/** Both texts and the call must fit in a notebook's note. */
export const LONGEST_WORDS = 500;

function checkedText(name: string, text: unknown): string {
  if (typeof text === "string" && text.length <= LONGEST_WORDS) return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const message = `${name} must be a text of ${LONGEST_WORDS} characters at most, got ${shown(text)}.`;
  throw new CornerfitError("invalid-field", message);
}

function checkedAmount(name: string, value: unknown, most: number): number | null {
  if (value === null || (typeof value === "number" && value > 0 && value <= most)) return value;
  throw new CornerfitError("invalid-field", `${name} must be above 0 and up to ${most}, got ${shown(value)}.`);
}

function tidied({ before, after, tightensTo, distance }: WordChanges): OwnWords | undefined {
  const parts = Object.entries({ before, after, tightensTo, distance }).filter(([, value]) => value);
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}

/** Own words from a caller or a file, each text on one line. Undefined where they say nothing. */
export function checkedWords(data: unknown): OwnWords | undefined {
  if (typeof data !== "object" || data === null) throw invalidArgument("{before, after, tightensTo, distance}", data);
  const { before, after, tightensTo = null, distance = null } = data as WordChanges;
  return tidied({
    before: checkedText("before", before ?? ""),
    after: checkedText("after", after ?? ""),
    tightensTo: checkedAmount("tightensTo", tightensTo, 100),
    distance: checkedAmount("distance", distance, LONGEST_METRES),
  });
}

/** A note with these own words in place of its last ones. */
export function withWords<T extends { words?: OwnWords }>(note: T, words: WordChanges = {}): T {
  const { words: _, ...bare } = note;
  return (tidied(words) ? { ...bare, words: tidied(words) } : bare) as T;
}

/** The words of notes that become one: all of their texts, the tightest of their grades, and the last one's distance. */
export function mergedWords(all: readonly (OwnWords | undefined)[]): OwnWords | undefined {
  const said = (part: "before" | "after"): string =>
    [...new Set(all.flatMap((words) => words?.[part] ?? []))].join(", ");
  const tightensTo = Math.max(0, ...all.map((words) => words?.tightensTo ?? 0));
  return tidied({ before: said("before"), after: said("after"), tightensTo, distance: all.at(-1)?.distance });
}
