// The map of a network. Painting a country takes many frames, so it goes on a little in each, out of sight. Until it is
// done, the last whole picture is moved and stretched to follow the hand.
import { CLASS_LOOKS } from "../../formats/class-looks.js";
import { CURVE_CLASSES } from "../../geometry/curves.js";
import { type Box, Camera, meet, type Place } from "../map/camera.js";
import { listenForGestures } from "../map/gestures.js";
import { readTheme, watchTheme } from "../theme.js";
import type { ListedCurve, NetworkModel, Shape } from "./model.js";

const PAINT_MILLISECONDS = 7;
const POINTS_A_STROKE = 1500;
/** Passing over a line costs this share of drawing a point. */
const OUT_OF_VIEW = 0.1;
/** In pixels: the room round what is framed, a tap's reach, and the size under which a line is a dot. */
const [MARGIN, REACH, DOT] = [30, 12, 2];
/** Pixels a metre, at most, when a curve is framed. */
const CLOSE = 3;

type Pen = CanvasRenderingContext2D;

/** Leaves out points within a pixel of the last, and returns how many it drew. */
function trace(pen: Pen, camera: Camera, { points }: Shape): number {
  let [x, y, count] = [camera.screenX(points[0]), camera.screenY(points[1]), 1];
  pen.moveTo(x, y);
  for (let i = 2; i < points.length; i += 2) {
    const [toX, toY] = [camera.screenX(points[i]), camera.screenY(points[i + 1])];
    if (i < points.length - 2 && Math.abs(toX - x) + Math.abs(toY - y) < 1.5) continue;
    pen.lineTo(toX, toY);
    [x, y] = [toX, toY];
    count++;
  }
  return count;
}

function* paintLayer(
  pen: Pen,
  camera: Camera,
  shapes: readonly Shape[],
  colour: string,
  width: number,
): Generator<void> {
  const view = camera.view(width);
  Object.assign(pen, {
    strokeStyle: colour,
    fillStyle: colour,
    lineWidth: width,
    lineCap: width > 2 ? "round" : "butt",
    lineJoin: "bevel",
  });
  pen.beginPath();
  let count = 0;
  for (const shape of shapes) {
    if (!meet(shape, view)) count += OUT_OF_VIEW;
    else if ((shape.right - shape.left + shape.top - shape.bottom) * camera.scale > DOT)
      count += trace(pen, camera, shape);
    else {
      pen.fillRect(camera.screenX(shape.left) - width / 2, camera.screenY(shape.top) - width / 2, width, width);
      count++;
    }
    if (count < POINTS_A_STROKE) continue;
    pen.stroke();
    pen.beginPath();
    count = 0;
    yield;
  }
  pen.stroke();
}

function distanceTo({ points }: Shape, { x, y }: Place): number {
  let least = Infinity;
  for (let i = 2; i < points.length; i += 2) {
    const [fromX, fromY, dx, dy] = [
      points[i - 2] - x,
      points[i - 1] - y,
      points[i] - points[i - 2],
      points[i + 1] - points[i - 1],
    ];
    const share = Math.min(1, Math.max(0, -(fromX * dx + fromY * dy) / (dx * dx + dy * dy) || 0));
    least = Math.min(least, Math.hypot(fromX + share * dx, fromY + share * dy));
  }
  return least;
}

function boxOf(shapes: readonly Box[]): Box {
  const most = (side: keyof Box, pick: typeof Math.min): number =>
    shapes.reduce((edge, box) => pick(edge, box[side]), shapes[0][side]);
  return {
    left: most("left", Math.min),
    right: most("right", Math.max),
    bottom: most("bottom", Math.min),
    top: most("top", Math.max),
  };
}

interface Picture {
  canvas: HTMLCanvasElement;
  camera: Camera;
}

export class NetworkCanvas {
  readonly camera = new Camera();
  #whole?: Picture;
  #spare = document.createElement("canvas");
  #painting?: Picture & { work: Generator<void> };
  #isStale = true;
  #frame = 0;
  #listed?: readonly ListedCurve[];
  #layers = new Map<ListedCurve["class"], Shape[]>();
  readonly #stop: (() => void)[];

  /** `onMove` hears of each change of the camera. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly model: NetworkModel,
    private readonly onMove: (camera: Camera) => void,
  ) {
    listenForGestures(canvas, {
      pan: (right, down) => this.pan(right, down),
      zoom: (factor, about) => this.zoom(factor, about),
      tap: (at) => model.choose(this.#curveAt(at)),
    });
    let isFramed = false;
    const observer = new ResizeObserver(() => {
      if (canvas.clientWidth * canvas.clientHeight === 0) return;
      [this.camera.width, this.camera.height] = [canvas.clientWidth, canvas.clientHeight];
      if (isFramed) this.#moved();
      else this.showAll();
      isFramed = true;
    });
    observer.observe(canvas);
    this.#stop = [
      () => observer.disconnect(),
      watchTheme(() => this.#moved()),
      () => cancelAnimationFrame(this.#frame),
    ];
  }

  stop(): void {
    for (const stop of this.#stop) stop();
  }

  pan(right: number, down: number): void {
    this.camera.pan(right, down);
    this.#moved();
  }

  zoom(factor: number, about?: Place): void {
    this.camera.zoom(factor, about);
    this.#moved();
  }

  /** Frames the listed curves where a filter has narrowed them, and else every road. */
  showAll(): void {
    const { listed, curves, roads } = this.model;
    this.show(boxOf(listed.length > 0 && listed.length < curves.length ? listed.map(({ shape }) => shape) : roads));
  }

  show(box: Box): void {
    Object.assign(this.camera, this.camera.framing(box, MARGIN, MARGIN, CLOSE));
    this.#moved();
  }

  /** Call it when the model has changed. */
  refresh(): void {
    if (this.#listed !== this.model.listed) {
      [this.#listed, this.#isStale, this.#painting] = [this.model.listed, true, undefined];
      this.#layers = new Map(CURVE_CLASSES.map((name) => [name, []]));
      for (const curve of this.#listed) this.#layers.get(curve.class)?.push(curve.shape);
    }
    this.#ask();
  }

  #moved(): void {
    this.#isStale = true;
    this.onMove(this.camera);
    this.#ask();
  }

  #ask(): void {
    this.canvas.setAttribute("aria-busy", "true");
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paintOn();
      this.#draw();
      if (this.#painting || this.#isStale) this.#ask();
      else this.canvas.setAttribute("aria-busy", "false");
    });
  }

  #curveAt(at: Place): ListedCurve | undefined {
    const place = this.camera.toWorld(at);
    let [nearest, reach]: [ListedCurve | undefined, number] = [undefined, REACH / this.camera.scale];
    const near = { left: place.x - reach, right: place.x + reach, bottom: place.y - reach, top: place.y + reach };
    for (const curve of this.model.listed) {
      const distance = meet(curve.shape, near) ? distanceTo(curve.shape, place) : Infinity;
      if (distance < reach) [nearest, reach] = [curve, distance];
    }
    return nearest;
  }

  #penOf(canvas: HTMLCanvasElement, { width, height }: Camera): Pen {
    const size = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const pen = canvas.getContext("2d", { willReadFrequently: canvas !== this.canvas }) as Pen;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }

  *#paint(pen: Pen, camera: Camera): Generator<void> {
    const { roads } = this.model;
    const width = camera.scale > 0.5 ? 5 : camera.scale > 0.05 ? 3 : 2;
    yield* paintLayer(pen, camera, roads, readTheme().line, width / 2);
    for (const [name, shapes] of this.#layers) yield* paintLayer(pen, camera, shapes, CLASS_LOOKS[name].colour, width);
  }

  #paintOn(): void {
    if (!this.#painting && this.#isStale) {
      const [canvas, camera] = [this.#spare, Object.assign(new Camera(), this.camera)];
      this.#painting = { canvas, camera, work: this.#paint(this.#penOf(canvas, camera), camera) };
      this.#isStale = false;
    }
    for (const until = performance.now() + PAINT_MILLISECONDS; this.#painting && performance.now() < until; ) {
      const { canvas, work } = this.#painting;
      const { done } = work.next();
      // A browser puts its painting off, and would do it all in one frame. Reading a pixel makes it catch up.
      canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
      if (!done) continue;
      this.#spare = this.#whole?.canvas ?? document.createElement("canvas");
      [this.#whole, this.#painting] = [this.#painting, undefined];
    }
  }

  #draw(): void {
    const { camera, model } = this;
    const pen = this.#penOf(this.canvas, camera);
    const picture = this.#whole ?? this.#painting;
    if (picture) {
      const { left, right, bottom, top } = picture.camera.view();
      pen.drawImage(
        picture.canvas,
        camera.screenX(left),
        camera.screenY(top),
        (right - left) * camera.scale,
        (top - bottom) * camera.scale,
      );
    }
    if (!model.chosen) return;
    for (const [strokeStyle, lineWidth] of [
      [readTheme().accent, 14],
      [readTheme().panel, 9],
      [CLASS_LOOKS[model.chosen.class].colour, 5],
    ] as const) {
      Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
      pen.beginPath();
      trace(pen, camera, model.chosen.shape);
      pen.stroke();
    }
  }
}
