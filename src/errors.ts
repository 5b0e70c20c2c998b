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

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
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
  return new CornerfitError(error.code, `${place}: ${error.message}`, { cause: error });
}
