import { at, indexAt, put } from "../columns";

function putIndex(indices: usize, index: i32, value: i32): void {
  store<i32>(indices + ((index as usize) << 2), value);
}

function squaredDistance(x: usize, y: usize, i: i32, toX: f64, toY: f64): f64 {
  return (at(x, i) - toX) * (at(x, i) - toX) + (at(y, i) - toY) * (at(y, i) - toY);
}

/** A point just outside still belongs if the next is nearer again: alone, it would be the noisiest point of all. */
function belongs(x: usize, y: usize, i: i32, count: i32, meanX: f64, meanY: f64, radius: f64): bool {
  const squared = squaredDistance(x, y, i, meanX, meanY);
  if (squared <= radius * radius) return true;
  return squared <= 9 * radius * radius && i + 1 < count && squaredDistance(x, y, i + 1, meanX, meanY) < squared;
}

/**
 * Gathers consecutive points into groups, each point lying within `radius` of the mean of those before it.
 * Group g owns points `offsets[g]` to `offsets[g + 1] - 1`. Returns the number of groups.
 */
export function groupNearby(x: usize, y: usize, count: i32, radius: f64, offsets: usize): i32 {
  let groups = 0;
  for (let i = 0; i < count; ) {
    putIndex(offsets, groups++, i);
    let meanX = at(x, i);
    let meanY = at(y, i);
    i++;
    for (let members: f64 = 2; i < count && belongs(x, y, i, count, meanX, meanY, radius); members++, i++) {
      meanX += (at(x, i) - meanX) / members;
      meanY += (at(y, i) - meanY) / members;
    }
  }
  putIndex(offsets, groups, count);
  return groups;
}

export function groupMeans(column: usize, offsets: usize, groups: i32, out: usize): void {
  for (let group = 0; group < groups; group++) {
    const first = indexAt(offsets, group);
    const end = indexAt(offsets, group + 1);
    let sum: f64 = 0;
    for (let i = first + 1; i < end; i++) sum += at(column, i) - at(column, first);
    put(out, group, end - first > 1 ? at(column, first) + sum / f64(end - first) : at(column, first));
  }
}
