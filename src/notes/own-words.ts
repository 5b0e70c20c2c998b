// What a crew adds to a call, beyond the 14 fields.

import { CornerfitError, invalidArgument, shown } from "../errors.js";

/** Plain data. A part that is not set is left out. */
export interface OwnWords {
  /** Said before the corner. */
  before?: string;
  /** Said after the corner and its modifiers. */
  after?: string;
  /** The `cornerSeverity` that the corner tightens to. */
  tightensTo?: number;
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

function tidied({ before, after, tightensTo }: WordChanges): OwnWords | undefined {
  if (!before && !after && !tightensTo) return undefined;
  return { ...(before && { before }), ...(after && { after }), ...(tightensTo && { tightensTo }) };
}

/** Own words from a caller or a file, each text on one line. Undefined where they say nothing. */
export function checkedWords(data: unknown): OwnWords | undefined {
  if (typeof data !== "object" || data === null) throw invalidArgument("{before, after, tightensTo}", data);
  const { before, after, tightensTo = null } = data as WordChanges;
  if (tightensTo !== null && !(typeof tightensTo === "number" && tightensTo > 0 && tightensTo <= 100)) {
    throw new CornerfitError("invalid-field", `tightensTo must be above 0 and up to 100, got ${shown(tightensTo)}.`);
  }
  return tidied({ before: checkedText("before", before ?? ""), after: checkedText("after", after ?? ""), tightensTo });
}

/** A note with these own words in place of its last ones. */
export function withWords<T extends { words?: OwnWords }>(note: T, words: WordChanges = {}): T {
  const { words: _, ...bare } = note;
  return (tidied(words) ? { ...bare, words: tidied(words) } : bare) as T;
}

/** The words of notes that become one: all of their texts, and the tightest of their grades. */
export function mergedWords(all: readonly (OwnWords | undefined)[]): OwnWords | undefined {
  const said = (part: "before" | "after"): string =>
    [...new Set(all.flatMap((words) => words?.[part] ?? []))].join(", ");
  const tightensTo = Math.max(0, ...all.map((words) => words?.tightensTo ?? 0));
  return tidied({ before: said("before"), after: said("after"), tightensTo });
}
