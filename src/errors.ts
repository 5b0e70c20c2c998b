import { asPhrase, bareOption, optionsIn, type Phrase, say, worded } from "./messages/phrase.js";

/** Stable names for what went wrong; docs/errors.md explains each. */
export type ErrorCode =
  | "invalid-argument"
  | "invalid-option"
  | "invalid-field"
  | "invalid-style"
  | "invalid-file"
  | "invalid-notebook"
  | "ambiguous-input"
  | "non-finite"
  | "degenerate"
  | "too-few-points"
  | "limit-exceeded"
  | "file-access"
  | "file-exists"
  | "simd-unavailable";

/** Every error that cornerfit throws for bad input. Programs can rely on `code`; `message` is for people. */
export class CornerfitError extends Error {
  override readonly name = "CornerfitError";
  readonly code: ErrorCode;
  /** The option that is at fault or would help, where there is one. */
  readonly option?: string;
  readonly #phrase: Phrase;

  constructor(code: ErrorCode, message: string | Phrase, options?: ErrorOptions & { option?: string }) {
    const phrase = asPhrase(message);
    super(worded(phrase), options);
    this.code = code;
    this.#phrase = phrase;
    const option = options?.option ?? optionsIn(phrase)[0];
    if (option) this.option = option;
  }

  /** The message as data, for an interface that has its own words for options. */
  get phrase(): Phrase {
    return this.#phrase;
  }
}

/** `name` is an option's, or else words such as "The options". */
export function invalidOption(name: string, rule: string | Phrase, value: unknown): CornerfitError {
  const subject = /^[a-z][\w.]*$/.test(name) ? bareOption(name) : name;
  return new CornerfitError("invalid-option", say`${subject} must be ${rule}, got ${shown(value)}.`);
}

export const invalidFile = (message: string | Phrase, options?: ErrorOptions): CornerfitError =>
  new CornerfitError("invalid-file", message, options);

export function invalidArgument(expected: string, value: unknown): CornerfitError {
  return new CornerfitError("invalid-argument", `Expected ${expected}, got ${shown(value)}.`);
}

/** Such as 12,345.6. `toLocaleString` would first spend 15 ms on loading its data. */
export const withCommas = (value: number): string => String(value).replace(/(?<=^-?\d+)(?=(?:\d{3})+(?!\d))/g, ",");

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

const LONGEST_SHOWN = 60;

/** A received value, short enough for a one-line message. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** Runs `work`, and puts `place` (a file, a note) in front of the message of any CornerfitError from it. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw placed(place, error);
  }
}

export function placed(place: string, error: unknown): unknown {
  if (!(error instanceof CornerfitError)) return error;
  return new CornerfitError(error.code, say`${place}: ${error.phrase}`, { cause: error, option: error.option });
}
