// The words for what cleaning, analysing and merging have to say of a line. They suit notes and curves alike.

import { counted, shown } from "../errors.js";
import { bareMetres, joined, metres, option, type Phrase, say } from "./phrase.js";

type Places = readonly { start: number; end: number }[];

const MOST_STRETCHES = 5;
const MOST_STARTS = 12;

const rest = (count: number, most: number): string => (count > most ? ` and ${count - most} more` : "");

/** "40 m at 120 m, 25 m at 800 m". */
function lengthsAt(places: Places): Phrase {
  const listed = places
    .slice(0, MOST_STRETCHES)
    .map(({ start, end }) => say`${metres(end - start)} at ${metres(start)}`);
  return say`${joined(listed, ", ")}${rest(places.length, MOST_STRETCHES)}`;
}

/** "0, 410, 820 m". */
function listOf(distances: readonly number[]): Phrase {
  const listed = distances.slice(0, MOST_STARTS).map((at, i, { length }) => (i < length - 1 ? bareMetres : metres)(at));
  return say`${joined(listed, ", ")}${rest(distances.length, MOST_STARTS)}`;
}

const HEIGHT_FAULTS = {
  missing: "too many heights are missing",
  sparse: "the points lie too far apart",
  noisy: "the heights are too noisy",
  rounded: "the heights are rounded too coarsely",
  inexact: "the fixes are too inexact to show them",
};

export type HeightFault = keyof typeof HEIGHT_FAULTS;

interface Repeats {
  starts: number[];
  lap?: number;
  areRuns?: boolean;
  /** The first and the last, unless they count from 1. */
  numbers?: number[];
}

const IN_DOUBT = "what is found there is uncertain";

export const LINE_WARNINGS = {
  "zero-fixes": ({ fixes }: { fixes: number }): Phrase =>
    say`Dropped ${counted(fixes, "fix", "fixes")} near 0,0, where a receiver puts itself without a signal.`,
  "looks-like-degrees": ({ length }: { length: number }): Phrase =>
    say`The line is only ${length.toPrecision(2)} m long, so x and y look like degrees; give degrees as lat and lon.`,
  "newest-first": (_: object): Phrase =>
    say`The times run backwards, so the points were put in driving order, oldest first.`,
  "repeated-points": ({ points }: { points: number }): Phrase =>
    say`Dropped ${counted(points, "point")} that repeated the one before.`,
  "half-updated": ({ fixes }: { fixes: number }): Phrase =>
    say`The two coordinates change on different rows, so each pair of changes was read as one fix: ${counted(fixes, "fix", "fixes")}.`,
  "added-points": ({ points }: { points: number }): Phrase =>
    say`Dropped ${counted(points, "point")} added along the straight lines between the real ones.`,
  "clock-jump": ({ jumps }: { jumps: number }): Phrase =>
    say`The clock jumps in ${counted(jumps, "place")}; the points' order was kept.`,
  "equal-times": ({ steps, tick }: { steps: number; tick?: number }): Phrase =>
    tick
      ? say`The clock ticks only every ${Number(tick.toPrecision(3))} s, so the rows that share a time were spread over that.`
      : say`The clock stands still over ${counted(steps, "step")}; the points' order was kept.`,
  "missing-heights": ({ points }: { points: number }): Phrase =>
    say`Filled in the height of ${counted(points, "point")} from their neighbours.`,
  "no-crests": ({ cause }: { cause: HeightFault }): Phrase =>
    say`No crests are called, because ${HEIGHT_FAULTS[cause]}.`,
  spikes: ({ points }: { points: number }): Phrase =>
    say`Dropped ${counted(points, "point")} that lay far off the line.`,
  stops: ({ points }: { points: number }): Phrase =>
    say`Merged ${counted(points, "point")} that wandered at a stop or doubled back.`,

  "signal-gap": (_: object, places: Places): Phrase =>
    say`The recording loses the road for ${lengthsAt(places)}; nothing is measured there.`,
  "poor-accuracy": ({ limit, count }: { limit: number; count: number }): Phrase =>
    say`The logger reports errors of over ${metres(limit)} in ${counted(count, "stretch", "stretches")}; ${IN_DOUBT}.`,
  "doubtful-stop": ({ count }: { count: number }): Phrase =>
    say`A stop cannot be told from the road around it in ${counted(count, "place")}; ${IN_DOUBT}.`,
  "doubles-back": ({ count }: { count: number }): Phrase =>
    say`The line doubles straight back in ${counted(count, "place")}, where left cannot be told from right; ${IN_DOUBT}.`,
  "coarse-input": ({ spacing }: { spacing: number }): Phrase =>
    say`The points lie about ${metres(spacing)} apart, too coarse to trust; all that is found is uncertain.`,
  "noisy-input": ({ noise }: { noise: number }): Phrase =>
    say`The points scatter by about ${metres(noise)}, too noisy to trust; all that is found is uncertain.`,
  "repeated-laps": ({ starts, lap, areRuns, numbers }: Repeats): Phrase => {
    const noun = areRuns ? "run" : "lap";
    const choice = lap === undefined ? say`${option("lap")} picks one` : `this is ${noun} ${lap}`;
    const numbered = numbers ? `, numbered ${numbers.join(" to ")}` : "";
    return say`The line holds ${starts.length} ${noun}s${numbered}, which start at ${listOf(starts)}; ${choice}.`;
  },
  "closed-lap": ({ called }: { called: "first" | "last" }): Phrase =>
    say`The lap closes inside a corner, which is measured whole and called once, ${called}.`,

  "no-code": ({ words }: { words: string }, places: Places): Phrase =>
    say`The game has no code for ${shown(words)}, which is not said at ${listOf(places.map(({ start }) => start))}.`,
  "no-controls": (_: object): Phrase =>
    say`No pacenotes.ini came with the line, so the stage has no splits and runs to the line's ends, unless ${option("start")} and ${option("finish")} are given.`,

  "pass-left-out": ({ name, length }: { name: string; length: number }, places: Places): Phrase => {
    const where = places.length > 0 ? say` at ${listOf(places.map(({ start }) => start))}` : "";
    return say`${shown(name)} stops, spins or leaves the road for ${metres(length)}${where}; the merged road leaves that out.`;
  },
  "pass-shortcut": ({ name, saved }: { name: string; saved: number }, places: Places): Phrase => {
    const where = places.length > 0 ? say` at ${listOf(places.map(({ start }) => start))}` : "";
    return say`${shown(name)} takes a shortcut that saves ${metres(saved)}${where}, so it cannot be best.`;
  },
  "pass-missed-line": ({ name, length, usual }: { name: string; length: number; usual: number }): Phrase =>
    say`${shown(name)} is ${metres(length)} long on a course of ${metres(usual)}, so it missed the timing line and cannot be best.`,
  "pass-poor-fixes": ({ name, accuracy }: { name: string; accuracy: number }): Phrase =>
    say`The fixes of ${shown(name)} are too poor to time it: the logger reports an accuracy of only ${metres(accuracy)}. It cannot be best.`,
  "pass-estimated": ({ name, seconds, error }: { name: string; seconds: number; error?: number }): Phrase => {
    const outcome =
      error === undefined
        ? "is only a guess, and it cannot be best"
        : `is estimated, to about ${Math.max(0.1, error).toFixed(1)} s`;
    return say`${shown(name)} has no fixes for ${seconds.toFixed(1)} s across the timing line, so its time ${outcome}.`;
  },
  "pass-clock-jump": ({ name }: { name: string }): Phrase =>
    say`The clock jumps during ${shown(name)}, so its time is a guess, and it cannot be best.`,
  "nothing-whole": ({ isRun }: { isRun: boolean }): Phrase =>
    isRun
      ? say`No run is complete: none goes from the start to the finish, so there is no best.`
      : say`No lap is complete: the line holds only a partial lap on either side of the start line. For a run, give ${option("finishLine")}.`,
  "no-lap": ({ hasGate }: { hasGate: boolean }): Phrase => {
    const [cause, from] = hasGate
      ? ["crosses the start line only once", "there"]
      : ["never comes round again", "its start"];
    return say`The line ${cause}, so it holds no whole lap. It is timed as one run from ${from} to its end; ${option("finishLine")} ends a run elsewhere.`;
  },
  "laps-with-stops": (_: object): Phrase =>
    say`The car stops in every lap. If these are runs with a wait between them, give ${option("startLine")} and ${option("finishLine")}.`,
  "passes-disagree": (_: object, places: Places): Phrase =>
    say`The passes disagree by two grades or more at ${listOf(places.map(({ start }) => start))}; the slower is called, and marked uncertain.`,
};
