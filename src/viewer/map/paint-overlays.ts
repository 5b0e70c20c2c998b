// The passes under a merged road, and the fitted alignment on it.

import type { PassTrace } from "../../analysis/pass-traces.js";
import { ELEMENT_TYPES } from "../../kernel/elements.js";
import type { Alignment, Curve } from "../../road/curves/types.js";
import { snapped } from "../../road/road.js";
import { overlap } from "../../road/stretch.js";
import { stretchesOf } from "../model/curves.js";
import type { ChosenPasses } from "../model/passes.js";
import { figure } from "../model/units.js";
import { CHIP_HEIGHT, claim } from "./labels.js";
import { caption } from "./paint-marks.js";
import { type Easel, roadWidth, stroke } from "./paint-road.js";

const PIXELS_PER_SEGMENT = 3;
/** An element's start is ticked if the element is this many pixels long. */
const TICKED_FROM = 12;
const TICK_OVERHANG = 5;
/** In pixels: the length from which a curve has its radius beside it, the width of a letter, and the room around. */
const CAPTION = { from: 10, letter: 7, room: 10 };

/** A curve's radius on the screen, by its middle. */
export interface Caption {
  curve: Curve;
  x: number;
  y: number;
  width: number;
}

/** Adds what is in view of a pass to `path`, with no more points than the zoom can show. */
function tracePass(path: Path2D, { camera }: Easel, { x, y }: PassTrace): Path2D {
  const { left, right, bottom, top } = camera.view();
  const least = PIXELS_PER_SEGMENT / camera.scale;
  let isDown = false;
  for (let from = 0, i = 1; i < x.length; i++) {
    if (Math.abs(x[i] - x[from]) + Math.abs(y[i] - y[from]) < least) continue;
    const isSeen =
      Math.max(x[from], x[i]) > left &&
      Math.min(x[from], x[i]) < right &&
      Math.max(y[from], y[i]) > bottom &&
      Math.min(y[from], y[i]) < top;
    if (isSeen && !isDown) path.moveTo(camera.screenX(x[from]), camera.screenY(y[from]));
    if (isSeen) path.lineTo(camera.screenX(x[i]), camera.screenY(y[i]));
    isDown = isSeen;
    from = i;
  }
  return path;
}

export function paintPasses(easel: Easel, passes: readonly PassTrace[], chosen: ChosenPasses): void {
  easel.pen.lineJoin = "bevel";
  for (const [i, pass] of passes.entries()) {
    if (!chosen.has(i)) stroke(easel, tracePass(new Path2D(), easel, pass), `${easel.theme.muted}88`, 1);
  }
  for (const [i, color] of chosen) stroke(easel, tracePass(new Path2D(), easel, passes[i]), color, 1.5);
}

export function paintAlignment(easel: Easel, alignment: Alignment, chosen?: Curve): void {
  const { camera, path, theme } = easel;
  const width = roadWidth(easel);
  const visible = path.within(camera.view(width));
  const byType = { line: new Path2D(), spiral: new Path2D(), arc: new Path2D() };
  const ticks = new Path2D();
  for (const { type, start, endDistance, length } of alignment.elements) {
    const stretch = { start: start.distance, end: endDistance };
    if (!visible.some((span) => overlap(span, stretch) >= 0)) continue;
    path.trace(byType[type], camera, stretch);
    if (length * camera.scale < TICKED_FROM) continue;
    const place = path.road.at(snapped(path.road, stretch).start);
    const { x, y } = camera.toScreen(place);
    const [right, down] = [Math.sin, Math.cos].map((part) => (width / 2 + TICK_OVERHANG) * part(place.heading));
    ticks.moveTo(x - right, y - down);
    ticks.lineTo(x + right, y + down);
  }
  for (const stretch of chosen ? stretchesOf(chosen, alignment) : [])
    stroke(easel, path.trace(new Path2D(), camera, stretch), `${theme.accent}66`, width + 12);
  for (const type of ELEMENT_TYPES) stroke(easel, byType[type], theme[type], width);
  stroke(easel, ticks, theme.text, 1);
}

/** Writes radii on the outside of their curves. Where they compete for room, the chosen curve wins and then the tighter. */
export function paintRadii(easel: Easel, { curves }: Alignment, chosen?: Curve): Caption[] {
  const { camera, path, theme, units } = easel;
  const { left, right, bottom, top } = camera.view();
  const isSeen = ({ center: { x, y }, length }: Curve): boolean =>
    length * camera.scale >= CAPTION.from && x > left && x < right && y > bottom && y < top;
  const others = curves.filter((curve) => curve !== chosen && isSeen(curve)).sort((a, b) => a.radius - b.radius);
  const taken = new Set<number>();
  return [chosen ?? [], others].flat().flatMap((curve) => {
    const text = `R ${figure(curve.radius, units.short)}`;
    const width = CAPTION.letter * text.length;
    const outward = path.road.at(curve.center.distance).heading + (curve.direction === "left" ? -1 : 1) * (Math.PI / 2);
    const clear = roadWidth(easel) / 2 + CAPTION.room;
    const x = camera.screenX(curve.center.x) + Math.cos(outward) * (clear + width / 2);
    const y = camera.screenY(curve.center.y) - Math.sin(outward) * (clear + CHIP_HEIGHT / 4);
    if (!claim(taken, { x, y }, width + CAPTION.room, CHIP_HEIGHT)) return [];
    caption(easel, text, { x, y }, curve === chosen ? theme.accent : theme.text);
    return { curve, x, y, width };
  });
}
