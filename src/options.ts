// What every public function checks of its options before their values.

import { closestMatch } from "leven";
import { CornerfitError, invalidOption, shown } from "./errors.js";

/** The names of a function's options. The type checker keeps the list whole. */
export type OptionNames<Options> = Readonly<Record<keyof Options, true>>;

/** A misspelt option would be passed over, and its default give a believable result. */
export function checkOptionNames(options: unknown, names: object): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalidOption("The options", "an object", options);
  }
  for (const name in options) {
    if (Object.hasOwn(names, name)) continue;
    const nearest = closestMatch(name.slice(0, 100), Object.keys(names));
    const message = `There is no option ${shown(name)}. The nearest is ${shown(nearest)}.`;
    throw new CornerfitError("invalid-option", message, { option: name });
  }
}

/** Those of some options that another function takes. */
export function pickOptions<Options extends object, Name extends keyof Options>(
  options: Options,
  names: Readonly<Record<Name, unknown>>,
): Pick<Options, Name> {
  const picked = {} as Pick<Options, Name>;
  for (const name in names) if (options[name] !== undefined) picked[name] = options[name];
  return picked;
}
