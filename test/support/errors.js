import { expect } from "vitest";

/** For `toThrow`: a CornerfitError with this code, whose message matches. */
export function cornerfitError(code, message = /./) {
  return expect.objectContaining({ name: "CornerfitError", code, message: expect.stringMatching(message) });
}
