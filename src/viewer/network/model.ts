// The network view's state: which curves are listed, in what order, and which is chosen.
import { type CurveMap, type MapWay, STEPS_IN_A_UNIT, type Steps } from "../../formats/curve-map.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import { clamp } from "../../road/stretch.js";
import type { Box } from "../map/camera.js";

/** A line on the map: x and y by turns, and the box round them. */
export interface Shape extends Box {
  points: Float64Array;
}

function shapeOf(steps: Steps): Shape {
  const shape = {
    points: new Float64Array(steps.length),
    left: Infinity,
    right: -Infinity,
    bottom: Infinity,
    top: -Infinity,
  };
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    x += steps[i] / STEPS_IN_A_UNIT;
    y += steps[i + 1] / STEPS_IN_A_UNIT;
    shape.points[i] = x;
    shape.points[i + 1] = y;
    shape.left = Math.min(shape.left, x);
    shape.right = Math.max(shape.right, x);
    shape.bottom = Math.min(shape.bottom, y);
    shape.top = Math.max(shape.top, y);
  }
  return shape;
}

const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function curvesOf({ curves, ways }: CurveMap) {
  const searched = ways.map((way) => ({ ...way, text: folded([way.track, way.ref, way.id].join("\n")) }));
  return curves.map((curve, number) => {
    const [way, grade, isLeft, radius, radiusLow, radiusHigh, angleDegrees, length, ...rest] = curve;
    const [straightBefore, straightAfter, comfortSpeed, speedDropForward, speedDropBackward, line] = rest;
    return {
      number,
      way: searched[way] as MapWay & { text: string },
      class: CURVE_CLASSES[grade],
      direction: isLeft ? "left" : "right",
      radius,
      radiusLow,
      radiusHigh,
      angleDegrees,
      length,
      straightBefore,
      straightAfter,
      comfortSpeed,
      speedDropForward,
      speedDropBackward,
      speedDrop: Math.max(speedDropForward ?? 0, speedDropBackward ?? 0),
      shape: shapeOf(line),
    };
  });
}

export type ListedCurve = ReturnType<typeof curvesOf>[number];

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export const ORDERS = {
  "Speed drop": (a, b) => b.speedDrop - a.speedDrop,
  Radius: (a, b) => a.radius - b.radius,
  Angle: (a, b) => b.angleDegrees - a.angleDegrees,
  Length: (a, b) => b.length - a.length,
  Road: (a, b) => (a.way.track === b.way.track ? 0 : byName(a.way.track, b.way.track)),
} satisfies Record<string, (a: ListedCurve, b: ListedCurve) => number>;

export interface Filter {
  /** Part of a road's name, number or id. */
  text: string;
  highway?: string | null;
  classes: readonly ListedCurve["class"][];
  leastAngle: number;
}

export class NetworkModel {
  readonly name: string;
  readonly isOnEarth: boolean;
  readonly length: number;
  readonly roads: Shape[];
  readonly curves: ListedCurve[];
  readonly highways: string[];
  filter: Filter = { text: "", classes: CURVE_CLASSES, leastAngle: 0 };
  order: keyof typeof ORDERS = "Speed drop";
  /** The curves that pass the filter, in order. */
  listed: ListedCurve[] = [];
  chosen: ListedCurve | undefined;
  /** Counts the choices, so that the list scrolls to each. */
  choices = 0;
  onChange = (): void => {};
  #sorted: ListedCurve[] = [];

  constructor(map: CurveMap) {
    [this.name, this.isOnEarth, this.length] = [map.name, map.isOnEarth, map.length];
    this.roads = map.roads.map(shapeOf);
    this.curves = curvesOf(map);
    this.highways = [...new Set(map.ways.flatMap(({ highway }) => highway ?? []))].sort();
    this.sortBy(this.order);
  }

  sortBy(order: keyof typeof ORDERS): void {
    this.order = order;
    this.#sorted = this.curves.toSorted(ORDERS[order]);
    this.narrow({});
  }

  narrow(changes: Partial<Filter>): void {
    this.filter = { ...this.filter, ...changes };
    const { highway, classes, leastAngle } = this.filter;
    const text = folded(this.filter.text.trim());
    this.listed = this.#sorted.filter(
      ({ way, angleDegrees, class: own }) =>
        angleDegrees >= leastAngle &&
        classes.includes(own) &&
        (!highway || way.highway === highway) &&
        way.text.includes(text),
    );
    if (this.chosen && !this.listed.includes(this.chosen)) this.chosen = undefined;
    this.onChange();
  }

  choose(curve: ListedCurve | undefined): void {
    this.chosen = curve;
    this.choices++;
    this.onChange();
  }

  /** The curve this many rows from the chosen one. */
  stepFrom(count: number): ListedCurve | undefined {
    const from = this.chosen ? this.listed.indexOf(this.chosen) : count > 0 ? -1 : 0;
    return this.listed[clamp(from + count, 0, this.listed.length - 1)];
  }
}
