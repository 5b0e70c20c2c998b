import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { List } from "../../network/lists.js";

const LINE_END = 10;

/** The ways' records, which wait on disk until their roads are measured. Tags may well outweigh the points. */
export class Shelf {
  readonly #file: number;
  readonly #starts = new List(Float64Array);
  #room = Buffer.allocUnsafe(1 << 12);

  constructor(folder: string) {
    const path = join(folder, `cornerfit-${randomUUID()}`);
    this.#file = openSync(path, "wx+", 0o600);
    // It lasts as long as it is open, so that not even a kill leaves it behind.
    unlinkSync(path);
    this.#starts.push(0);
  }

  /** Adds the records of the next ways, a line each. */
  add(lines: Uint8Array): void {
    writeFileSync(this.#file, lines);
    const before = this.#starts.values[this.#starts.length - 1];
    const bytes = Buffer.from(lines.buffer, lines.byteOffset, lines.length);
    for (let at = bytes.indexOf(LINE_END); at >= 0; at = bytes.indexOf(LINE_END, at + 1))
      this.#starts.push(before + at + 1);
  }

  readonly recordOf = (way: number): string => {
    const start = this.#starts.values[way];
    const size = this.#starts.values[way + 1] - start;
    if (size > this.#room.length) this.#room = Buffer.allocUnsafe(2 * size);
    return this.#room.toString("utf8", 0, readSync(this.#file, this.#room, 0, size, start));
  };

  close(): void {
    closeSync(this.#file);
  }
}
