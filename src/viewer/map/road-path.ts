import { partOf } from "../../kernel/profile.js";
import { passesOf } from "../../road/nearest.js";
import { distanceOf, type Road, sampleAt, samplesOf } from "../../road/road.js";
import type { Stretch } from "../../road/stretch.js";
import { type Box, boxAround, type Camera, meet, type Place } from "./camera.js";

const CHUNK_SAMPLES = 128;
const PIXELS_PER_SEGMENT = 3;

/** A road cut into boxed chunks, so that a frame costs what is in view and not what the road holds. */
export class RoadPath {
  readonly road: Road;
  readonly box: Box;
  readonly #chunks: Box[] = [];

  constructor(road: Road) {
    this.road = road;
    const { x, y } = samplesOf(road);
    this.box = boxAround(x, y);
    for (let first = 0; first < x.length - 1; first += CHUNK_SAMPLES) {
      this.#chunks.push(this.#boxOfSamples(first, first + CHUNK_SAMPLES));
    }
  }

  boxOf({ start, end }: Stretch): Box {
    return this.#boxOfSamples(sampleAt(this.road, start), sampleAt(this.road, end));
  }

  /** The stretches that may pass through `view`, in driving order. */
  within(view: Box): Stretch[] {
    const { step, length } = this.road;
    const spans: Stretch[] = [];
    this.#chunks.forEach((chunk, i) => {
      if (!meet(chunk, view)) return;
      const [start, end] = [i * CHUNK_SAMPLES * step, Math.min(length, (i + 1) * CHUNK_SAMPLES * step)];
      const last = spans.at(-1);
      if (last?.end === start) last.end = end;
      else spans.push({ start, end });
    });
    return spans;
  }

  /** Adds a stretch to `path`, with no more points than the zoom can show. */
  trace(path: Path2D, camera: Camera, { start, end }: Stretch): Path2D {
    const { x, y, step } = samplesOf(this.road);
    const stride = Math.max(1, Math.floor(PIXELS_PER_SEGMENT / (step * camera.scale)));
    const [first, last] = [sampleAt(this.road, start), sampleAt(this.road, end)];
    path.moveTo(camera.screenX(x[first]), camera.screenY(y[first]));
    // The same samples are taken wherever the stretch begins, so that the line does not shimmer in a pan.
    for (let i = first - (first % stride) + stride; i < last; i += stride) {
      path.lineTo(camera.screenX(x[i]), camera.screenY(y[i]));
    }
    path.lineTo(camera.screenX(x[last]), camera.screenY(y[last]));
    return path;
  }

  /** The distance along the road of the point of a stretch that is nearest to `place`. */
  nearestWithin({ start, end }: Stretch, place: Place): number {
    const first = Math.min(sampleAt(this.road, start), samplesOf(this.road).count - 2);
    const { x, y } = partOf(samplesOf(this.road), first, Math.max(first + 1, sampleAt(this.road, end)));
    const [{ index }] = passesOf({ x, y }, { ...place, z: Number.NaN });
    return distanceOf(this.road, first + Math.round(index));
  }

  #boxOfSamples(first: number, last: number): Box {
    const { x, y } = partOf(samplesOf(this.road), first, last);
    return boxAround(x, y);
  }
}
