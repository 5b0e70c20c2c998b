import { CornerfitError, shown } from "../errors.js";
import { BUILT_IN_STYLES, type StyleName } from "./built-in-styles.js";
import { extended } from "./extend-style.js";
import { parseExtension, parseStyle } from "./style-check.js";
import type { Style, StyleExtension } from "./style-schema.js";

/** A built-in style's name, a style, or what one changes of another. */
export type StyleChoice = StyleName | Style | StyleExtension;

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

/** The name that a style's JSON data `extends`, if any. */
export const baseNameOf = (data: unknown): string | undefined =>
  typeof data === "object" && data !== null && "extends" in data ? parseExtension(data).extends : undefined;

/** A checked copy of a style's JSON data. `base` stands for the style that it `extends`. */
export function checkStyle(data: unknown, base?: Style): Style {
  const baseName = baseNameOf(data);
  const whole = baseName ? extended(base ?? loadStyle(baseName), parseExtension(data)) : data;
  const style = parseStyle(whole);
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
