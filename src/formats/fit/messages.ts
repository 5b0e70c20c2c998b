// The container of FIT: a run of messages, each laid out by an earlier definition. Of the readers on npm, fit-file-parser's
// small one and Garmin's own refuse compressed times, and the large one would add 400 kB of field names to a page.
import { invalidFile } from "../../errors.js";

const TIMESTAMP = 253;
/** A message's first byte. With `compressed`, it holds the last five bits of the time. */
const MARKS = { compressed: 0x80, definition: 0x40, developerFields: 0x20 };

interface Definition {
  kind: number;
  isLittleEndian: boolean;
  fields: { start: number; end: number }[];
  size: number;
}

export class Message {
  /** Seconds since 1989-12-31, or NaN. */
  time = Number.NaN;

  constructor(
    readonly definition: Definition,
    private readonly body: Uint8Array,
  ) {}

  bytes(field: number): Uint8Array | undefined {
    const place = this.definition.fields[field];
    return place && this.body.subarray(place.start, place.end);
  }

  /** NaN for a field without a value, which holds the largest number that fits. */
  number(field: number, isSigned = false): number {
    const bytes = this.bytes(field);
    if (!bytes || bytes.length > 4) return Number.NaN;
    const append = (sum: number, byte: number): number => 256 * sum + byte;
    const value = this.definition.isLittleEndian ? bytes.reduceRight(append, 0) : bytes.reduce(append, 0);
    if (isSigned) return value === 2 ** 31 - 1 ? Number.NaN : value | 0;
    return value === 256 ** bytes.length - 1 ? Number.NaN : value;
  }
}

function refuse(fault: string): never {
  const remedy = "gpsbabel -t -i garmin_fit,recoverymode -f log.fit -o gpx -F log.gpx";
  throw invalidFile(`The FIT file ${fault}. This may save its points: ${remedy}`);
}

/** CRC-16/ARC, which is 0 over bytes that end in their own. */
function checksumOf(bytes: Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < bytes.length; i++) {
    sum ^= bytes[i];
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (-(sum & 1) & 0xa001);
  }
  return sum;
}

function readDefinition(take: (size: number) => Uint8Array, hasDeveloperFields: boolean): Definition {
  const [, order, first, second, count] = take(5);
  const isLittleEndian = order === 0;
  const kind = isLittleEndian ? first + 256 * second : 256 * first + second;
  const definition: Definition = { kind, isLittleEndian, fields: [], size: 0 };
  for (let i = 0; i < count; i++) {
    const [field, size] = take(3);
    definition.fields[field] = { start: definition.size, end: definition.size + size };
    definition.size += size;
  }
  for (let left = hasDeveloperFields ? take(1)[0] : 0; left > 0; left--) definition.size += take(3)[1];
  return definition;
}

/** Visits the messages of the file with which `bytes` begin, and returns that file's size. */
export function eachMessage(bytes: Uint8Array, visit: (message: Message) => void): number {
  let at = bytes[0];
  const end = at + new DataView(bytes.buffer, bytes.byteOffset).getUint32(4, true);
  if (end + 2 > bytes.length || end === at) refuse("is cut off");
  if (checksumOf(bytes.subarray(0, end + 2)) !== 0) refuse("fails its checksum");
  const take = (size: number): Uint8Array => {
    at += size;
    return at <= end ? bytes.subarray(at - size, at) : refuse("is damaged");
  };
  const definitions: Definition[] = [];
  let latest = Number.NaN;
  while (at < end) {
    const [mark] = take(1);
    const isCompressed = mark >= MARKS.compressed;
    if (!isCompressed && mark & MARKS.definition) {
      definitions[mark & 15] = readDefinition(take, (mark & MARKS.developerFields) > 0);
      continue;
    }
    const definition = definitions[isCompressed ? (mark >> 5) & 3 : mark & 15] ?? refuse("is damaged");
    const message = new Message(definition, take(definition.size));
    message.time = isCompressed ? latest + ((mark - latest) & 31) : message.number(TIMESTAMP);
    if (!Number.isNaN(message.time)) latest = message.time;
    visit(message);
  }
  return end + 2;
}
