import uPlot from "uplot";
import type { Alignment } from "../../road/curves/types.js";
import { samplesOf } from "../../road/road.js";
import { clamp, middleOf, overlap, type Stretch } from "../../road/stretch.js";
import { chooseAt, chosenStretches } from "../model/curves.js";
import type { Editor } from "../model/editor.js";
import type { Overlays } from "../model/overlays.js";
import { leadTile } from "../model/rows.js";
import { readTheme, type Theme, watchTheme } from "../theme.js";
import { chartsOf, DISTANCE_AXIS_HEIGHT, distanceAxis, plainAxis } from "./charts.js";
import { listenForGestures } from "./gestures.js";

const LEAST_METRES = 100;
/** Metres a pixel: where a chosen note is shown wider than `readable`, the view closes in to `close`. */
const ZOOM = { readable: 4, close: 2 };
const AXIS_WIDTH = 52;
const TAP_REACH = 4;

function keyOf([name, color]: [string, string]): HTMLElement {
  const key = Object.assign(document.createElement("span"), { className: "key", textContent: name });
  key.style.setProperty("--key", color);
  return key;
}

/** Curvature, the chosen passes' speeds and height, against distance. All pan and zoom together. */
export class ProfilePlot {
  readonly #host: HTMLElement;
  readonly #editor: Editor;
  readonly #resizes = new ResizeObserver(() => this.#build());
  readonly #stopWatchingTheme = watchTheme(() => this.#build());
  #plots: uPlot[] = [];
  #overlays: Overlays;
  #window: Stretch;
  #car: number | undefined;

  constructor(host: HTMLElement, editor: Editor, overlays: Overlays) {
    this.#overlays = overlays;
    this.#host = host;
    this.#editor = editor;
    this.#window = { start: 0, end: editor.stage.road.length };
    listenForGestures(host, {
      pan: (right) => this.#look(middleOf(this.#window) - right * this.#metresPerPixel(), this.#length()),
      zoom: (factor, { x }) => {
        const length = clamp(this.#length() / factor, LEAST_METRES, editor.stage.road.length);
        const anchor = this.#distanceAt(x);
        this.#look(anchor + ((middleOf(this.#window) - anchor) * length) / this.#length(), length);
      },
      tap: ({ x }) => chooseAt(editor, this.#alignment(), this.#distanceAt(x), TAP_REACH * this.#metresPerPixel()),
    });
    this.#resizes.observe(host);
  }

  dispose(): void {
    this.#resizes.disconnect();
    this.#stopWatchingTheme();
    for (const plot of this.#plots) plot.destroy();
  }

  repaint(): void {
    for (const plot of this.#plots) plot.redraw(false);
  }

  overlay(overlays: Overlays): void {
    if (overlays === this.#overlays) return;
    this.#overlays = overlays;
    this.#build();
  }

  showAll(): void {
    this.#look(0, Infinity);
  }

  show(span: Stretch): void {
    const width = this.#host.clientWidth;
    const isTooWide = this.#length() > ZOOM.readable * width;
    if (!isTooWide && span.start >= this.#window.start && span.end <= this.#window.end) return;
    this.#look(middleOf(span), Math.max(isTooWide ? ZOOM.close * width : this.#length(), 2 * (span.end - span.start)));
  }

  drive(distance: number | undefined): void {
    this.#car = distance;
    if (distance !== undefined) this.show({ start: distance, end: distance });
    this.repaint();
  }

  /** Playback goes back to the notes. */
  #alignment(): Alignment | undefined {
    return this.#car === undefined ? this.#overlays.alignment : undefined;
  }

  #length(): number {
    return this.#window.end - this.#window.start;
  }

  #metresPerPixel(): number {
    return this.#length() / this.#plots[0].over.clientWidth;
  }

  #distanceAt(x: number): number {
    return clamp(this.#window.start + (x - AXIS_WIDTH) * this.#metresPerPixel(), this.#window.start, this.#window.end);
  }

  #look(middle: number, wanted: number): void {
    const whole = this.#editor.stage.road.length;
    const length = Math.min(wanted, whole);
    const start = clamp(middle - length / 2, 0, whole - length);
    this.#window = { start, end: start + length };
    for (const plot of this.#plots) plot.setScale("x", { min: start, max: start + length });
  }

  #build(): void {
    const { clientWidth: width, clientHeight } = this.#host;
    if (width === 0) return;
    const { stage } = this.#editor;
    const { road } = stage;
    const theme = readTheme();
    const distances = samplesOf(road).x.map((_, i) => i * road.step);
    const charts = chartsOf(stage, this.#overlays, theme);
    const weights = charts.reduce((sum, { weight }) => sum + weight, 0);
    for (const plot of this.#plots) plot.destroy();
    this.#plots = charts.map(({ title, weight, lines, keys = [], paintOver, axis, scale }, i) => {
      const isLast = i === charts.length - 1;
      const options: uPlot.Options = {
        title,
        width,
        height: (weight / weights) * (clientHeight - DISTANCE_AXIS_HEIGHT) + (isLast ? DISTANCE_AXIS_HEIGHT : 0),
        padding: [20, 16, isLast ? 0 : 4, 0],
        pxAlign: false,
        legend: { show: false },
        cursor: { show: false },
        select: { show: false, left: 0, top: 0, width: 0, height: 0 },
        scales: { x: { time: false, min: this.#window.start, max: this.#window.end }, y: scale },
        series: [{}, ...lines.map(({ series }) => ({ width: 1.5, points: { show: false }, ...series }))],
        axes: [distanceAxis(stage, theme, isLast), { ...plainAxis(theme), size: AXIS_WIDTH, space: 20, ...axis }],
        hooks: { drawClear: [(plot) => this.#paintNotes(plot, theme, i === 0)], draw: paintOver ? [paintOver] : [] },
      };
      const plot = new uPlot(options, [distances, ...lines.map(({ values }) => values)], this.#host);
      plot.root.querySelector(".u-title")?.append(...keys.map(keyOf));
      return plot;
    });
  }

  #paintNotes(plot: uPlot, theme: Theme, showsAll: boolean): void {
    const { rows, selected, spot } = this.#editor;
    const { ctx, bbox } = plot;
    const band = ({ start, end }: Stretch, color: string, least: number): void => {
      if (overlap({ start, end }, this.#window) < 0) return;
      const [left, right] = [start, end].map((at) =>
        clamp(plot.valToPos(at, "x", true), bbox.left, bbox.left + bbox.width),
      );
      ctx.fillStyle = color;
      ctx.fillRect(left, bbox.top, Math.max(least * devicePixelRatio, right - left), bbox.height);
    };
    ctx.save();
    const alignment = this.#alignment();
    const ofCurve = chosenStretches(this.#editor, alignment);
    for (const stretch of ofCurve) band(stretch, `${theme.accent}44`, 2);
    for (const row of showsAll && !alignment ? rows : selected ? [selected] : []) {
      const color = leadTile(row)?.color;
      if (color) band(row, row === selected ? `${color}99` : `${color}40`, 0);
    }
    for (const at of [selected?.start, selected?.end, ofCurve.length > 0 ? undefined : spot]) {
      if (at !== undefined) band({ start: at, end: at }, theme.accent, 2);
    }
    if (this.#car !== undefined) band({ start: this.#car, end: this.#car }, theme.text, 2);
    ctx.restore();
  }
}
