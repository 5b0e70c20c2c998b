import { xmlEscaped } from "./plain-text.js";

export type Place = readonly [x: number, y: number];

export interface Series {
  name: string;
  /** Its place in the palette, or grey where there is none. */
  color?: number;
  line?: readonly Place[];
  dots?: readonly Place[];
  isHollow?: boolean;
  /** Written over each dot. */
  tag?: string;
}

export interface Axis {
  label: string;
  isLog?: boolean;
  /** By default, what holds all the dots. */
  range?: readonly [number, number];
  /** Names for the places 0, 1, 2…, instead of numbers. */
  names?: readonly string[];
}

export interface Chart {
  title: string;
  x: Axis;
  y: Axis;
  series: readonly Series[];
}

export const PLOT = { width: 480, height: 360 };
const MARGIN = { left: 96, top: 40, right: 320, bottom: 56 };
const NAMES_HEIGHT = 90;
const LEGEND_STEP = 20;
/** Okabe and Ito's colours, which colour-blind readers can tell apart. Each further round has another shape. */
const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

const pixels = (value: number): number => Number(value.toFixed(1));
const text = (x: number, y: number, words: string, more = ""): string =>
  `<text x="${pixels(x)}" y="${pixels(y)}" ${more}>${xmlEscaped(words)}</text>`;
const colorOf = ({ color }: Series): string => (color === undefined ? "#555555" : PALETTE[color % PALETTE.length]);

function dot(x: number, y: number, series: Series): string {
  const isRound = Math.floor((series.color ?? 0) / PALETTE.length) % 2 === 0;
  const size = series.color === undefined ? 2.5 : 4.5;
  const shape = `x="${pixels(x - size)}" y="${pixels(y - size)}" width="${2 * size}" height="${2 * size}"`;
  return `<rect ${shape} rx="${isRound ? size : 0}" stroke="${colorOf(series)}" fill="${series.isHollow ? "none" : colorOf(series)}"/>`;
}

/** Round numbers from `low` to `high`, which for a logarithmic axis are powers of ten. */
function ticksOf(low: number, high: number, isLog: boolean): number[] {
  const multiples = (step: number, from: number, to: number): number[] =>
    Array.from(
      { length: Math.floor(to / step) - Math.ceil(from / step) + 1 },
      (_, i) => step * (Math.ceil(from / step) + i),
    );
  if (isLog && high - low > 2.5) return multiples(Math.ceil((high - low) / 8), low, high).map((power) => 10 ** power);
  if (isLog && high - low > 0.8) {
    const values = multiples(1, low - 1, high).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
    return values.filter((value) => value >= 10 ** low && value <= 10 ** high);
  }
  const [from, to] = isLog ? [10 ** low, 10 ** high] : [low, high];
  const unit = 10 ** Math.floor(Math.log10((to - from) / 6));
  return multiples(unit * ([1, 2, 5].find((digit) => (to - from) / (unit * digit) <= 6) ?? 10), from, to);
}

function scaleOf({ isLog = false, range, names }: Axis, values: readonly number[], start: number, end: number) {
  const spaced = (value: number): number => (isLog ? Math.log10(value) : value);
  const known = (range ?? values).map(spaced).filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), known[0] ?? 0);
  const most = known.reduce((a, b) => Math.max(a, b), least);
  const margin = range ? 0 : Math.max(0.06 * (most - least), names ? 0.5 : 0.02);
  const [low, high] = [least - margin, most + margin];
  const ticks =
    names?.map((name, value) => ({ value, name })) ??
    ticksOf(low, high, isLog).map((value) => ({ value, name: String(Number(value.toPrecision(14))) }));
  return { ticks, at: (value: number): number => start + ((end - start) * (spaced(value) - low)) / (high - low) };
}

function draw({ title, x, y, series }: Chart, bottom: number): string[] {
  const { width, height } = PLOT;
  const dots = series.flatMap((each) => each.dots ?? []);
  const across = scaleOf(
    x,
    dots.map((place) => place[0]),
    0,
    width,
  );
  const up = scaleOf(
    y,
    dots.map((place) => place[1]),
    height,
    0,
  );
  const shown = (places: readonly Place[] = []): Place[] =>
    places.map(([a, b]): Place => [across.at(a), up.at(b)]).filter((place) => place.every(Number.isFinite));
  return [
    text(0, -14, title, 'font-weight="bold" font-size="14"'),
    ...across.ticks.flatMap(({ value, name }) => {
      const at = pixels(across.at(value));
      const style = x.names ? `text-anchor="end" transform="rotate(-40 ${at} ${height + 18})"` : 'text-anchor="middle"';
      return [`<path d="M${at} 0v${height}" stroke="#e4e4e4"/>`, text(at, height + 18, name, style)];
    }),
    ...up.ticks.flatMap(({ value, name }) => [
      `<path d="M0 ${pixels(up.at(value))}h${width}" stroke="#e4e4e4"/>`,
      text(-8, up.at(value) + 4, name, 'text-anchor="end"'),
    ]),
    text(width / 2, height + bottom - 14, x.label, 'text-anchor="middle"'),
    text(-height / 2, 20 - MARGIN.left, y.label, 'text-anchor="middle" transform="rotate(-90)"'),
    // A nested drawing clips what it holds.
    `<svg width="${width}" height="${height}"><title>${xmlEscaped(title)}</title>`,
    ...series.flatMap((each) => {
      const line = shown(each.line).map((place) => place.map(pixels));
      return [
        ...(line.length > 1
          ? [`<polyline points="${line.join(" ")}" fill="none" stroke="${colorOf(each)}" stroke-width="1.5"/>`]
          : []),
        ...shown(each.dots).map(
          ([a, b]) => dot(a, b, each) + (each.tag ? text(a, b - 9, each.tag, 'text-anchor="middle"') : ""),
        ),
      ];
    }),
    "</svg>",
    `<rect width="${width}" height="${height}" fill="none" stroke="#888888"/>`,
    ...series.flatMap((each, i) => [
      dot(width + 22, 8 + i * LEGEND_STEP, each),
      text(width + 34, 12 + i * LEGEND_STEP, each.name),
    ]),
  ];
}

/** Charts as one SVG file, one under another. */
export function writeCharts(charts: readonly Chart[]): string {
  let height = 0;
  const groups = charts.flatMap((chart) => {
    const bottom = MARGIN.bottom + (chart.x.names ? NAMES_HEIGHT : 0);
    const top = height + MARGIN.top;
    height = top + Math.max(PLOT.height + bottom, LEGEND_STEP * chart.series.length);
    return [`<g transform="translate(${MARGIN.left} ${top})">`, ...draw(chart, bottom), "</g>"];
  });
  const width = MARGIN.left + PLOT.width + MARGIN.right;
  const size = `width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12">`,
    `<title>${xmlEscaped(charts[0].title)}</title>`,
    `<rect ${size} fill="#ffffff"/>`,
    ...groups,
    "</svg>\n",
  ].join("\n");
}
