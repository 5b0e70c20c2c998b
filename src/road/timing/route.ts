// A line's fixes as gates meet them: how far along each lies, and where the recording breaks off.

import { gapsOf } from "../../driveline/clean/gaps.js";
import { IMPOSSIBLE_SPEED } from "../../driveline/clean/spikes.js";
import { distance, type RecordedLine } from "../../driveline/line.js";
import { countWhile } from "../stretch.js";

export interface Route {
  line: RecordedLine;
  last: number;
  /** Metres from the first fix to each. */
  along: Float64Array;
  /** The fixes that are followed by a gap, and those of them after which the car is somewhere else altogether. */
  gaps: ReadonlySet<number>;
  pauses: readonly number[];
}

/** A logger was paused if a gap lasts so many seconds, or the fewer while the car makes under that speed. */
const PAUSE = { seconds: 60, fewerSeconds: 20, speed: 3 };
/** In metres. A heading is taken over this much to either side, as the steps beside a stop point anywhere. */
const HEADING_REACH = 6;

export const secondsOf = ({ time }: RecordedLine, step: number): number =>
  time ? time[step + 1] - time[step] : Number.NaN;

function isPause(line: RecordedLine, gap: number): boolean {
  const seconds = secondsOf(line, gap);
  const speed = distance(line, gap, gap + 1) / seconds;
  const isReset = seconds <= 0 || speed > IMPOSSIBLE_SPEED;
  return isReset || seconds >= (speed < PAUSE.speed ? PAUSE.fewerSeconds : PAUSE.seconds);
}

export function routeOf(line: RecordedLine): Route {
  const along = new Float64Array(line.x.length);
  for (let i = 1; i < along.length; i++) along[i] = along[i - 1] + distance(line, i - 1, i);
  const gaps = gapsOf(line);
  return { line, last: along.length - 1, along, gaps: new Set(gaps), pauses: gaps.filter((gap) => isPause(line, gap)) };
}

/** The last fix before the logger next pauses or stops. */
export const endAfter = ({ pauses, last }: Route, point: number): number =>
  pauses[countWhile(pauses, (pause) => pause < point)] ?? last;

/** The first fix that lies so many metres along the route or more, or else its last. */
export const pointAlong = ({ along, last }: Route, metres: number): number =>
  Math.min(
    last,
    countWhile(along, (each) => each < metres),
  );

/** The two fixes whose chord gives the heading of a step. */
export function chordAround({ along, last, gaps }: Route, step: number): [from: number, to: number] {
  let [from, to] = [step, step + 1];
  const middle = (along[from] + along[to]) / 2;
  while (from > 0 && !gaps.has(from - 1) && middle - along[from] < HEADING_REACH) from--;
  while (to < last && !gaps.has(to) && along[to] - middle < HEADING_REACH) to++;
  return [from, to];
}

/** The error that the logger reports over a step, in metres. */
export const accuracyOf = ({ line: { accuracy } }: Route, step: number): number =>
  accuracy ? Math.max(accuracy[step] || 0, accuracy[step + 1] || 0) : 0;

export interface Foot {
  /** Metres along the route, and from it. */
  metres: number;
  miss: number;
}

/** The place nearest to a fix among the steps between two distances that run the same way as that fix does. */
export function footOf(route: Route, point: number, from: number, to: number): Foot {
  const { line, along, last, gaps } = route;
  const { x, y } = line;
  const own = point === last || (point > 0 && gaps.has(point)) ? point - 1 : point;
  const [wayX, wayY] = [x[own + 1] - x[own], y[own + 1] - y[own]];
  const foot = { metres: Number.NaN, miss: Infinity };
  for (let i = Math.max(0, pointAlong(route, from) - 1); i < last && along[i] < to; i++) {
    const [dx, dy, length] = [x[i + 1] - x[i], y[i + 1] - y[i], along[i + 1] - along[i]];
    if (dx * wayX + dy * wayY <= 0) continue;
    const [east, north] = [x[point] - x[i], y[point] - y[i]];
    const share = Math.min(1, Math.max(0, (east * dx + north * dy) / (length * length)));
    const miss = Math.sqrt((east - share * dx) ** 2 + (north - share * dy) ** 2);
    if (miss < foot.miss) Object.assign(foot, { metres: along[i] + share * length, miss });
  }
  return foot;
}
