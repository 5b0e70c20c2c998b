/**
 * Memory that a thread uses again and again. Megabytes that are allocated for each task outlive V8's young generation,
 * and then cost a collection of the whole heap every few tasks.
 */
export class Room {
  #buffer = new ArrayBuffer(0);

  /** So many bytes, which hold anything, and are the caller's until the next call. */
  bytes(count: number): Uint8Array<ArrayBuffer> {
    if (count > this.#buffer.byteLength) this.#buffer = new ArrayBuffer(count + (count >>> 3));
    return new Uint8Array(this.#buffer, 0, count);
  }

  numbers(count: number): Float64Array {
    return new Float64Array(this.bytes(count * Float64Array.BYTES_PER_ELEMENT).buffer, 0, count);
  }
}
