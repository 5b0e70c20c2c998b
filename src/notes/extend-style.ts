// A style that starts from another.

import { CornerfitError, shown } from "../errors.js";
import { scaleOf } from "./severity.js";
import type { Severity, Style, StyleExtension } from "./style-schema.js";

/** A shade's value lies this share of the way to the next grade's, so that any other style says its whole grade. */
const SHADE_SHARE = 0.3;

export const invalidStyle = (fault: string): CornerfitError =>
  new CornerfitError("invalid-style", `Not a valid style, at ${fault}.`);
const rounded = (value: number): number => Number(value.toPrecision(4));

function renamed(severities: readonly Severity[], grades: StyleExtension["grades"] = {}): Severity[] {
  const names = severities.map(({ name }) => name);
  const words = new Map(Object.entries(grades).map(([old, to]) => [old, typeof to === "string" ? { name: to } : to]));
  const unknown = [...words.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw invalidStyle(`grades: ${shown(unknown)} is none of ${[...new Set(names)].join(", ")}`);
  return severities.map((entry) => {
    const { spoken, ...written } = entry;
    const of = entry.of && (words.get(entry.of)?.name ?? entry.of);
    return { ...(words.has(entry.name) ? written : entry), ...words.get(entry.name), ...(of && { of }) };
  });
}

/** Each numbered grade in thirds: minus, itself, and the slightly faster plus. The whole grades' borders stay. */
function shaded(style: Style, words: NonNullable<StyleExtension["plusMinus"]>): Severity[] {
  const { entries, borders } = scaleOf(style);
  if (entries.some(({ of }) => of) || new Set(entries.map(({ name }) => name)).size < entries.length) {
    throw invalidStyle("plusMinus: every grade must be a whole one, with a name of its own");
  }
  return entries.flatMap((entry, i) => {
    if (i === entries.length - 1) return entry;
    if (i === 0 || entry.hairpin) return { ...entry, upTo: borders[i] };
    const at = (sixths: number): number => rounded(borders[i - 1] * (borders[i] / borders[i - 1]) ** (sixths / 6));
    const { aliases, name, spoken = name, ...shared } = entry;
    const shade = (word: string, sign: string, towards: Severity): Severity => ({
      ...shared,
      name: /\d$/.test(name) ? name + sign : `${name} ${word}`,
      spoken: `${spoken} ${word}`,
      of: name,
      value: rounded(entry.value + SHADE_SHARE * (towards.value - entry.value)),
    });
    return [
      { ...shade(words.minus, "-", entries[i - 1]), diameter: at(1), upTo: at(2) },
      { ...entry, diameter: at(3), upTo: at(4) },
      { ...shade(words.plus, "+", entries[i + 1]), diameter: at(5), upTo: borders[i] },
    ];
  });
}

/** `base` with the changes, not yet checked. Tables of words are merged key by key, and lists are replaced. */
export function extended(base: Style, { extends: _, grades, plusMinus, ...changes }: StyleExtension): Style {
  const tables = (["words", "spoken", "links", "system", "labels"] as const)
    .filter((key) => changes[key])
    .map((key) => [key, { ...base[key], ...changes[key] }]);
  const name = changes.name ?? `${base.name}, changed`;
  const severities = renamed(changes.severities ?? base.severities, grades);
  const style: Style = { ...base, ...changes, ...Object.fromEntries(tables), name, severities };
  return plusMinus ? { ...style, severities: shaded(style, plusMinus) } : style;
}
