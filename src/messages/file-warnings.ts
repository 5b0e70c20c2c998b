// The words for what a reader had to repair or assume.

import { counted } from "../errors.js";
import { type Phrase, say } from "./phrase.js";

export const FILE_WARNINGS = {
  "missing-positions": ({ count, of }: { count: number; of: string }): Phrase =>
    say`Skipped ${counted(count, of)} without a position.`,
};
