// A curve is a run of elements that turn one way.

import type { Element } from "../kernel/elements.js";
import { angleOf } from "./elements.js";

export const CURVE_CLASSES = ["A", "B", "C", "D", "E", "F"] as const;

/** In radians, a quarter of a degree. A slighter run is no curve. */
const SLIGHTEST = Math.PI / 720;

/** Whether one curve goes on from an element into the next. */
export const goesOn = (element: Element, next: Element): boolean => element.endCurvature * next.startCurvature > 0;

export const angleOfRun = (run: readonly Element[]): number => run.reduce((sum, element) => sum + angleOf(element), 0);

/** The curves of a chain. On one that `isClosed`, a curve across its start is whole, and comes last. */
export function runsOf<Each extends Element>(chain: readonly Each[], isClosed: boolean): Each[][] {
  const runs: Each[][] = [];
  for (let i = 0; i < chain.length; i++) {
    const element = chain[i];
    if (element.type === "line") continue;
    if (i > 0 && goesOn(chain[i - 1], element)) runs[runs.length - 1].push(element);
    else runs.push([element]);
  }
  if (isClosed && runs.length > 1 && goesOn(chain[chain.length - 1], chain[0])) {
    const head = runs.shift() as Each[];
    runs[runs.length - 1].push(...head);
  }
  return runs.filter((run) => Math.abs(angleOfRun(run)) >= SLIGHTEST);
}

/** Degrees turned in 100 feet. */
export const degreeOfCurve = (radius: number): number => 1746.38 / radius;

const CLASS_BORDERS = [3.5, 5.5, 8.5, 14, 28];

/** The class of the US Highway Performance Monitoring System. */
export const curveClass = (radius: number): (typeof CURVE_CLASSES)[number] =>
  CURVE_CLASSES[CLASS_BORDERS.filter((border) => degreeOfCurve(radius) >= border).length];
