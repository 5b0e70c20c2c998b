// The words for what cleaning, analysing and merging have to say of a line.

import { counted } from "../errors.js";
import { type Phrase, say } from "./phrase.js";

export const LINE_WARNINGS = {
  "zero-fixes": ({ fixes }: { fixes: number }): Phrase =>
    say`Dropped ${counted(fixes, "fix", "fixes")} near 0,0, where a receiver puts itself without a signal.`,
};
