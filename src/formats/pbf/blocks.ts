// The container of OpenStreetMap's PBF: a run of compressed blocks, each behind a header that gives its type and size.
import { PbfReader } from "pbf";
import { invalidFile, shown } from "../../errors.js";
import { unzlib } from "../inflate.js";

const [VARINT, BYTES] = [0, 2];
const MOST_FIELD = 20;

/** A message's fields by number: a whole number, or the bytes of anything longer. Each may come many times. */
export class Message {
  readonly #fields: (number | Uint8Array)[][] = [];

  constructor(bytes: Uint8Array) {
    new PbfReader(bytes).readFields((field, fields, reader) => {
      if (field > MOST_FIELD || (reader.type !== VARINT && reader.type !== BYTES)) return;
      fields[field] ??= [];
      fields[field].push(reader.type === VARINT ? reader.readVarint(true) : reader.readBytes());
    }, this.#fields);
  }

  number(field: number): number | undefined {
    return this.#fields[field]?.find((value) => typeof value === "number");
  }

  parts(field: number): Uint8Array[] {
    return this.#fields[field]?.filter((value) => typeof value !== "number") ?? [];
  }

  /** A packed list. With `areDeltas`, it holds signed steps from one value to the next. */
  list(field: number, areDeltas = false): number[] {
    const values: number[] = [];
    let sum = 0;
    for (const part of this.parts(field)) {
      const reader = new PbfReader(part);
      while (reader.pos < part.length) {
        if (areDeltas) sum += reader.readSVarint();
        values.push(areDeltas ? sum : reader.readVarint());
      }
    }
    return values;
  }
}

const decoder = new TextDecoder();
export const textsOf = (message: Message, field: number): string[] =>
  message.parts(field).map((bytes) => decoder.decode(bytes));

const BLOB_HEADER = { type: 1, size: 3 };
const BLOB = { raw: 1, zlib: 3 };
const HEADER = { required: 4, optional: 5 };
const KNOWN_FEATURES = ["OsmSchema-V0.6", "DenseNodes"];
const REWRITE = "osmium cat map.osm.pbf -o plain.osm.pbf";

export function unpackBlock(blob: Uint8Array): Message {
  const message = new Message(blob);
  const [[raw], [zlib]] = [message.parts(BLOB.raw), message.parts(BLOB.zlib)];
  if (!raw && !zlib) throw invalidFile(`This PBF has a compression other than zlib; rewrite it with: ${REWRITE}`);
  return new Message(raw ?? unzlib(zlib));
}

/** The blocks of data, still packed, and whether the file promises that all nodes come before the ways. */
export function blobsOf(file: Uint8Array): { blobs: Uint8Array[]; isSorted: boolean } {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const blobs: Uint8Array[] = [];
  let isSorted = false;
  for (let at = 0; at < file.length; ) {
    const start = at + 4 + view.getUint32(at);
    const header = new Message(file.subarray(at + 4, start));
    at = start + Math.max(0, header.number(BLOB_HEADER.size) ?? Infinity);
    if (at > file.length) throw new Error("it ends inside a block");
    const [type] = textsOf(header, BLOB_HEADER.type);
    if (type === "OSMData") blobs.push(file.subarray(start, at));
    if (type !== "OSMHeader") continue;
    const block = unpackBlock(file.subarray(start, at));
    const unknown = textsOf(block, HEADER.required).find((feature) => !KNOWN_FEATURES.includes(feature));
    if (unknown)
      throw invalidFile(`This PBF needs ${shown(unknown)}, which cornerfit does not read; give a plain extract.`);
    isSorted = blobs.length === 0 && textsOf(block, HEADER.optional).includes("Sort.Type_then_ID");
  }
  return { blobs, isSorted };
}
