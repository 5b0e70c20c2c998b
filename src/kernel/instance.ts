// The one bridge to WebAssembly. Modules share nothing, so a page carries only those that it calls.

import { instantiateSync } from "@assemblyscript/loader";
import { CornerfitError } from "../errors.js";
import { bytesOf } from "./base64.js";

/** A byte address in a kernel's memory. */
export type Pointer = number;

interface Module {
  memory: WebAssembly.Memory;
  heapBase(): Pointer;
}

const PAGE_BYTES = 65536;
const ALIGNMENT = 16;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function instantiate(base64: string): unknown {
  const binary = bytesOf(base64);
  try {
    return instantiateSync(binary).instance.exports;
  } catch (cause) {
    // A page's security policy also refuses with a CompileError, but leaves the binary valid.
    if (typeof WebAssembly !== "undefined" && WebAssembly.validate(binary)) throw cause;
    const message = "cornerfit needs WebAssembly with SIMD, which this runtime lacks.";
    throw new CornerfitError("simd-unavailable", message, { cause });
  }
}

/** A module and its memory, which is used as a stack. It is instantiated on first use. */
export class Kernel<Functions extends Module> {
  /** All of memory, indexed by `pointer / 8`, by `pointer / 4` and by `pointer`. Valid until the next `reserve`. */
  floats = new Float64Array(0);
  indices = new Int32Array(0);
  bytes = new Uint8Array(0);
  readonly #binary: string;
  #functions: Functions | undefined;
  #top: Pointer = 0;

  constructor(base64: string) {
    this.#binary = base64;
  }

  get functions(): Functions {
    if (!this.#functions) {
      this.#functions = instantiate(this.#binary) as Functions;
      this.clear();
    }
    return this.#functions;
  }

  /** Runs `work`, then rewinds everything that it reserved. */
  run<T>(work: (functions: Functions) => T): T {
    const { functions } = this;
    const mark = this.#top;
    try {
      return work(functions);
    } finally {
      this.#top = mark;
    }
  }

  /** Gives back all that is reserved. */
  clear(): void {
    this.#top = aligned(this.functions.heapBase());
  }

  /** Reserves uninitialised room for `count` f64 values, and one pair more so that a SIMD loop may overrun. */
  reserve(count: number): Pointer {
    const pointer = this.#top;
    const end = pointer + aligned(8 * count) + ALIGNMENT;
    if (end > this.bytes.length) this.#grow(end);
    this.#top = end;
    return pointer;
  }

  copyIn(values: ArrayLike<number>): Pointer {
    const pointer = this.reserve(values.length);
    this.floats.set(values, pointer / 8);
    return pointer;
  }

  /** `count` values where they lie. Valid until the next `reserve`. */
  view(pointer: Pointer, count: number): Float64Array {
    return this.floats.subarray(pointer / 8, pointer / 8 + count);
  }

  /** Unlike `slice`, the constructor does not first fill the copy with zeros. */
  copyOut(pointer: Pointer, count: number): Float64Array {
    return new Float64Array(this.view(pointer, count));
  }

  #grow(bytes: number): void {
    const { memory } = this.functions;
    try {
      memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES)));
    } catch (cause) {
      const megabytes = Math.ceil(bytes / 1e6);
      throw new CornerfitError("limit-exceeded", `The input needs ${megabytes} MB of WebAssembly memory.`, { cause });
    }
    this.floats = new Float64Array(memory.buffer);
    this.indices = new Int32Array(memory.buffer);
    this.bytes = new Uint8Array(memory.buffer);
  }
}
