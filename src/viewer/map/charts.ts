// What the profile's charts hold, and how their axes look.

import type uPlot from "uplot";
import type { Contest } from "../../analysis/pass-contest.js";
import type { StageNotes } from "../../beamng/stage/stage.js";
import { type Road, sampleAt, samplesOf } from "../../road/road.js";
import { fittedCurvature, type Overlays } from "../model/overlays.js";
import { type Unit, unitsOf } from "../model/units.js";
import type { Theme } from "../theme.js";
import { markText, roundLength } from "./camera.js";

export const DISTANCE_AXIS_HEIGHT = 26;
/** Marks of distance are at most this many pixels apart. */
const MARK_PIXELS = 190;
const MARKED_RADII = [10, 50];
/** The curvature scale is even up to this radius and logarithmic within it, so that fast bends show beside hairpins. */
const EVEN_RADIUS = 100;
const LEAST_RADIUS = 6;

type Values = (number | null)[];

interface Chart {
  title: string;
  /** Its part of the profile's height, against the other charts'. */
  weight: number;
  /** One value for each sample of the road. */
  lines: { values: Values; series: uPlot.Series }[];
  /** The names and colours that follow the title. */
  keys?: [name: string, color: string][];
  paintOver?(plot: uPlot): void;
  axis: uPlot.Axis;
  scale: uPlot.Scale;
}

export function plainAxis({ muted, grid, font }: Theme): uPlot.Axis {
  return { stroke: muted, font: `11px ${font}`, grid: { stroke: grid, width: 1 }, ticks: { show: false } };
}

/** Its marks count from the start line. */
export function distanceAxis(stage: StageNotes, theme: Theme, isShown: boolean): uPlot.Axis {
  const { long } = unitsOf(stage);
  const { start } = stage.timed;
  const splits = (plot: uPlot, _: number, least: number, most: number): number[] => {
    const step = long.size * roundLength(((most - least) * MARK_PIXELS) / plot.width / long.size);
    const [first, last] = [Math.ceil((least - start) / step), Math.floor((most - start) / step)];
    return Array.from({ length: last - first + 1 }, (_, i) => start + (first + i) * step);
  };
  const values = (_: uPlot, marks: number[]): string[] =>
    marks.map((at) => (isShown ? markText(at - start, long) : ""));
  return { ...plainAxis(theme), size: isShown ? DISTANCE_AXIS_HEIGHT : 0, splits, values };
}

/** The line breaks where the recording has a gap. */
function known(road: Road, column: Float64Array): Values {
  const values: Values = Array.from(column);
  for (const { start, end } of road.gaps) values.fill(null, sampleAt(road, start) + 1, sampleAt(road, end));
  return values;
}

const scaled = (curvature: number): number => Math.asinh(curvature * EVEN_RADIUS);

/** The fit is drawn from its own corners, which lie between the road's samples. */
function paintFit(plot: uPlot, lines: ReturnType<typeof fittedCurvature>, color: string): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  Object.assign(ctx, { strokeStyle: color, lineWidth: 1.75 * devicePixelRatio, lineJoin: "bevel" });
  for (const line of lines) {
    ctx.beginPath();
    for (const [distance, curvature] of line) {
      ctx.lineTo(plot.valToPos(distance, "x", true), plot.valToPos(scaled(curvature), "y", true));
    }
    ctx.stroke();
  }
  ctx.restore();
}

/** The axis names the radius, which people know better than its inverse. */
function curvatureChart(road: Road, { name, size }: Unit, theme: Theme, { alignment }: Overlays): Chart {
  const fit = alignment && fittedCurvature(alignment.elements);
  const marks = [...MARKED_RADII.map((radius) => -radius), Infinity, ...MARKED_RADII.toReversed()];
  return {
    title: `Curvature, as radius (${name})`,
    weight: 3,
    lines: [
      {
        values: known(road, samplesOf(road).curvature.map(scaled)),
        series: { stroke: fit ? theme.muted : theme.text },
      },
    ],
    keys: fit && [
      ["measured", theme.muted],
      ["fitted", theme.arc],
    ],
    paintOver: fit && ((plot) => paintFit(plot, fit, theme.arc)),
    axis: {
      splits: marks.map((radius) => scaled(1 / (radius * size))),
      values: marks.map((radius) => (radius === Infinity ? "" : `${radius > 0 ? "L" : "R"} ${Math.abs(radius)}`)),
    },
    scale: {
      range: (_, least, most) => {
        const reach = Math.max(-least, most, scaled(1 / LEAST_RADIUS));
        return [-reach, reach];
      },
    },
  };
}

function heightChart(road: Road, heights: Float64Array, { name, size }: Unit, theme: Theme): Chart {
  const values = known(
    road,
    heights.map((metres) => metres / size),
  );
  return {
    title: `Height (${name})`,
    weight: 2,
    lines: [
      { values, series: { stroke: theme.muted, fill: `${theme.muted}22`, fillTo: (plot) => plot.scales.y.min ?? 0 } },
    ],
    axis: {},
    scale: { range: (_, least, most) => [least - 2, most + 2] },
  };
}

function speedChart(plotted: { name: string; color: string; speeds: Float32Array }[], { name, size }: Unit): Chart {
  return {
    title: `Speed (${name})`,
    weight: 4,
    lines: plotted.map(({ color, speeds }) => ({
      values: Array.from(speeds, (speed) => (Number.isNaN(speed) ? null : speed / size)),
      series: { stroke: color },
    })),
    keys: plotted.map(({ name, color }) => [name, color]),
    axis: {},
    scale: { range: (_, least, most) => [Math.max(0, least - 5), most + 5] },
  };
}

function deltaChart({ reference, deltas }: Contest, { passes }: StageNotes, { chosen }: Overlays): Chart {
  const colorOf = (index: number): string => chosen.get(index) as string;
  const lines = [...deltas].map(([index, delta]) => ({
    values: Array.from(delta, (seconds) => (Number.isNaN(seconds) ? null : seconds)),
    series: { stroke: colorOf(index) },
  }));
  return {
    title: `Delta to ${passes[reference].name} (s)`,
    weight: 4,
    lines: [{ values: lines[0].values.map(() => 0), series: { stroke: colorOf(reference), width: 1 } }, ...lines],
    keys: [...deltas.keys()].map((index) => [passes[index].name, colorOf(index)]),
    axis: {},
    scale: { range: (_, least, most) => [least - 0.05, most + 0.05] },
  };
}

/** From top to bottom. */
export function chartsOf(stage: StageNotes, overlays: Overlays, theme: Theme): Chart[] {
  const { road, passes } = stage;
  const { short, speed } = unitsOf(stage);
  const { z } = samplesOf(road);
  const plotted = passes.flatMap(({ name, timing }, i) => {
    const color = overlays.chosen.get(i);
    return color && timing ? { name, color, speeds: timing.speeds } : [];
  });
  return [
    curvatureChart(road, short, theme, overlays),
    ...(plotted.length > 0 ? [speedChart(plotted, speed)] : []),
    ...(overlays.contest ? [deltaChart(overlays.contest, stage, overlays)] : []),
    ...(z ? [heightChart(road, z, short, theme)] : []),
  ];
}
