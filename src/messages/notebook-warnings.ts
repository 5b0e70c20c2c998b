// The words for what writing or converting a notebook has to say.

import { type Phrase, say } from "./phrase.js";

export const NOTEBOOK_WARNINGS = {
  "not-checked": (_: object): Phrase =>
    say`The game measures the direction, grade and length of each slots corner itself. Without a driveline, its calls were not checked against the written ones.`,
};
