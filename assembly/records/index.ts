// Reads a run of records that differ only in their fields: a table's rows, a GPX file's points, a recce's lines.
import { indexAt, skip } from "../columns";
import { readNumber } from "./decimal";
import { Field, Step } from "./layout";
import { readStamp } from "./stamp";

export { heapBase } from "../heap";

const QUOTE: u8 = 0x22;
const CARRIAGE_RETURN: u8 = 0x0d;

let stop: usize = 0;

function isSame(first: usize, second: usize, count: i32): bool {
  for (let done = 0; done < count; done += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(first + done), v128.load(second + done)));
    if (differing !== 0) return done + ctz(differing) >= count;
  }
  return true;
}

/** The next `mark`, line end or zero. Any control code before those counts too, and then ends the run. */
function nextMark(from: usize, mark: u8): usize {
  let found = 0;
  for (from -= 16; found === 0; ) {
    from += 16;
    const bytes = v128.load(from);
    found = i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(mark)), i8x16.le_u(bytes, i8x16.splat(CARRIAGE_RETURN))));
  }
  return from + ctz(found);
}

/** Where the cell at `from` ends, or 0 if its quotes do not close on this line. */
function cellEnd(from: usize, delimiter: u8): usize {
  if (load<u8>(from) !== QUOTE) return nextMark(from, delimiter);
  while (load<u8>(from) === QUOTE) {
    from = nextMark(from + 1, QUOTE);
    if (load<u8>(from++) !== QUOTE) return 0;
  }
  return from;
}

/** Whether a cell differs from the one that its step met last. */
function isNewName(step: usize, from: usize, count: i32): bool {
  if (count === indexAt(step, Step.AboveCount) && isSame(from, indexAt(step, Step.Above), count)) return false;
  store<i32>(step + 4 * Step.Above, from);
  store<i32>(step + 4 * Step.AboveCount, count);
  return true;
}

/** Returns where the record at `from` ends, or 0 if it is not like the pattern. */
function readRecord(from: usize, offset: usize, steps: usize, row: i32): usize {
  for (let step = steps; from !== 0; step += 4 * Step.Count) {
    const count = indexAt(step, Step.ByteCount);
    if (!inline.always(isSame(from, indexAt(step, Step.Bytes), count))) return 0;
    from += count;
    const field = indexAt(step, Step.Field);
    if (field === Field.None) break;
    const mark = indexAt(step, Step.Mark);
    const out = skip(indexAt(step, Step.Column), row);
    let end: usize;
    if (field === Field.Number) end = inline.always(readNumber(from, mark, out));
    else if (field === Field.Stamp) end = readStamp(from, out);
    else end = cellEnd(from, mark as u8);
    if (end === 0 && indexAt(step, Step.MayBeEmpty)) store<f64>(out, NaN);
    else {
      if (end !== 0 && field === Field.Name)
        store<f64>(out, isNewName(step, from, i32(end - from)) ? f64(offset) : NaN);
      from = end;
    }
  }
  return from;
}

/** Reads records from `bytes` up to the first that is not like the pattern in `steps`, and returns their count. */
export function readRecords(bytes: usize, steps: usize): i32 {
  let rows = 0;
  stop = bytes;
  for (let end = readRecord(stop, 0, steps, 0); end !== 0; end = readRecord(stop, stop - bytes, steps, ++rows))
    stop = end;
  return rows;
}

/** Where the last run ended. */
export function runEnd(): usize {
  return stop;
}

export function countByte(bytes: usize, count: usize, byte: u8): i32 {
  let found = 0;
  for (let done: usize = 0; done < count; done += 16)
    found += popcnt(i8x16.bitmask(i8x16.eq(v128.load(bytes + done), i8x16.splat(byte))));
  return found;
}
