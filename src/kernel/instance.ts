import { instantiateSync } from "@assemblyscript/loader";
import { CornerfitError } from "../errors.js";
import { bytesOf } from "./base64.js";
import { KERNEL_BASE64 } from "./binary.generated.js";
import type * as compiled from "./exports.generated.js";

/** A byte address in the kernel's memory. */
export type Pointer = number;

type Kernel = Awaited<ReturnType<typeof compiled.instantiate>>;

const PAGE_BYTES = 65536;
const ALIGNMENT = 16;

let instance: Kernel | undefined;
let top: Pointer = 0;
let floatView = new Float64Array(0);
let indexView = new Int32Array(0);

function instantiate(): Kernel {
  const binary = bytesOf(KERNEL_BASE64);
  let exports: Kernel;
  try {
    exports = instantiateSync(binary).instance.exports as unknown as Kernel;
  } catch (cause) {
    // A page's security policy also refuses with a CompileError, but leaves the binary valid.
    if (typeof WebAssembly !== "undefined" && WebAssembly.validate(binary)) throw cause;
    const message = "cornerfit needs WebAssembly with SIMD, which this runtime lacks.";
    throw new CornerfitError("simd-unavailable", message, { cause });
  }
  top = aligned(exports.heapBase());
  return exports;
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** The kernel's functions, instantiated on first use. */
export function kernel(): Kernel {
  instance ??= instantiate();
  return instance;
}

/** Runs `work`, then rewinds everything that it reserved. */
export function withScratch<T>(work: () => T): T {
  kernel();
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

/** A function that gives back all that is reserved from now on. */
export function rewindPoint(): () => void {
  const mark = top;
  return () => {
    top = mark;
  };
}

/** Reserves uninitialised room for `count` f64 values, and one pair more so that a SIMD loop may overrun. */
export function reserve(count: number): Pointer {
  const pointer = top;
  const end = pointer + aligned(8 * count) + ALIGNMENT;
  if (end > floatView.byteLength) grow(end);
  top = end;
  return pointer;
}

function grow(bytes: number): void {
  const { memory } = kernel();
  try {
    memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES)));
  } catch (cause) {
    const megabytes = Math.ceil(bytes / 1e6);
    throw new CornerfitError("limit-exceeded", `The input needs ${megabytes} MB of WebAssembly memory.`, { cause });
  }
  floatView = new Float64Array(memory.buffer);
  indexView = new Int32Array(memory.buffer);
}

/** All of memory as f64, indexed by `pointer / 8`. Valid until the next `reserve`. */
export function floats(): Float64Array {
  return floatView;
}

/** All of memory as i32, indexed by `pointer / 4`. Valid until the next `reserve`. */
export function indices(): Int32Array {
  return indexView;
}

export function copyIn(values: ArrayLike<number>): Pointer {
  const pointer = reserve(values.length);
  floatView.set(values, pointer / 8);
  return pointer;
}

export type Resident = readonly [column: ArrayLike<number>, pointer: Pointer];

/** Columns of which kernel memory holds a copy already. */
let resident: readonly Resident[] = [];

/** Runs `work`, during which `pointerTo` finds these columns where they lie. */
export function withResident<T>(columns: readonly Resident[], work: () => T): T {
  const outer = resident;
  resident = columns;
  try {
    return work();
  } finally {
    resident = outer;
  }
}

/** A column in kernel memory, for a kernel that only reads it. */
export const pointerTo = (values: ArrayLike<number>): Pointer =>
  resident.find((each) => each[0] === values)?.[1] ?? copyIn(values);

export function copyOut(pointer: Pointer, count: number): Float64Array {
  return floatView.slice(pointer / 8, pointer / 8 + count);
}

/** The size of the kernel's memory, which benchmarks and tests watch. */
export function memoryBytes(): number {
  return kernel().memory.buffer.byteLength;
}
