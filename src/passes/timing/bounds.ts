// Where and when each pass begins and ends.

import { modelOf } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import type { Mark } from "../../road/timing/cut.js";
import type { Course } from "../course.js";
import { metresOfMark, type TimedLog } from "../log.js";
import type { Merged } from "../merge.js";
import { crossingTime, type Moment, type Spot, type Witness } from "./crossing-time.js";
import { extentOf, isWith, logOf, openEnds } from "./open-ends.js";
import { movingOff } from "./standing.js";
import { type Starter, standingStarts } from "./standing-start.js";

export interface Bounds {
  /** Whether it goes from the start to the finish. */
  complete: boolean;
  began: Moment;
  ended: Moment;
  /** What lies between them, in its clock's metres. */
  own: Stretch;
}

function spotOf(log: TimedLog, mark: Mark): Spot {
  return { ...mark, metres: log.clock.driven(metresOfMark(log, mark)) };
}

function starterOf(course: Course): Starter | undefined {
  const log = logOf(course);
  const { cut } = course.pass;
  const { kind, start, cuts } = log.cutting;
  if (!cut.began) return undefined;
  return {
    clock: log.clock,
    spot: spotOf(log, cut.began),
    first: extentOf(course).fixes.start[0],
    isLoose: kind === "runs" && start?.source === "line",
    isMidway: kind === "laps" && cut !== cuts[0],
  };
}

/** Every pass must have a clock. */
export function boundsOf(merged: Merged): Bounds[] {
  const { courses, isLap } = merged;
  const [starts, ends] = [openEnds(merged, "start"), openEnds(merged, "end")];
  const witnessesOf = (mark: "began" | "ended"): Witness[] =>
    courses.filter(isWith).flatMap((course) => {
      const own = course.pass.cut[mark];
      return own && !own.hidden ? { clock: logOf(course).clock, metres: spotOf(logOf(course), own).metres } : [];
    });
  const [atStart, atFinish] = [witnessesOf("began"), witnessesOf("ended")];
  // One crossing ends a lap and begins the next, so both must ask the same witnesses.
  const atLine = [...new Map([...atStart, ...atFinish].map((each) => [each.metres, each])).values()];
  const standingAtGate = standingStarts(courses.map(starterOf));
  return courses.map((course, i) => {
    const log = logOf(course);
    const { clock, cutting } = log;
    const { cut } = course.pass;
    const extent = extentOf(course);
    const [start, end] = [starts.get(course), ends.get(course)];
    const from = cut.began ? spotOf(log, cut.began) : { metres: start?.metres ?? extent.start };
    const to = cut.ended ? spotOf(log, cut.ended) : { metres: end?.metres ?? extent.end };
    // A flying lap without gates ends where it began, which its last fix may fall short of or overshoot.
    const { lapLength = modelOf(merged.road).lapLength } = modelOf(log.road);
    if (isLap && start && end && !start.stand && !end.stand && lapLength) to.metres = from.metres + lapLength;

    const isLapped = cutting.kind === "laps";
    const standing = start?.stand ? { time: movingOff(clock, start.stand), isStanding: true } : standingAtGate[i];
    const began = standing ?? crossingTime(clock, from, extent.fixes.start, isLapped ? atLine : atStart);
    const ended = crossingTime(clock, to, extent.fixes.end, isLapped ? atLine : atFinish);
    // A recording that ends in the pits, short of the line, has not crossed it.
    const fallsShort = (moment: Moment, short: number): boolean => short > 0 && (moment.estimate?.error ?? 0) > 1;
    const isShort =
      fallsShort(began, clock.along[extent.fixes.start[0]] - from.metres) ||
      fallsShort(ended, to.metres - clock.reached[extent.fixes.end[1]]);
    // One flying crossing, with no finish and nothing to compare, is a part of a lap.
    const isPart = courses.length === 1 && cut.began && !cut.ended && !began.isStanding;
    const complete = Boolean((cut.began ?? start) && (cut.ended ?? end)) && !isShort && !isPart;
    return { complete, began, ended, own: { start: from.metres, end: to.metres } };
  });
}
