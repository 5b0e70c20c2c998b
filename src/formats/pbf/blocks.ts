// The container of OpenStreetMap's PBF: a run of compressed blocks, each behind a header that gives its type and size.
import { PbfReader } from "pbf";
import { CornerfitError, invalidFile, shown } from "../../errors.js";
import { countWhile } from "../../road/stretch.js";
import { unzlib } from "../inflate.js";
import { historyRefusal } from "../network/osm-map.js";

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
}

const decoder = new TextDecoder();
const textsOf = (message: Message, field: number): string[] =>
  message.parts(field).map((bytes) => decoder.decode(bytes));

const BLOB_HEADER = { type: 1, size: 3 };
const BLOB = { raw: 1, zlib: 3 };
const HEADER = { required: 4, optional: 5 };
const KNOWN_FEATURES = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];
const REWRITE = "osmium cat map.osm.pbf -o plain.osm.pbf";

/** The format's own limits. */
export const MOST_BYTES = { header: 1 << 16, block: 1 << 25 };

/** Runs `read` on a PBF, and words what goes wrong. */
export function inPbf<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof CornerfitError) throw cause;
    throw invalidFile(`The PBF file is cut off or damaged (${(cause as Error).message}).`, { cause });
  }
}

export function unpackBlock(blob: Uint8Array, inflate = unzlib): Message {
  const message = new Message(blob);
  const [[raw], [zlib]] = [message.parts(BLOB.raw), message.parts(BLOB.zlib)];
  if (!raw && !zlib) throw invalidFile(`This PBF has a compression other than zlib; rewrite it with: ${REWRITE}`);
  return new Message(raw ?? inflate(zlib));
}

/** Where a block of data lies in the file, still packed. */
export interface Blob {
  start: number;
  end: number;
}

export interface BlobIndex {
  blobs: Blob[];
  /** The file promises that all nodes come before the ways. */
  isSorted: boolean;
}

function checkFeatures(header: Message): void {
  const required = textsOf(header, HEADER.required);
  if (required.includes("HistoricalInformation")) throw historyRefusal();
  const unknown = required.find((feature) => !KNOWN_FEATURES.includes(feature));
  if (unknown)
    throw invalidFile(`This PBF needs ${shown(unknown)}, which cornerfit does not read; give a plain extract.`);
}

/** Steps from header to header, and so reads next to nothing. */
export function blobsOf(bytesAt: (start: number, end: number) => Uint8Array, size: number): BlobIndex {
  const index: BlobIndex = { blobs: [], isSorted: false };
  for (let at = 0; at < size; ) {
    const length = bytesAt(at, at + 4).reduce((sum, byte) => 256 * sum + byte, 0);
    if (length > MOST_BYTES.header) throw new Error("a block's header is too long");
    const start = at + 4 + length;
    const header = new Message(bytesAt(at + 4, start));
    at = start + Math.max(0, header.number(BLOB_HEADER.size) ?? Infinity);
    if (at > size) throw new Error("it ends inside a block");
    if (at - start > MOST_BYTES.block) throw new Error("a block is too long");
    const [type] = textsOf(header, BLOB_HEADER.type);
    if (type === "OSMData") index.blobs.push({ start, end: at });
    if (type !== "OSMHeader") continue;
    const block = unpackBlock(bytesAt(start, at));
    checkFeatures(block);
    index.isSorted = index.blobs.length === 0 && textsOf(block, HEADER.optional).includes("Sort.Type_then_ID");
  }
  return index;
}

/** The number of the first block that may hold ways. Those before it hold nodes alone. */
export const firstOfWays = ({ blobs, isSorted }: BlobIndex, hasNodes: (blob: Blob) => boolean): number =>
  isSorted ? Math.max(0, countWhile(blobs, hasNodes) - 1) : 0;
