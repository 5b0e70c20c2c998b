// A logger's own speed and course, held against what its positions and times show.

import type { Driveline } from "../driveline/driveline.js";
import { RADIANS } from "../geometry/points.js";
import { warning } from "../messages/warnings.js";

export const KILOMETRES_AN_HOUR = 1 / 3.6;
export const MILES_AN_HOUR = 0.44704;
export const KNOTS = 1852 / 3600;
const SPEED_SCALES = [1, KILOMETRES_AN_HOUR, MILES_AN_HOUR, KNOTS, 0.01, 0.001];

/** A stated unit is believed through wheelspin and a wrong tyre size. A guessed one must tell knots from miles an hour. */
const TOLERANCE = { stated: 0.12, guessed: 0.07 };
const MOST_COURSE_ERROR = 25;
/** A leg is long enough for noise and repeated fixes not to matter, and there are few enough to cost nothing. */
const LEG = { metres: 20, most: 101, mostPoints: 500 };

/** Pairs of points that are a leg apart, spread over the line. */
function legsOf({ x, y }: Driveline): [number, number][] {
  const legs: [number, number][] = [];
  const stride = Math.ceil(x.length / LEG.most);
  for (let start = 0; start < x.length; start += stride) {
    const end = Math.min(x.length, start + LEG.mostPoints);
    // A fix that is repeated has its own time only in its first row.
    let from = start;
    while (from < end && x[from] === x[from - 1] && y[from] === y[from - 1]) from++;
    let to = from + 1;
    while (to < end && (x[to] - x[from]) ** 2 + (y[to] - y[from]) ** 2 < LEG.metres ** 2) to++;
    if (to < end) legs.push([from, to]);
  }
  return legs;
}

function quantile(values: number[], share: number): number | undefined {
  const known = values.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  return known[Math.floor(share * known.length)];
}

/** For each leg, the metres a second that one unit of `speed` stands for. */
function shownScales({ x, y, time }: Driveline, speed: ArrayLike<number>, legs: [number, number][]): number[] {
  if (!time) return [];
  return legs.map(([from, to]) => {
    let covered = 0;
    for (let i = from; i < to; i++) covered += ((speed[i] + speed[i + 1]) / 2) * (time[i + 1] - time[i]);
    return time[to] === time[from] ? Number.NaN : Math.hypot(x[to] - x[from], y[to] - y[from]) / Math.abs(covered);
  });
}

/** By how many degrees `course` usually misses the direction of travel. */
function courseError(line: Driveline, course: ArrayLike<number>, legs: [number, number][]): number | undefined {
  const { lat, lon = line.x, time } = line;
  const north = lat ?? line.y;
  const errors = legs.map(([from, to]) => {
    const east = (lon[to] - lon[from]) * (lat ? Math.cos(lat[from] * RADIANS) : 1);
    const bearing = Math.atan2(east, north[to] - north[from]) / RADIANS + (time && time[to] < time[from] ? 180 : 0);
    const error = course[(from + to) >> 1] - bearing;
    return Math.abs(error - 360 * Math.round(error / 360));
  });
  return quantile(errors, 0.5);
}

/** Brings the line's speed to m/s, and drops a speed or course that is something else, such as a sim's yaw. */
export function withCheckedMotion(given: Driveline, statedScale: number | undefined): Driveline {
  if (!given.speed && !given.course) return given;
  const { speed, course, ...line }: Driveline = given;
  const checked: Driveline = line;
  const legs = legsOf(given);
  if (course && (courseError(given, course, legs) ?? 0) <= MOST_COURSE_ERROR) checked.course = course;
  if (!speed) return checked;
  const scales = shownScales(given, speed, legs);
  const [low = 0, shown, high = Infinity] = [0.25, 0.5, 0.75].map((share) => quantile(scales, share));
  const fits = (scale: number, tolerance: number): boolean => Math.abs((shown ?? 0) / scale - 1) <= tolerance;
  // Legs that disagree among themselves cannot refute a unit that lies among them.
  const isBorneOut = (scale: number): boolean => fits(scale, TOLERANCE.stated) || (scale >= low && scale <= high);
  const isStatedRight = shown === undefined || (statedScale !== undefined && isBorneOut(statedScale));
  const scale = isStatedRight ? statedScale : SPEED_SCALES.find((each) => fits(each, TOLERANCE.guessed));
  if (scale !== undefined) checked.speed = scale === 1 ? speed : new Float64Array(speed).map((value) => value * scale);
  else if (shown !== undefined) checked.warnings = [...(given.warnings ?? []), warning("speed-ignored", {})];
  return checked;
}
