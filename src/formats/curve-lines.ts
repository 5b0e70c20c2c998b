// Each curve as a line on the earth. It follows the fitted elements and not the points, so it reads back as the same curve.
import { aspectAt } from "../driveline/line.js";
import { wrapLongitude } from "../driveline/projection.js";
import { angleOf, poseOn } from "../geometry/elements.js";
import type { Alignment, AlignmentElement, Curve } from "../road/curves/types.js";
import type { Station } from "../road/model.js";
import { countWhile } from "../road/stretch.js";
import { type Position, rounded } from "./write-geojson.js";

/** A step turns by 6° at most, unless it is shorter than a metre. A curve has some steps however slight it is. */
const STEP = { radians: Math.PI / 30, leastMetres: 1, leastCount: 4 };

const apart = (a: Station, b: Station): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** From the road's frame to degrees, as it holds between two of the curve's own stations. */
function placerOf({ start, center, end }: Curve): (x: number, y: number) => Position {
  if (start.lat === undefined) return (x, y) => [x, y];
  const far = apart(start, end) > apart(start, center) ? end : center;
  const [{ lon = 0, lat = 0 }, { lon: farLon = 0, lat: farLat = 0 }] = [start, far];
  const aspect = aspectAt((lat + farLat) / 2);
  const [east, north, dx, dy] = [wrapLongitude(farLon - lon) * aspect, farLat - lat, far.x - start.x, far.y - start.y];
  const [along, across] = [(east * dx + north * dy) / apart(start, far), (north * dx - east * dy) / apart(start, far)];
  return (x, y) => [
    rounded(wrapLongitude(lon + (along * (x - start.x) - across * (y - start.y)) / aspect)),
    rounded(lat + across * (x - start.x) + along * (y - start.y)),
  ];
}

/** A curve's elements, also across a lap's seam. */
function elementsOf({ start, length }: Curve, elements: readonly AlignmentElement[]): AlignmentElement[] {
  let i = countWhile(elements, (element) => element.start.distance < start.distance);
  while (i < elements.length - 1 && apart(elements[i].start, start) > 0) i++;
  const own: AlignmentElement[] = [];
  for (let left = length; left > 1e-6; left -= own[own.length - 1].length) own.push(elements[i++ % elements.length]);
  return own;
}

export const isOnEarth = ({ elements }: Alignment): boolean => elements[0]?.start.lat !== undefined;

/** In degrees, or in metres for a track that has no place on the earth. */
export function curveLines({ curves, elements }: Alignment): Position[][] {
  return curves.map((curve) => {
    const place = placerOf(curve);
    const positions = [place(curve.start.x, curve.start.y)];
    for (const element of elementsOf(curve, elements)) {
      const { length } = element;
      const wanted = Math.max(Math.abs(angleOf(element)) / STEP.radians, (STEP.leastCount * length) / curve.length);
      const steps = Math.ceil(Math.min(wanted, length / STEP.leastMetres));
      for (let step = 1; step <= steps; step++) {
        const { x, y } = poseOn(element, (length * step) / steps);
        positions.push(place(x, y));
      }
    }
    return positions;
  });
}
