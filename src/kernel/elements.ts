export const ELEMENT_TYPES = ["line", "arc", "spiral"] as const;

/** A straight, an arc of a circle, or a clothoid, whose curvature changes evenly. It ends where the next starts. */
export interface Element {
  type: (typeof ELEMENT_TYPES)[number];
  start: { x: number; y: number };
  /** At its start, in radians anticlockwise from the x axis. */
  heading: number;
  length: number;
  /** One over the radius; positive is left. */
  startCurvature: number;
  endCurvature: number;
}

export const typeOf = (startCurvature: number, endCurvature: number): Element["type"] =>
  startCurvature !== endCurvature ? "spiral" : endCurvature === 0 ? "line" : "arc";

/** The same heading, from -π to π. */
export const wrapped = (heading: number): number => heading - 2 * Math.PI * Math.round(heading / (2 * Math.PI));
