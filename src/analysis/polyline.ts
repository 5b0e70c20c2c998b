// A line as an exact shape, and the places on it of the elements that were fitted to it.

import { checkedLine, checkPositions } from "../driveline/clean/check.js";
import type { Driveline } from "../driveline/driveline.js";
import { LENGTH_UNITS } from "../driveline/grid.js";
import { distance } from "../driveline/line.js";
import { wrapLongitude } from "../driveline/projection.js";
import { footingOf, rolledTo } from "../driveline/rolling.js";
import type { Element } from "../kernel/elements.js";
import type { Station } from "../road/model.js";
import { clamp } from "../road/stretch.js";

type Polyline = Record<"x" | "y" | "along", Float64Array> & Partial<Record<"z" | "lat" | "lon", Float64Array>>;

/** A ring on the earth does not quite close when it is unrolled, so its points share that gap between them. */
function closeRing({ x, y, lat, lon, along }: Polyline): void {
  const last = x.length - 1;
  if (!lat || !lon || lat[0] !== lat[last] || wrapLongitude(lon[last] - lon[0]) !== 0 || along[last] === 0) return;
  for (const column of [x, y]) {
    const gap = column[last] - column[0];
    for (let i = 1; i < last; i++) column[i] -= (gap * along[i]) / along[last];
    column[last] = column[0];
  }
}

/** A line's points in its file's unit and in the order wanted, with the distance along them. */
export function polylineOf(given: Driveline, reverse = false): Polyline {
  const line = checkedLine(given);
  checkPositions(given);
  const size = LENGTH_UNITS[given.grid?.unit ?? "metre"];
  const column = (values: ArrayLike<number>, unit = 1): Float64Array => {
    const copy = new Float64Array(values);
    if (unit !== 1) for (let i = 0; i < copy.length; i++) copy[i] /= unit;
    return reverse ? copy.reverse() : copy;
  };
  const [x, y] = [column(line.x, size), column(line.y, size)];
  const polyline = {
    x,
    y,
    z: line.z && column(line.z, size),
    lat: line.lat && column(line.lat),
    lon: line.lon && column(line.lon),
    along: new Float64Array(x.length),
  };
  for (let i = 1; i < x.length; i++) polyline.along[i] = polyline.along[i - 1] + distance(polyline, i - 1, i);
  closeRing(polyline);
  return polyline;
}

/** The point of a chord that is nearest to a place, unless the chord has no length. */
function footOn({ x, y }: Polyline, chord: number, point: Element["start"]) {
  const [dx, dy, toX, toY] = [x[chord + 1] - x[chord], y[chord + 1] - y[chord], point.x - x[chord], point.y - y[chord]];
  if (dx === 0 && dy === 0) return undefined;
  const share = clamp((toX * dx + toY * dy) / (dx * dx + dy * dy), 0, 1);
  return { chord, share, miss: Math.hypot(toX - share * dx, toY - share * dy) };
}

/** A closed line's chain may start anywhere on it. This is the same line from there. */
export function startingWith(line: Polyline, { start, heading }: Element, tolerance: number): Polyline {
  const { x, y, along } = line;
  const chords = x.length - 1;
  if (Math.hypot(x[chords] - x[0], y[chords] - y[0]) > tolerance || (start.x === x[0] && start.y === y[0])) return line;
  let best = { chord: 0, share: 0, cost: Infinity };
  for (let i = 0; i < chords; i++) {
    const foot = footOn(line, i, start);
    // Where the line passes twice, its direction tells which is meant.
    const cost = foot
      ? foot.miss + tolerance * (1 - Math.cos(Math.atan2(y[i + 1] - y[i], x[i + 1] - x[i]) - heading))
      : Infinity;
    if (foot && cost < best.cost) best = { ...foot, cost };
  }
  // It begins with the chord that holds the start, and has that again at its end.
  const { chord, share } = best;
  const turned = (column: Float64Array): Float64Array =>
    new Float64Array(chords + 2).map((_, i) => column[(chord + i) % chords]);
  const first = along[chord] + share * (along[chord + 1] - along[chord]);
  return {
    x: turned(x),
    y: turned(y),
    z: line.z && turned(line.z),
    lat: line.lat && turned(line.lat),
    lon: line.lon && turned(line.lon),
    along: turned(along).map((distance, i) => distance + Math.floor((chord + i) / chords) * along[chords] - first),
  };
}

/** Gives the stations of an alignment's joints, which must be asked for in order. */
export function stationFinder(line: Polyline, length: number, tolerance: number) {
  const { x, y, z, lat, lon, along } = line;
  const chords = x.length - 1;
  let [reached, first] = [0, 0];
  return (point: Element["start"], leastStep: number): Station => {
    while (first < chords - 1 && along[first + 1] <= Math.min(reached + leastStep, length * (1 - 1e-12))) first++;
    // A line may pass a place twice, so the search ends where the line first leaves it again.
    let foot = { chord: first, share: 0, miss: Infinity };
    for (let i = first; i < chords; i++) {
      const own = footOn(line, i, point);
      if (own && own.miss < foot.miss) foot = own;
      else if (own && foot.miss <= tolerance) break;
    }
    const { chord, share } = foot;
    const between = (column: Float64Array): number => column[chord] + share * (column[chord + 1] - column[chord]);
    reached = clamp(between(along), reached, length);
    const station = { distance: reached, x: point.x, y: point.y, z: (z && between(z)) || 0 };
    if (!lat || !lon) return station;
    const [from, to] = [chord, chord + 1].map((i) => ({ x: x[i], y: y[i], lat: lat[i], lon: lon[i] }));
    const place = rolledTo(footingOf(from, to), point);
    return { ...station, lat: place.lat, lon: place.lon };
  };
}
