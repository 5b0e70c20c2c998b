// Where on its line a note's waypoints must stand for the game to say what was written.

import { range } from "../../driveline/line.js";
import { RADIANS, type Vector3 } from "../../geometry/points.js";
import type { Stretch } from "../../road/stretch.js";
import type { CornerItem } from "../notebook/slots.js";
import {
  aimedItem,
  type CornerCall,
  gameCall,
  gradesTooFast,
  lengthOf,
  measuredGrade,
  measuredLength,
} from "./call.js";
import { type GameFoot, type GameLine, gameFoot, indexAt, pointAt } from "./line.js";
import { type GameMeasure, measureBetween, partsOf } from "./measure.js";

/** The cheapest pair of places wins. A moved start costs more than a moved end, as a call must be early. */
const COST = {
  wrongWay: 1000,
  tooFast: 100,
  perGrade: 20,
  riskIntensity: 10,
  nearBorder: 4,
  length: 2,
  wholeSpanAtStart: 6,
  wholeSpanAtEnd: 4,
  perMetreOutward: 1,
};
/** An end moves in by twentieths of the span, up to this many; or out by one of these, in metres. */
const [DIVISIONS, MOST_CUT] = [20, 17];
const OUTWARD_METRES = [3, 6, 10, 15];
const SHORTEST_METRES = 8;
/** The game rounds positions, and drops its line onto the terrain. */
const MARGIN = { diameter: 0.02, metres: 0.5, bulgeMetres: 0.01 };
/** A call is eased only on a part that holds this share of the turn, and never on the straight beside it. */
const KEPT_TURN = 0.6;
/** A span that turns this far one way, and under this share of that the other, has only one direction. */
const CONTRARY = { degrees: 10, share: 0.25 };

interface Place {
  /** Metres along the line where it was put. The game's foot may lie on another pass. */
  metres: number;
  foot: GameFoot;
  cost: number;
}

/** The degrees that a stretch of the line turns one way. */
function turned({ x, y }: GameLine, first: number, last: number, direction: number): number {
  let radians = 0;
  for (let i = Math.max(1, Math.ceil(first)); i <= Math.min(x.length - 2, last); i++) {
    const [ax, ay, bx, by] = [x[i] - x[i - 1], y[i] - y[i - 1], x[i + 1] - x[i], y[i + 1] - y[i]];
    radians += Math.max(0, -direction * Math.atan2(ax * by - ay * bx, ax * bx + ay * by));
  }
  return radians / RADIANS;
}

function placeAt(line: GameLine, wanted: number, slack: number, cost: number): Place {
  // One of the line's own points cannot be taken for another pass of the same road.
  const nearest = line.metres[Math.round(indexAt(line, wanted))];
  const metres = Math.abs(nearest - wanted) <= slack ? nearest : wanted;
  return { metres, cost, foot: gameFoot(line, pointAt(line, indexAt(line, metres))) };
}

function placesOf(line: GameLine, span: Stretch, room: Stretch, edge: keyof Stretch): Place[] {
  const [inward, whole] = edge === "start" ? [1, COST.wholeSpanAtStart] : [-1, COST.wholeSpanAtEnd];
  const step = (span.end - span.start) / DIVISIONS;
  const outward = OUTWARD_METRES.filter((metres) => inward * (span[edge] - room[edge]) >= metres);
  return [
    ...range(0, MOST_CUT).map((i) =>
      placeAt(line, span[edge] + inward * i * step, i && step / 2, (whole * i) / DIVISIONS),
    ),
    ...outward.map((metres) => placeAt(line, span[edge] - inward * metres, 0, whole + metres * COST.perMetreOutward)),
  ];
}

/** What a measure costs as the place of a call. Measures that the game cannot tell apart are worked out once. */
function costsOf(call: CornerCall, base: CornerItem): (measure: GameMeasure) => number {
  const known = new Map<string, number>();
  return (measure) => {
    const { direction, diameter, metres } = measure;
    const [tighter, wider] = [-1, 1].map((side) => measuredGrade(diameter * (1 + side * MARGIN.diameter)));
    const near = [-1, 1].map((side) => ({ direction, diameter, metres: metres + side * MARGIN.metres }));
    const key = [
      direction,
      tighter,
      measuredGrade(diameter),
      wider,
      measuredLength(measure),
      ...near.map(measuredLength),
    ].join();
    const isStraight = metres ** 2 / (4 * diameter) < MARGIN.bulgeMetres;
    let cost = known.get(key);
    if (cost === undefined) {
      const item = aimedItem(call, measure, base);
      const grades = gradesTooFast(gameCall(item, measure).corner, call.corner);
      const missesLength = near.some((each) => lengthOf(gameCall(item, each)) !== lengthOf(call));
      cost =
        (direction === call.corner.cornerDirection ? 0 : COST.wrongWay) +
        (grades > 0 ? COST.tooFast : 0) +
        Math.abs(grades) * COST.perGrade +
        (item.riskIntensity ? COST.riskIntensity : 0) +
        (tighter !== wider && !item.descriptor ? COST.nearBorder : 0) +
        (missesLength && !item.descriptor ? COST.length : 0);
      known.set(key, cost);
    }
    return cost + (isStraight ? COST.tooFast : 0);
  };
}

/** The game needs a point of its line between the waypoints, also once it has rounded them. */
const holdsPoint = (line: GameLine, { start, end }: Stretch): boolean =>
  line.metres[Math.ceil(indexAt(line, start + MARGIN.metres))] < end - MARGIN.metres;

/** Metres along the line for the ends of a corner's note: within `span` if that will do, and else within `room`. */
export function aimedSpan(line: GameLine, span: Stretch, room: Stretch, call: CornerCall, base: CornerItem): Stretch {
  const { cornerDirection } = call.corner;
  const turnOf = ({ start, end }: Stretch, direction = cornerDirection): number =>
    turned(line, indexAt(line, start), indexAt(line, end), direction);
  const [own, contrary] = [turnOf(span), turnOf(span, -cornerDirection)];
  // A wobble that turns the written way must not hide that the author has the corner wrong.
  if (contrary >= CONTRARY.degrees && own < CONTRARY.share * contrary) return span;
  const whole = measureBetween(
    line,
    placeAt(line, span.start, 0, 0).foot,
    placeAt(line, span.end, 0, 0).foot,
    partsOf(base),
  );
  const costOf = costsOf(call, base);
  let best = { ...span, cost: whole && holdsPoint(line, span) ? costOf(whole) : Infinity };
  if (best.cost === 0) return span;
  const ends = placesOf(line, span, room, "end");
  for (const start of placesOf(line, span, room, "start")) {
    for (const end of ends) {
      const part = { start: start.metres, end: end.metres };
      if (start.cost + end.cost >= best.cost || part.end - part.start < SHORTEST_METRES) continue;
      const measure = measureBetween(line, start.foot, end.foot, partsOf(base));
      if (!measure || !holdsPoint(line, part)) continue;
      const cost = start.cost + end.cost + costOf(measure);
      const isEased = whole?.direction === cornerDirection && measure.diameter > whole.diameter;
      if (cost < best.cost && !(isEased && turnOf(part) < KEPT_TURN * own)) best = { ...part, cost };
    }
  }
  return { start: best.start, end: best.end };
}

/** A place on the line, with a point just behind it and one just ahead. */
export function placeOnLine(line: GameLine, metres: number): [at: Vector3, behind: Vector3, ahead: Vector3] {
  const at = (by: number): Vector3 => pointAt(line, indexAt(line, metres + by));
  return [at(0), at(-1), at(1)];
}
