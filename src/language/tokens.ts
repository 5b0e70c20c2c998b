// A typed note as words, numbers and signs.
import { DIGITS } from "./style-forms.js";

export interface Token {
  /** Lower case, without apostrophes, and spelt as the lexicon spells it. */
  key: string;
  from: number;
  to: number;
  /** What parts it from the token before. */
  pause: (typeof PAUSE)[keyof typeof PAUSE];
}

/** A semicolon parts two calls, whatever words stand around it. */
export const PAUSE = { none: 0, comma: 1, sentence: 2, semicolon: 3 } as const;

function pauseOf(between: string): Token["pause"] {
  if (between.includes(";")) return PAUSE.semicolon;
  return /[.?!\n]/.test(between) ? PAUSE.sentence : /[,:()]/.test(between) ? PAUSE.comma : PAUSE.none;
}

/** Slips of typing and of voice transcription, and signs that stand for words. */
const SPELLINGS = new Map<string, string>([
  ...DIGITS.map((word, index) => [word, String(index + 1)] as const),
  ...Object.entries({ lef: "left", lefts: "left", rights: "right", rigth: "right", shorts: "short", break: "brake" }),
  ...Object.entries({ tighten: "tightens", tightening: "tightens", opening: "opens", crests: "crest", jumps: "jump" }),
  ["+", "plus"],
  ["-", "minus"],
  ["−", "minus"],
]);

/** The game's placeholders, which are not spoken. */
export const MARKERS = /<none>|#|\{[^{}]*\}/gi;

// A hyphen is a word only where it ends one, as in "4-". Any other sign is kept, so that it can be returned.
// It is text because a pattern's classes of letters are slow to load, and most analyses parse no note.
const TOKEN = String.raw`\d+(?:\.\d(?!\d))?|[\p{L}\p{M}]+(?:['’\x60´][\p{L}\p{M}]+)*|(?<=[\p{L}\d])-(?![\p{L}\d])|[\p{S}&]`;

/** A pattern that also takes as tokens the punctuation in those of `words` that are only signs, such as "!!". */
export function patternFor(words: readonly string[]): RegExp {
  const signs = words.filter((word) => !/[\p{L}\d]/u.test(word)).flatMap((word) => word.match(/(?!,)\p{P}/gu) ?? []);
  const escaped = signs.map((sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  return new RegExp([TOKEN, ...escaped].join("|"), "gu");
}

export function tokensOf(text: string, pattern = patternFor([])): Token[] {
  const spoken = text.replace(MARKERS, (marker) => " ".repeat(marker.length));
  let to = 0;
  return [...spoken.matchAll(pattern)].map(({ 0: word, index: from }) => {
    const pause = pauseOf(spoken.slice(to, from));
    const key = word
      .normalize()
      .toLowerCase()
      .replace(/['’`´]/g, "");
    to = from + word.length;
    return { key: SPELLINGS.get(key) ?? key, from, to, pause };
  });
}
