// A stage's gates, as places on its road.

import type { Place, TimingLine } from "../../driveline/driveline.js";
import { GATE_NAMES, type Gates, neverCrosses } from "../../passes/gates.js";
import { modelOf, type Road } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import type { Cutting } from "../../road/timing/cut.js";
import { gateOf, middleOf, moved, offsetOf } from "../../road/timing/gate.js";
import { routeOf } from "../../road/timing/route.js";

/** In the road's own frame. */
export interface ShownGate {
  name: keyof Gates;
  ends: { x: number; y: number }[];
}

/** In metres, for the ends of passes that have no gates. */
const HALF_WIDTH = 8;

/** A road in degrees is unrolled along itself, so a place is laid off from the road's point beside it. */
export function inFrame(road: Road, beside: Place, place: Place): ShownGate["ends"][0] {
  if ("x" in place) return place;
  const { x, y, lat = 0, lon = 0 } = road.at(road.locate(beside).distance);
  const [east, north] = offsetOf({ lat, lon }, place);
  return { x: x + east, y: y + north };
}

/** A gate at a point of the road's frame. */
export function gateAt(road: Road, point: ShownGate["ends"][0]): TimingLine {
  const { x, y, lat, lon = 0 } = road.at(road.locate(point).distance);
  const place = lat === undefined ? { x: point.x, y: point.y } : moved({ lat, lon }, point.x - x, point.y - y);
  return [place, place];
}

/** `timed` is the stretch over which passes of an open road were timed, whose ends stand in for gates that are missing. */
export function shownGates(
  road: Road,
  { start, finish }: Pick<Cutting, "start" | "finish">,
  timed?: Stretch,
): ShownGate[] {
  return GATE_NAMES.flatMap((name) => {
    const gate = name === "startLine" ? start : finish;
    if (gate) return { name, ends: gate.ends.map((end) => inFrame(road, middleOf(gate.ends), end)) };
    if (!timed) return [];
    const metres = name === "startLine" ? timed.start : timed.end;
    const { x, y, heading } = road.at(road.reverse ? road.length - metres : metres);
    const ends = [HALF_WIDTH, -HALF_WIDTH].map((left) => ({
      x: x - left * Math.sin(heading),
      y: y + left * Math.cos(heading),
    }));
    return { name, ends };
  });
}

/** A file's gate that is never crossed is passed over, but one that someone gave is a mistake. */
export function checkCrossed(road: Road, gates: Gates = {}): void {
  if (road.lap !== undefined) return;
  for (const name of GATE_NAMES) {
    if (gates[name] && !gateOf(routeOf(modelOf(road).fixes.line), gates[name])) throw neverCrosses(name);
  }
}
