import { Gunzip, unzipSync } from "fflate";
import { CornerfitError } from "../errors.js";
import { checkUnpackedSize } from "./limits.js";

/** Deflate packs 1,032 to 1 at best, so one piece unpacks to 17 MB at most. */
const PIECE_BYTES = 1 << 14;
/** What is held before the whole size is known. A larger file is counted first and then unpacked again. */
const HELD_BYTES = 1 << 25;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Where each member of a gzip file ends, in the file and in what it unpacks to. */
type MemberEnds = { packed: number; unpacked: number }[];

function inflate(bytes: Uint8Array, take: (chunk: Uint8Array, offset: number) => void): MemberEnds {
  const ends: MemberEnds = [];
  let unpacked = 0;
  const stream = new Gunzip((chunk) => {
    checkUnpackedSize(unpacked + chunk.length);
    take(chunk, unpacked);
    unpacked += chunk.length;
  });
  stream.onmember = (packed) => ends.push({ packed, unpacked });
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    stream.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
  }
  return [...ends, { packed: bytes.length, unpacked }];
}

function gunzip(bytes: Uint8Array): Uint8Array {
  const held: [Uint8Array, number][] = [];
  const ends = inflate(bytes, (chunk, offset) => offset <= HELD_BYTES && held.push([chunk, offset]));
  const whole = new Uint8Array(ends[ends.length - 1].unpacked);
  if (whole.length > HELD_BYTES) inflate(bytes, (chunk, offset) => whole.set(chunk, offset));
  else for (const [chunk, offset] of held) whole.set(chunk, offset);

  // fflate does not look at checksums, and a flipped bit can still unpack to digits.
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  ends.forEach(({ packed, unpacked }, i) => {
    const member = whole.subarray(ends[i - 1]?.unpacked ?? 0, unpacked);
    if (view.getUint32(packed - 8, true) !== crc32(member)) throw new Error("wrong checksum");
  });
  return whole;
}

/** A KMZ is a zip archive whose first KML file is the document. */
function unzipKml(bytes: Uint8Array): Uint8Array {
  let found = false;
  const [document] = Object.values(
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (found || !/\.kml$/i.test(name)) return false;
        checkUnpackedSize(originalSize);
        found = true;
        return true;
      },
    }),
  );
  if (document) return document;
  throw new CornerfitError("invalid-file", "This is a zip archive or a workbook; unpack it, or save the sheet as CSV.");
}

/** The content of a gzip or KMZ file. */
export function unpack(bytes: Uint8Array): Uint8Array {
  try {
    return bytes[0] === 0x1f ? gunzip(bytes) : unzipKml(bytes);
  } catch (cause) {
    if (cause instanceof CornerfitError) throw cause;
    const message = `The compressed file is cut off or damaged (${(cause as Error).message}).`;
    throw new CornerfitError("invalid-file", message, { cause });
  }
}
