import { at, put } from "../columns";

let counter: u32 = 0;

export function seedRandom(seed: u32): void {
  counter = seed * 0x2c1b3c6d;
}

/** A whole number from 0 to `limit - 1`: a counter, scrambled. */
export function randomBelow(limit: i32): i32 {
  counter += 0x9e3779b9;
  let bits = (counter ^ (counter >>> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
  return i32((u64(bits ^ (bits >>> 16)) * u64(limit)) >>> 32);
}

/** Moves the values under `limit` to the front of a range, without branching on them. Returns where they end. */
function partition(values: usize, from: i32, to: i32, limit: f64): i32 {
  let end = from;
  for (let i = from; i < to; i++) {
    const value = at(values, i);
    put(values, i, at(values, end));
    put(values, end, value);
    end += i32(value < limit);
  }
  return end;
}

/** The value that sorting would put at index `rank`, in linear time. It reorders `values`, which are 0 or more. */
export function valueAtRank(values: usize, count: i32, rank: i32): f64 {
  let from = 0;
  let to = count;
  while (true) {
    const pivot = at(values, from + randomBelow(to - from));
    let end = partition(values, from, to, pivot);
    if (end === from) {
      // The pivot is the least value left: step over all that equal it.
      end = partition(values, from, to, reinterpret<f64>(reinterpret<u64>(pivot) + 1));
      if (rank < end || end === from) return pivot;
    }
    if (rank < end) to = end;
    else from = end;
  }
}
