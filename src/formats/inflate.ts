// Deflated data in its three wrappers. fflate checks no checksum when it unpacks, so each is compared here with the one
// that fflate gives the content when it packs.
import { Gunzip, Unzip, UnzipInflate, Unzlib, unzipSync, ZipPassThrough, zlibSync } from "fflate";
import { checkUnpackedSize } from "./limits.js";

/** So many packed bytes unpack to 17 MB at most, so a bomb is stopped near the limit. */
const STEP_BYTES = 1 << 14;
const ZIP_ENTRY = { signature: 0x02014b50, checksumAt: 16 };

const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, byteLength);

function checkSum(isRight: boolean): void {
  if (!isRight) throw new Error("its checksum is wrong");
}

function crcOf(content: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => {};
  entry.push(content, true);
  return entry.crc >>> 0;
}

/** Gathers what a stream makes of some bytes, within the limit. */
class Content {
  size = 0;
  #isWhole = false;
  readonly #pieces: Uint8Array[] = [];

  readonly add = (piece: Uint8Array, isLast: boolean): void => {
    this.#isWhole = isLast;
    this.size += piece.length;
    checkUnpackedSize(this.size);
    this.#pieces.push(piece);
  };

  of(packed: Uint8Array, stream: { push(bytes: Uint8Array, isLast: boolean): void }): Uint8Array {
    for (let at = 0; at < packed.length && !this.#isWhole; at += STEP_BYTES) {
      stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    }
    const whole = new Uint8Array(this.size);
    for (let i = 0, at = 0; i < this.#pieces.length; at += this.#pieces[i++].length) whole.set(this.#pieces[i], at);
    return whole;
  }
}

/** A gzip file is a run of members, each of which ends in its checksum and its size. */
export function gunzip(packed: Uint8Array): Uint8Array {
  const content = new Content();
  const stream = new Gunzip(content.add);
  const ends: { packed: number; unpacked: number }[] = [];
  stream.onmember = (offset) => ends.push({ packed: offset, unpacked: content.size });
  const whole = content.of(packed, stream);
  ends.push({ packed: packed.length, unpacked: whole.length });
  for (const [i, end] of ends.entries()) {
    const member = whole.subarray(ends[i - 1]?.unpacked, end.unpacked);
    checkSum(viewOf(packed).getUint32(end.packed - 8, true) === crcOf(member));
  }
  return whole;
}

export function unzlib(packed: Uint8Array): Uint8Array {
  const content = new Content();
  const whole = content.of(packed, new Unzlib(content.add));
  checkSum(String(zlibSync(whole, { level: 0 }).subarray(-4)) === String([...packed.subarray(-4)]));
  return whole;
}

export function zipNames(archive: Uint8Array): string[] {
  const names: string[] = [];
  unzipSync(archive, { filter: ({ name }) => names.push(name) < 0 });
  return names;
}

/** An entry is streamed, as the size that it states may be false. */
export function unzipEntry(archive: Uint8Array, name: string): Uint8Array {
  const content = new Content();
  const stream = new Unzip((entry) => {
    if (entry.name !== name) return;
    entry.ondata = (error, piece, isLast) => {
      if (error) throw error;
      content.add(piece, isLast);
    };
    entry.start();
  });
  stream.register(UnzipInflate);
  const whole = content.of(archive, stream);
  // fflate does not tell an entry's checksum, so the directory at the end is searched for it.
  const [view, crc] = [viewOf(archive), crcOf(whole)];
  let at = archive.length - ZIP_ENTRY.checksumAt - 4;
  while (
    at >= 0 &&
    (view.getUint32(at, true) !== ZIP_ENTRY.signature || view.getUint32(at + ZIP_ENTRY.checksumAt, true) !== crc)
  )
    at--;
  checkSum(at >= 0);
  return whole;
}
