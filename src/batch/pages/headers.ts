// This folder reads and writes the commonest Parquet pages itself, as such a page is nearly the typed array that a batch
// works on, whereas hyparquet and its writer visit and box every cell several times. Through their public API a batch
// from Parquet to Parquet takes 28% more CPU time to read, and 36% more to write. All other pages, and the footer, are
// theirs. Neither exports its code for a page's header, which is a struct in Thrift's compact protocol.
import type { ByteWriter } from "hyparquet-writer";

/** Field numbers and codes, from parquet.thrift. */
export const HEADER = { type: 1, size: 2, packedSize: 3, data: 5, dictionary: 7, dataV2: 8 } as const;
export const PAGE_TYPES = { dictionary: 2, dataV2: 3 };
export const ENCODINGS = { PLAIN: 0, PLAIN_DICTIONARY: 2, RLE_DICTIONARY: 8 };

const TYPES = { true: 1, false: 2, i16: 4, i32: 5, i64: 6, binary: 8, struct: 12 };

/** A struct's values by their field numbers. */
export interface Struct {
  [field: number]: number | false | Struct | undefined;
}

/** Throws a RangeError where it is asked to read beyond its bytes. */
export class ByteReader {
  readonly view: DataView;
  offset = 0;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  byte(): number {
    return this.view.getUint8(this.offset++);
  }

  varint(): number {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }

  take(size: number): Uint8Array {
    if (!(size >= 0 && this.offset + size <= this.bytes.length)) throw new RangeError("a page ends too soon");
    this.offset += size;
    return this.bytes.subarray(this.offset - size, this.offset);
  }

  /** Bytes behind their length. */
  sized(): Uint8Array {
    this.offset += 4;
    return this.take(this.view.getUint32(this.offset - 4, true));
  }
}

const signed = (zigzag: number): number => (zigzag % 2 === 0 ? zigzag : -zigzag - 1) / 2;

/** Keeps whole numbers and structs, and steps over the flags and bytes of a page's statistics. */
export function readStruct(reader: ByteReader): Struct {
  const struct: Struct = {};
  for (let field = 0, mark = reader.byte(); mark !== 0; mark = reader.byte()) {
    field = mark >> 4 ? field + (mark >> 4) : signed(reader.varint());
    const type = mark & 15;
    if (type >= TYPES.i16 && type <= TYPES.i64) struct[field] = signed(reader.varint());
    else if (type === TYPES.struct) struct[field] = readStruct(reader);
    else if (type === TYPES.binary) reader.take(reader.varint());
    else if (type > TYPES.false) throw new Error("a page's header is damaged");
  }
  return struct;
}

export function writeStruct(writer: ByteWriter, struct: Struct): void {
  let last = 0;
  for (const [field, value] of Object.entries(struct)) {
    const type = value === false ? TYPES.false : typeof value === "number" ? TYPES.i32 : TYPES.struct;
    writer.appendUint8(((Number(field) - last) << 4) | type);
    if (typeof value === "number") writer.appendZigZag(value);
    else if (value) writeStruct(writer, value);
    last = Number(field);
  }
  writer.appendUint8(0);
}
