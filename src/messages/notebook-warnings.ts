// The words for what reading, writing or converting a notebook has to say.

import { metres, option, type Phrase, say } from "./phrase.js";

export const NOTEBOOK_WARNINGS = {
  "another-road": (_: object): Phrase => say`Most notes lie off the line; is this the notebook's own driveline?`,
  "another-direction": (_: object): Phrase =>
    say`Most notes end before they start; ${option("reverse")} turns the driveline round.`,
  "another-race": (_: object): Phrase =>
    say`The gates of race.race.json lie off the line, so the race is another stage's, or the line is not in the level's frame. The race was not used.`,
  "race-reversed": (_: object): Phrase =>
    say`The race runs against the line, so it gives no start or finish; ${option("reverse")} turns the line round.`,
  "no-race": (_: object): Phrase =>
    say`The mission has no race.race.json, which tells the game where the stage starts and finishes.`,
  "no-heights": (_: object): Phrase =>
    say`The line has no heights, so its waypoints lie at height 0, which may be far below the level's road.`,
  "not-in-level": (_: object): Phrase =>
    say`The line is not in a level's frame: it comes from GPS, or lies too far from the origin. The game will find no road under the notes until they are moved onto one.`,
  "hidden-notebook": ({ path }: { path: string }): Phrase =>
    say`The game's co-driver loads ${path} in place of the notebook that was written; rename or remove it.`,
  "another-style": (_: object): Phrase =>
    say`Most notes call no grade that the style knows, and were not checked; ${option("style")} names the author's system.`,
  "before-start": ({ notes }: { notes: number }, [{ end }]: readonly { end: number }[]): Phrase =>
    say`Notes that end before the race's start, at ${metres(end)}, were left out: ${notes}.`,
  "no-finish": (_: object): Phrase =>
    say`The notes do not run from the race's start to its finish, so none calls the finish.`,
  "other-languages": ({ converted, others }: { converted: string; others: string[] }): Phrase =>
    say`Only the text in ${converted} was converted. That in ${others.join(", ")} is kept, and no longer spoken.`,
  "not-checked": (_: object): Phrase =>
    say`The game measures the direction, grade and length of each slots corner itself. Without a driveline, its calls were not checked against the written ones.`,
};
