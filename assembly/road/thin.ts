import { at, indexAt, put } from "../columns";

function putIndex(indices: usize, index: i32, value: i32): void {
  store<i32>(indices + ((index as usize) << 2), value);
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
    for (let members: f64 = 2; i < count; members++, i++) {
      const dx = at(x, i) - meanX;
      const dy = at(y, i) - meanY;
      if (dx * dx + dy * dy > radius * radius) break;
      meanX += dx / members;
      meanY += dy / members;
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
    put(out, group, at(column, first) + sum / f64(end - first));
  }
}
