import type * as z from "zod/mini";
import en from "zod/v4/locales/en.js";
import { CornerfitError, shown } from "../errors.js";
import { BUILT_IN_STYLES, type StyleName } from "./built-in-styles.js";
import { extended, invalidStyle } from "./extend-style.js";
import { extensionSchema, type Style, styleSchema } from "./style-schema.js";

/** A built-in style's name, or a style. */
export type StyleChoice = StyleName | Style;

export const STYLE_NAMES = Object.keys(BUILT_IN_STYLES) as readonly StyleName[];

/** Styles that passed their check. They are frozen, so they need no second one. */
const checked = new WeakSet<object>();
const builtIn = new Map<string, Style>();
/** What is worked out for a style is kept with it, so each has one twin in the other units. */
const inOtherUnits = new WeakMap<Style, Style>();

function frozen<T extends object>(value: T): T {
  for (const member of Object.values(value)) if (typeof member === "object") frozen(member);
  return Object.freeze(value);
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

function parsed<T>(schema: z.ZodMiniType<T>, data: unknown): T {
  const result = schema.safeParse(data, { error: en().localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw invalidStyle(`${path.join(".") || "top level"}: ${message}`);
}

/** The name that a style's JSON data `extends`, if any. */
export const baseNameOf = (data: unknown): string | undefined =>
  typeof data === "object" && data !== null && "extends" in data ? parsed(extensionSchema, data).extends : undefined;

/** A checked copy of a style's JSON data. `base` stands for the style that it `extends`. */
export function checkStyle(data: unknown, base?: Style): Style {
  const baseName = baseNameOf(data);
  const whole = baseName ? extended(base ?? loadStyle(baseName), parsed(extensionSchema, data)) : data;
  const style = parsed(styleSchema, whole);
  const fault = disorder(style);
  if (fault) throw invalidStyle(fault);
  checked.add(frozen(style));
  return style;
}

/** A built-in style by name, or a checked copy of a style's JSON data. The result is whole and frozen. */
export function loadStyle(choice: unknown = "1-6"): Style {
  if (typeof choice !== "string") return checked.has(choice as object) ? (choice as Style) : checkStyle(choice);
  const known = builtIn.get(choice);
  if (known) return known;
  if (!Object.hasOwn(BUILT_IN_STYLES, choice)) {
    throw new CornerfitError(
      "invalid-style",
      `The built-in styles are ${STYLE_NAMES.join(", ")}; got ${shown(choice)}.`,
    );
  }
  const data = BUILT_IN_STYLES[choice as StyleName];
  const style = frozen("extends" in data ? extended(loadStyle(data.extends), data) : data);
  checked.add(style);
  builtIn.set(choice, style);
  return style;
}

export function inUnits(style: Style, units: Style["units"]): Style {
  if (style.units === units) return style;
  const changed = inOtherUnits.get(style) ?? Object.freeze({ ...style, units });
  inOtherUnits.set(style, changed);
  checked.add(changed);
  return changed;
}
