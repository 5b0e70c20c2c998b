// What is drawn over the road: the selected corner's circles, a chosen place and the playback's marker.
import type { ArcDrawing, CornerDrawing } from "../../geometry/drawing.js";
import { figure } from "../model/units.js";
import type { Place } from "./camera.js";
import { type Easel, stroke } from "./paint-road.js";

/** Beyond this radius in pixels a whole circle shows nothing, and dashing it is slow. */
const LARGEST_CIRCLE = 3000;
const SMALLEST_LABELLED = 36;

function through(places: readonly Place[], { camera }: Easel): Path2D {
  const path = new Path2D();
  for (const { x, y } of places) path.lineTo(camera.screenX(x), camera.screenY(y));
  return path;
}

export function caption({ pen, theme }: Easel, text: string, { x, y }: Place, color: string): void {
  Object.assign(pen, { font: `700 12px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineJoin: "round", lineWidth: 4, strokeStyle: theme.ground, fillStyle: color });
  pen.setLineDash([]);
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** A shape given in pixels about its own middle, filled and outlined. */
function stamp(easel: Easel, shape: string, place: Place, fill: string, outline: string, heading = 0): void {
  const { pen, camera } = easel;
  const path = new Path2D(shape);
  pen.save();
  pen.translate(camera.screenX(place.x), camera.screenY(place.y));
  pen.rotate(-heading);
  pen.lineJoin = "round";
  stroke(easel, path, outline, 4);
  pen.fillStyle = fill;
  pen.fill(path);
  pen.restore();
}

const dot = (radius: number): string => `M${radius} 0A${radius} ${radius} 0 1 0 ${radius} 0.01z`;

function paintArc(easel: Easel, { center, radius, prisms, radiusLines }: ArcDrawing, color: string): void {
  const { pen, camera, theme } = easel;
  const rim = [prisms[0].from, ...prisms.map(({ to }) => to)];
  if (center) {
    pen.fillStyle = `${color}1c`;
    pen.fill(through([center, ...rim], easel));
    if (radius * camera.scale < LARGEST_CIRCLE) {
      const circle = new Path2D();
      circle.arc(camera.screenX(center.x), camera.screenY(center.y), radius * camera.scale, 0, 2 * Math.PI);
      stroke(easel, circle, `${color}aa`, 1, [4, 4]);
    }
    for (const { from, to } of radiusLines) stroke(easel, through([from, to], easel), color, 1.25);
    stamp(easel, dot(3), center, color, theme.ground);
  }
  stroke(easel, through(rim, easel), color, 2.5);
}

/** The radius stands inside the arc's middle, near enough to the road to be in view when the centre is not. */
function paintRadius(easel: Easel, { center, radius, label }: ArcDrawing, tightest: number): void {
  const pixels = radius * easel.camera.scale;
  if (!center || pixels < SMALLEST_LABELLED) return;
  const share = Math.min(0.5, 58 / pixels);
  const { x, y } = label.position;
  const place = easel.camera.toScreen({ x: x + share * (center.x - x), y: y + share * (center.y - y) });
  caption(easel, `tightest ${figure(tightest, easel.units.short, 1)}`, place, easel.theme.text);
}

/** It names the one radius that the corner is graded by, at the smaller circle. */
export function paintCorner(easel: Easel, { arcs, splitPoint }: CornerDrawing, tightest?: number): void {
  const { theme } = easel;
  const colors = [theme.accent, theme.second];
  for (const [i, arc] of arcs.entries()) paintArc(easel, arc, colors[i]);
  if (tightest) paintRadius(easel, arcs.toSorted((a, b) => a.radius - b.radius)[0], tightest);
  if (splitPoint) stamp(easel, "M0-6L6 0L0 6L-6 0z", splitPoint, theme.text, theme.panel);
}

export function paintSpot(easel: Easel, distance: number): void {
  stamp(easel, dot(6), easel.path.road.at(distance), easel.theme.accent, easel.theme.panel);
}

export function paintCar(easel: Easel, distance: number): void {
  const place = easel.path.road.at(distance);
  stamp(easel, "M13 0L-9 9L-4 0L-9-9z", place, easel.theme.accent, easel.theme.panel, place.heading);
}
