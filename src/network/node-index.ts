// OpenStreetMap's ways list their nodes by id. The ways are read first, so that only the nodes in use are ever kept.
import { NO_PLACE, type WayBlock } from "./blocks.js";
import { isPause, List, type Work } from "./lists.js";

/** Some nodes: their ids, and each one's longitude and latitude as whole numbers. */
export interface Nodes {
  ids: Float64Array;
  xy: Int32Array;
}

export class NodeWriter {
  readonly #ids = new List(Float64Array);
  readonly #xy = new List(Int32Array);

  add(id: number, x: number, y: number): void {
    this.#ids.push(id);
    this.#xy.push(x);
    this.#xy.push(y);
  }

  toNodes(): Nodes {
    return { ids: this.#ids.toArray(), xy: this.#xy.toArray() };
  }
}

/** Ids are cut into even ranges of about so many, which are quick to sort and to search. */
const BUCKET_IDS = 256;

/** The sorted ids of the nodes that some ways use, and their places: 16 bytes for each point of a way. */
export class NodeIndex {
  readonly #ids: Float64Array;
  readonly #x: Int32Array;
  readonly #y: Int32Array;
  /** Where each bucket begins in `#ids`. */
  readonly #starts: Uint32Array;
  #least = Infinity;
  #most = -Infinity;
  #bucketsPerId = 0;

  constructor(private readonly blocks: readonly WayBlock[]) {
    const count = blocks.reduce((sum, { xy }) => sum + xy.length, 0);
    this.#ids = new Float64Array(count);
    this.#x = new Int32Array(count).fill(NO_PLACE);
    this.#y = new Int32Array(count);
    this.#starts = new Uint32Array(Math.ceil(count / BUCKET_IDS) + 2);
  }

  #bucketOf(id: number): number {
    return Math.floor((id - this.#least) * this.#bucketsPerId);
  }

  /** Call it before any node is added. */
  *sort(): Work<void> {
    const [ids, starts] = [this.#ids, this.#starts];
    for (const { xy } of this.blocks) this.#widen(xy);
    this.#bucketsPerId = (starts.length - 2) / (this.#most - this.#least + 1);
    for (const { xy } of this.blocks) for (let i = 0; i < xy.length; i++) starts[this.#bucketOf(xy[i])]++;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    for (const [b, { xy }] of this.blocks.entries()) {
      for (let i = 0; i < xy.length; i++) ids[--starts[this.#bucketOf(xy[i])]] = xy[i];
      yield (0.3 * b) / this.blocks.length;
    }
    for (let i = 1; i < starts.length; i++) {
      ids.subarray(starts[i - 1], starts[i]).sort();
      if (isPause(i)) yield 0.3 + (0.7 * starts[i]) / ids.length;
    }
  }

  #widen(ids: WayBlock["xy"]): void {
    for (let i = 0; i < ids.length; i++) {
      if (ids[i] < this.#least) this.#least = ids[i];
      if (ids[i] > this.#most) this.#most = ids[i];
    }
  }

  /** The first slot that holds `id` or more. Ids mostly come in order, so the slot of the last is a good guess. */
  #slotOf(id: number, last: number): number {
    const ids = this.#ids;
    if (ids[last] < id && id <= ids[last + 1]) return last + 1;
    if (last > 0 && ids[last - 1] < id && id <= ids[last]) return last;
    const bucket = this.#bucketOf(id);
    let low = this.#starts[bucket];
    for (let high = this.#starts[bucket + 1]; low < high; ) {
      const middle = low + ((high - low) >>> 1);
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  add({ ids, xy }: Nodes): void {
    for (let i = 0, slot = 0; i < ids.length; i++) {
      if (!(ids[i] >= this.#least && ids[i] <= this.#most)) continue;
      slot = this.#slotOf(ids[i], slot);
      if (this.#ids[slot] !== ids[i]) continue;
      this.#x[slot] = xy[2 * i];
      this.#y[slot] = xy[2 * i + 1];
    }
  }

  /** Writes each point's place over its node's id, which is just as large. */
  *placeWays(): Work<void> {
    for (const [b, block] of this.blocks.entries()) {
      block.xy = this.#placed(block.xy);
      yield (b + 1) / this.blocks.length;
    }
  }

  #placed(ids: WayBlock["xy"]): Int32Array {
    const xy = new Int32Array(ids.buffer, ids.byteOffset, 2 * ids.length);
    for (let i = 0, slot = 0; i < ids.length; i++) {
      slot = this.#slotOf(ids[i], slot);
      xy[2 * i] = this.#x[slot];
      xy[2 * i + 1] = this.#y[slot];
    }
    return xy;
  }
}
