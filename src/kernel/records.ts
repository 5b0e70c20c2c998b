// Most of a large text file is one record again and again, with other numbers. Once a parser has read one, the kernel
// reads those like it several times as fast, and leaves the first that differs in any other way to the parser.

import { Field, PADDING, Step } from "../../assembly/records/layout.js";
import { Kernel, type Pointer } from "./instance.js";
import { BINARY, type Functions } from "./records.generated.js";

export { Field };

const kernel = /* @__PURE__ */ new Kernel<Functions>(BINARY);
const encoder = /* @__PURE__ */ new TextEncoder();

/** Some ASCII text that every record has, and the field after it. A pattern's last part has text and `Field.None`. */
export interface Part {
  text: string;
  field: Field;
  /** A number's decimal mark, if it is no point, or the delimiter that ends a cell. */
  mark?: string;
  mayBeEmpty?: boolean;
}

export interface Records {
  count: number;
  /** How many bytes they take. */
  size: number;
  /** The values of the field of a part, by its index. */
  column(part: number): Float64Array;
}

const isKept = ({ field }: Part): boolean => field !== Field.None && field !== Field.Cell;

function loadPattern(pattern: readonly Part[], size: number): Pointer {
  const mostRecords = 1 + size / pattern.reduce((sum, { text }) => sum + text.length, 0);
  const steps = kernel.reserve((pattern.length * Step.Count) / 2);
  pattern.forEach((part, i) => {
    const text = kernel.reserve(part.text.length / 8);
    const column = isKept(part) ? kernel.reserve(mostRecords) : 0;
    const { indices, bytes } = kernel;
    const step = steps / 4 + i * Step.Count;
    for (let at = 0; at < part.text.length; at++) bytes[text + at] = part.text.charCodeAt(at);
    indices[step + Step.Bytes] = text;
    indices[step + Step.ByteCount] = part.text.length;
    indices[step + Step.Field] = part.field;
    indices[step + Step.Mark] = (part.mark ?? ".").charCodeAt(0);
    indices[step + Step.MayBeEmpty] = Number(part.mayBeEmpty ?? false);
    indices[step + Step.Column] = column;
    indices[step + Step.AboveCount] = -1;
  });
  return steps;
}

/** A text is read up to its first character beyond ASCII at most, so its offsets are those of its bytes. */
function load(content: Uint8Array | string): Pointer {
  const start = kernel.reserve((content.length + PADDING) / 8);
  const room = kernel.bytes.subarray(start, start + content.length + PADDING);
  if (typeof content !== "string") room.set(content);
  const size = typeof content === "string" ? encoder.encodeInto(content, room).written : content.length;
  kernel.bytes.fill(0, start + size, start + content.length + PADDING);
  return start;
}

/** Gives `take` the records at the start of `content` that are like `pattern`. It can ask for columns until it returns. */
export function withRecords<T>(
  content: Uint8Array | string,
  pattern: readonly Part[],
  take: (records: Records) => T,
): T {
  return kernel.run(({ readRecords, runEnd }) => {
    const start = load(content);
    const steps = loadPattern(pattern, content.length);
    const count = readRecords(start, steps);
    const column = (part: number): Float64Array =>
      kernel.copyOut(kernel.indices[steps / 4 + part * Step.Count + Step.Column], count);
    return take({ count, size: runEnd() - start, column });
  });
}

/** How often a byte other than 0 occurs. Calling `indexOf` for each line costs a tenth of a batch from CSV. */
export function countByte(bytes: Uint8Array, byte: number): number {
  return kernel.run((functions) => functions.countByte(load(bytes), bytes.length, byte));
}
