// The rules for a style's JSON data.

import * as z from "zod/mini";
import en from "zod/v4/locales/en.js";
import { invalidStyle } from "./extend-style.js";
import { LABELS, NEEDED_WORDS, OTHER_WORDS, type Style, type StyleExtension } from "./style-schema.js";

const each = <Key extends string, Rule>(keys: readonly Key[], rule: Rule) =>
  Object.fromEntries(keys.map((key) => [key, rule])) as Record<Key, Rule>;

/** Made on demand, as that takes a tenth of the command's start and a built-in style needs no check. */
export function styleRules() {
  const wordOrNone = z.string().check(z.trim(), z.normalize());
  const word = wordOrNone.check(z.minLength(1));
  const metres = z.number().check(z.nonnegative());
  const severity = z.strictObject({
    name: word,
    spoken: z.optional(word),
    of: z.optional(word),
    value: z.number().check(z.positive(), z.maximum(100)),
    diameter: z.number().check(z.positive()),
    upTo: z.optional(z.number().check(z.positive())),
    hairpin: z.optional(z.boolean()),
    aliases: z.optional(z.array(word)),
    length: z.optional(z.strictObject({ shortBelow: metres, longFrom: metres, extraLongFrom: metres })),
  });
  const words = z.strictObject({ ...each(NEEDED_WORDS, word), ...each(OTHER_WORDS, wordOrNone) });
  const links = z.strictObject({ silentBelow: metres, intoBelow: metres, andBelow: metres });
  const system = z.strictObject({
    countdown: z.array(word).check(z.minLength(1)),
    go: word,
    ...each(["finish", "damage", "intro", "outro"] as const, wordOrNone),
    ...each(
      ["seconds", "falseStart", "rescheduled", "noStart", "offRoad", "wrongWay", "lost"] as const,
      z.optional(word),
    ),
  });
  const whole = z.strictObject({
    $schema: z.optional(z.string()),
    schemaVersion: z.literal(1),
    name: word,
    language: z.optional(
      z.string().check(z.regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, "must be a tag such as de or pt-BR")),
    ),
    units: z.pipe(
      z.enum(["metres", "meters", "yards"]),
      z.transform((units): Style["units"] => (units === "yards" ? units : "metres")),
    ),
    order: z.optional(z.array(z.enum(["grade", "direction", "length"])).check(z.length(3))),
    compact: z.optional(z.boolean()),
    severities: z.array(severity).check(z.minLength(1)),
    words,
    spoken: z.optional(z.partial(words)),
    sideWords: z.optional(z.array(word)),
    links,
    system,
    labels: z.optional(z.strictObject(each(LABELS, z.optional(word)))),
  });
  const extension = z.strictObject({
    ...z.partial(whole).shape,
    extends: word,
    grades: z.optional(z.record(z.string(), z.union([word, z.strictObject({ name: word, spoken: word })]))),
    plusMinus: z.optional(z.strictObject({ plus: word, minus: word })),
    words: z.optional(z.partial(words)),
    links: z.optional(z.partial(links)),
    system: z.optional(z.partial(system)),
  });
  return { whole, extension };
}

let rules: ReturnType<typeof styleRules> | undefined;

function parsed<T>(rule: z.ZodMiniType<T>, data: unknown): T {
  const result = rule.safeParse(data, { error: en().localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw invalidStyle(`${path.join(".") || "top level"}: ${message}`);
}

export function parseExtension(data: unknown): StyleExtension {
  rules ??= styleRules();
  return parsed(rules.extension, data);
}

export function parseStyle(data: unknown): Style {
  rules ??= styleRules();
  const style = parsed(rules.whole, data);
  const fault = disorder(style);
  if (fault) throw invalidStyle(fault);
  return style;
}

/** What is wrong with the order of a style's parts, which its schema cannot express. */
function disorder({ severities, links, order }: Style): string | undefined {
  for (const [index, { value, diameter, upTo, length, of }] of severities.entries()) {
    const tighter = severities[index - 1];
    if (tighter && (value >= tighter.value || diameter <= tighter.diameter)) {
      return `severities.${index}: must have a lower value and a larger diameter than the entry before it`;
    }
    if (upTo !== undefined && !(upTo >= diameter && upTo < severities[index + 1]?.diameter)) {
      return `severities.${index}.upTo: must lie between this entry's diameter and the next one's`;
    }
    if (of !== undefined && !severities.some((whole) => whole.name === of && !whole.of)) {
      return `severities.${index}.of: must be the name of a whole grade`;
    }
    if (length && (length.shortBelow > length.longFrom || length.longFrom > length.extraLongFrom)) {
      return `severities.${index}.length: shortBelow, longFrom and extraLongFrom must not fall`;
    }
  }
  if (severities.every(({ hairpin }) => hairpin)) return "severities: at least one entry must not be a hairpin";
  if (links.silentBelow > links.intoBelow || links.intoBelow > links.andBelow) {
    return "links: silentBelow, intoBelow and andBelow must not fall";
  }
  return order && new Set(order).size < order.length ? "order: must hold grade, direction and length" : undefined;
}
