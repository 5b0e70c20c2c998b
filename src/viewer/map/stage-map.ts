import { gateAt, inFrame } from "../../beamng/stage/gates.js";
import type { TimingLine } from "../../driveline/driveline.js";
import { drawCorner } from "../../geometry/drawing.js";
import type { Alignment } from "../../road/curves/types.js";
import type { Stretch } from "../../road/stretch.js";
import { chooseAt, chooseCurve, chosenCurve } from "../model/curves.js";
import type { Editor } from "../model/editor.js";
import type { Overlays } from "../model/overlays.js";
import { circlesOf, type Row } from "../model/rows.js";
import { unitsOf } from "../model/units.js";
import { readTheme, watchTheme } from "../theme.js";
import { boxAround, Camera, type Place, type Pose } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { CHIP_HEIGHT, type Label, Labels } from "./labels.js";
import { paintCar, paintCorner, paintSpot } from "./paint-marks.js";
import { type Caption, paintAlignment, paintPasses, paintRadii } from "./paint-overlays.js";
import { paintGround, paintLabels, paintRoad } from "./paint-road.js";
import { paintContest, paintGates } from "./paint-timing.js";
import { RoadPath } from "./road-path.js";

/** In pixels. */
const REACH = { tap: 16, note: 6, drag: 160 };
const SHORTEST_READABLE = 110;
/** Around the whole stage, for its labels. */
const MARGIN = { across: 116, up: 44 };
/** Pixels a metre, at most, at which a chosen note is shown. */
const NOTE_SCALE = 6;
const FLIGHT_MS = 280;
const DRIVING_VIEW_METRES = 420;

/** A road in degrees has a frame of its own, so a view that outlasts it has its middle in degrees. */
export interface Viewpoint {
  middle: TimingLine[number];
  scale: number;
}

/** The map's canvas: it paints what the editor holds, and turns gestures into selections. */
export class StageMap {
  readonly camera = new Camera();
  readonly path: RoadPath;
  readonly #editor: Editor;
  readonly #canvas: HTMLCanvasElement;
  readonly #onPaint: () => void;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #stopWatchingTheme = watchTheme(() => this.#retheme());
  #theme = readTheme();
  #labels = new Labels(this.#theme);
  #flight: { from: Pose; to: Pose; began: number } | undefined;
  #showsAll = true;
  #car: number | undefined;
  #overlays: Overlays = { chosen: new Map() };
  #captions: Caption[] = [];
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, editor: Editor, onPaint: () => void) {
    this.#canvas = canvas;
    this.#editor = editor;
    this.#onPaint = onPaint;
    this.path = new RoadPath(editor.stage.road);
    listenForGestures(canvas, this);
    this.#resizes.observe(canvas);
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.#resizes.disconnect();
    this.#stopWatchingTheme();
  }

  repaint(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  overlay(overlays: Overlays): void {
    this.#overlays = overlays;
    this.repaint();
  }

  pan(right: number, down: number): void {
    this.camera.pan(right, down);
    this.#takeOver();
  }

  zoom(factor: number, about?: Place): void {
    this.camera.zoom(factor, about);
    this.#takeOver();
  }

  tap(at: Place): void {
    const { camera, path } = this;
    const captioned = this.#captions.find(
      ({ x, y, width }) => Math.abs(x - at.x) <= width / 2 && Math.abs(y - at.y) <= CHIP_HEIGHT / 2,
    );
    const label = this.#laidLabels().find(({ row, place, offset, width }) => {
      const { x, y } = camera.toScreen(place);
      return row && Math.abs(x + offset.x - at.x) <= width / 2 && Math.abs(y + offset.y - at.y) <= CHIP_HEIGHT / 2;
    });
    const { distance, offset } = path.road.locate(camera.toWorld(at));
    if (captioned) chooseCurve(this.#editor, captioned.curve);
    else if (label || offset * camera.scale > REACH.tap) this.#editor.select(label?.row);
    else chooseAt(this.#editor, this.#alignment(), distance, REACH.note / camera.scale);
  }

  /** The search stays near the edge, so that it cannot leap to the other leg of a switchback. */
  dragEdge(edge: keyof Stretch, to: Place): void {
    const now = this.#editor.selected?.[edge];
    if (now === undefined) return;
    const reach = REACH.drag / this.camera.scale;
    const distance = this.path.nearestWithin({ start: now - reach, end: now + reach }, this.camera.toWorld(to));
    if (distance !== now) this.#editor.dragEdge(edge, distance);
  }

  /** Where the user has taken the map. Undefined while it shows the whole stage. */
  get viewpoint(): Viewpoint | undefined {
    const { x, y, scale } = this.camera;
    return this.#showsAll ? undefined : { middle: gateAt(this.path.road, { x, y })[0], scale };
  }

  lookFrom({ middle, scale }: Viewpoint): void {
    const { x, y } = inFrame(this.path.road, middle, middle);
    Object.assign(this.camera, { x, y, scale });
    this.#takeOver();
  }

  showAll(): void {
    this.#flyTo(this.#wholeStage());
    this.#showsAll = true;
  }

  /** Brings a note and its centres into view, unless it is there already and large enough to work on. */
  show(row: Stretch & Pick<Row, "note">): void {
    const { camera } = this;
    const box = this.path.boxOf(row);
    const inner = camera.view(-40);
    const isInside =
      box.left > inner.left && box.right < inner.right && box.bottom > inner.bottom && box.top < inner.top;
    if (isInside && (row.end - row.start) * camera.scale >= SHORTEST_READABLE) return;
    const { corner1, corner2 } = circlesOf(row) ?? {};
    const centers = [corner1, corner2].flatMap((arc) => (arc?.center && arc.radius < 150 ? arc.center : []));
    const framed = boxAround(
      [box.left, box.right, ...centers.map(({ x }) => x)],
      [box.bottom, box.top, ...centers.map(({ y }) => y)],
    );
    this.#flyTo(camera.framing(framed, 0.25 * camera.width, 0.22 * camera.height, NOTE_SCALE));
  }

  /** Puts the playback's marker at this distance and follows it, or takes it away. */
  drive(distance: number | undefined): void {
    const { camera } = this;
    if (distance !== undefined) {
      const { x, y } = this.path.road.at(distance);
      if (this.#car === undefined) camera.scale = Math.min(camera.width, camera.height) / DRIVING_VIEW_METRES;
      Object.assign(camera, { x, y });
      this.#takeOver();
    }
    this.#car = distance;
    this.repaint();
  }

  #takeOver(): void {
    this.#flight = undefined;
    this.#showsAll = false;
    this.repaint();
  }

  #wholeStage(): Pose {
    const { camera } = this;
    return camera.framing(this.path.box, Math.min(MARGIN.across, camera.width / 6), MARGIN.up);
  }

  #flyTo(to: Pose): void {
    this.#takeOver();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) Object.assign(this.camera, to);
    else this.#flight = { from: { ...this.camera }, to, began: performance.now() };
  }

  #fly(): void {
    if (!this.#flight) return;
    const { from, to, began } = this.#flight;
    const share = 1 - (1 - Math.min(1, (performance.now() - began) / FLIGHT_MS)) ** 3;
    const between = (a: number, b: number): number => a + share * (b - a);
    // Moving evenly in metres a pixel keeps the target on a straight course across the screen.
    const scale = 1 / between(1 / from.scale, 1 / to.scale);
    Object.assign(this.camera, { x: between(from.x, to.x), y: between(from.y, to.y), scale });
    if (share < 1) this.repaint();
    else this.#flight = undefined;
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || height === 0) return;
    Object.assign(this.camera, { width, height });
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    if (this.#showsAll) Object.assign(this.camera, this.#wholeStage());
    this.#retheme();
  }

  #retheme(): void {
    this.#theme = readTheme();
    this.#labels = new Labels(this.#theme);
    this.#paint();
  }

  /** Playback goes back to the notes. */
  #alignment(): Alignment | undefined {
    return this.#car === undefined ? this.#overlays.alignment : undefined;
  }

  #laidLabels(): Label[] {
    const labels = this.#labels.at(this.camera.scale, this.path, this.#editor);
    return this.#alignment() ? labels.filter(({ row }) => !row) : labels;
  }

  #paint(): void {
    this.#fly();
    const { stage, rows, selected, spot } = this.#editor;
    const { chosen } = this.#overlays;
    const alignment = this.#alignment();
    const curve = chosenCurve(this.#editor, alignment);
    const pen = this.#canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    const isMerged = stage.passes.length > 0;
    const easel = { pen, isMerged, camera: this.camera, theme: this.#theme, path: this.path, units: unitsOf(stage) };
    const measurements = this.#car === undefined && !alignment && selected && circlesOf(selected);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paintGround(easel);
    paintPasses(easel, stage.passes, chosen);
    paintRoad(easel, rows, selected);
    const { contest, hidesContest } = this.#overlays;
    if (alignment) paintAlignment(easel, alignment, curve);
    else if (contest && !hidesContest && this.#car === undefined) paintContest(easel, contest, chosen);
    paintGates(easel, stage.gates);
    this.#captions = alignment ? paintRadii(easel, alignment, curve) : [];
    if (measurements) paintCorner(easel, drawCorner(measurements), selected.note?.grading?.tightestRadius);
    paintLabels(easel, this.#laidLabels());
    if (this.#car !== undefined) paintCar(easel, this.#car);
    else if (spot !== undefined && !curve) paintSpot(easel, spot);
    this.#onPaint();
  }
}
