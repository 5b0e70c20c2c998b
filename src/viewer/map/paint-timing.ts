// Gates, and where one pass gains and loses against another.

import type { Contest } from "../../analysis/pass-contest.js";
import type { ShownGate } from "../../beamng/stage/gates.js";
import { clamp, middleOf } from "../../road/stretch.js";
import { type ChosenPasses, GAIN_COLORS, gainShades } from "../model/passes.js";
import { type Easel, roadWidth, stroke } from "./paint-road.js";

/** In pixels. */
const GATE = { least: 34, width: 5 };
const FASTEST_RADIUS = 6;

export function paintGates(easel: Easel, gates: readonly ShownGate[]): void {
  const { camera, theme, pen } = easel;
  pen.lineCap = "butt";
  for (const { ends } of gates) {
    const [a, b] = ends.map((end) => camera.toScreen(end));
    const stretch = Math.max(1, GATE.least / Math.hypot(b.x - a.x, b.y - a.y)) / 2;
    const line = new Path2D();
    for (const side of [-stretch, stretch])
      line.lineTo((a.x + b.x) / 2 + side * (b.x - a.x), (a.y + b.y) / 2 + side * (b.y - a.y));
    stroke(easel, line, theme.text, GATE.width + 2);
    stroke(easel, line, theme.road, GATE.width, [GATE.width, GATE.width]);
  }
}

/** The road in the colours of the last pass that was chosen, and in each corner a dot in that of the fastest. */
export function paintContest(easel: Easel, { deltas, corners }: Contest, chosen: ChosenPasses): void {
  const { camera, path, theme, pen } = easel;
  const { step } = path.road;
  const shades = gainShades([...deltas.values()].at(-1) as Float32Array, step);
  const lines = GAIN_COLORS.map(() => new Path2D());
  const width = roadWidth(easel) + 2;
  for (const { start, end } of path.within(camera.view(width))) {
    const last = clamp(Math.round(end / step), 0, shades.length - 1);
    for (let from = Math.round(start / step), to = from; from < last; from = to) {
      while (to < last && shades[to] === shades[from]) to++;
      if (shades[from] >= 0) path.trace(lines[shades[from]], camera, { start: from * step, end: to * step });
    }
  }
  pen.lineCap = "round";
  for (const [i, line] of lines.entries()) stroke(easel, line, GAIN_COLORS[i], width);
  for (const { fastest, ...corner } of corners) {
    if (fastest === undefined) continue;
    const { x, y } = camera.toScreen(path.road.at(middleOf(corner)));
    const dot = new Path2D();
    dot.arc(x, y, Math.min(FASTEST_RADIUS, width), 0, 2 * Math.PI);
    stroke(easel, dot, theme.road, 3);
    pen.fillStyle = chosen.get(fastest) as string;
    pen.fill(dot);
  }
}
