// measureCorners in plain JavaScript, with default options: the benchmark's baseline and the tests' oracle.
// It is tuned as far as it honestly goes: typed arrays, nothing allocated per corner, atan2 for chosen circles only,
// and a block of corners through each phase together, as in the kernel. A further phase for the splits gains nothing here.

const STRAIGHT_SINE = 0.001;
const FIT_THRESHOLD = 0.009;
const VALUES = [100, 89, 78, 68, 57, 47, 36, 26, 15, 5];
const BORDERS = [14, 22, 28, 35, 65, 116, 190, 260, 441, Infinity];
const FIRST_NUMBERED = 3;
const WIDEST = 442;
/** The value for each whole diameter, without the hairpins and with them. */
const GRADES = Float64Array.from({ length: 2 * WIDEST + 2 }, (_, cell) => {
  const index = BORDERS.findIndex((border) => cell >> 1 <= border);
  return VALUES[cell % 2 ? index : Math.max(index, FIRST_NUMBERED)];
});

// A circle on trial is a record in `arcs`; its centre is relative to its first point.
const [HALF, CENTER_X, CENTER_Y, RADIUS, RMSE, QUALITY, CROSS, DOT, RECORD] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const BLOCK = 32;
const [FRONT, BACK] = [BLOCK * RECORD, (BLOCK + 1) * RECORD];
const arcs = new Float64Array((BLOCK + 2) * RECORD);
const order = new Int32Array(BLOCK);
let along = new Float64Array(0);

export const ARC_FIELDS = [
  ...["centerX", "centerY", "centerZ", "radius", "diameter", "angleDegrees", "arcDistance"],
  ...["straightLineDistance", "pointsLength", "rmse", "fitQuality", "direction", "severity"],
];

function middleOf(base, first, last, margin) {
  const length = along[last - base] - along[first - base];
  const target = along[first - base] + length / 2;
  let i = ((first + last) >> 1) - base;
  while (i < last - margin - base && along[i] < target) i++;
  while (i > first + margin - base && target - along[i - 1] <= Math.abs(along[i] - target) + 1e-9 * length) i--;
  return i + base;
}

function fitArc(x, y, base, first, last, arc) {
  const half = middleOf(base, first, last, 1);
  const x0 = x[first];
  const y0 = y[first];
  const ax = x[half] - x0;
  const ay = y[half] - y0;
  const bx = x[last] - x[half];
  const by = y[last] - y[half];
  const cx = x[last] - x0;
  const cy = y[last] - y0;
  const aa = ax * ax + ay * ay;
  const cc = cx * cx + cy * cy;
  const cross = ax * by - ay * bx;
  const dot = ax * bx + ay * by;
  const isLine = cross * cross < STRAIGHT_SINE * STRAIGHT_SINE * aa * (bx * bx + by * by);
  if ((isLine || cross === 0) && dot <= 0) return false;

  let sum = 0;
  let centerX = Infinity;
  let centerY = Infinity;
  let radius = Infinity;
  if (isLine) {
    for (let i = first + 1; i < last; i++) {
      const offset = (x[i] - x0) * cy - (y[i] - y0) * cx;
      sum += offset * offset;
    }
    sum /= cc;
  } else {
    const scale = 0.5 / cross;
    centerX = (cy * aa - ay * cc) * scale;
    centerY = (ax * cc - cx * aa) * scale;
    radius = Math.sqrt(centerX * centerX + centerY * centerY);
    for (let i = first + 1; i < last; i++) {
      const dx = x[i] - x0 - centerX;
      const dy = y[i] - y0 - centerY;
      const residual = Math.sqrt(dx * dx + dy * dy) - radius;
      sum += residual * residual;
    }
  }
  const rmse = Math.sqrt(sum / (last - first + 1));
  arcs[arc + HALF] = half;
  arcs[arc + CENTER_X] = centerX;
  arcs[arc + CENTER_Y] = centerY;
  arcs[arc + RADIUS] = radius;
  arcs[arc + RMSE] = rmse;
  arcs[arc + QUALITY] = rmse / (isLine ? Math.sqrt(cc) : radius);
  arcs[arc + CROSS] = isLine ? 0 : cross;
  arcs[arc + DOT] = dot;
  return true;
}

function storeArc(x, y, z, base, first, last, arc, out, item) {
  const cross = arcs[arc + CROSS];
  const radius = arcs[arc + RADIUS];
  const angle = cross === 0 ? 0 : 2 * Math.atan2(Math.abs(cross), arcs[arc + DOT]);
  const dx = x[last] - x[first];
  const dy = y[last] - y[first];
  const dz = z ? z[last] - z[first] : 0;
  out.centerX[item] = x[first] + arcs[arc + CENTER_X];
  out.centerY[item] = y[first] + arcs[arc + CENTER_Y];
  out.centerZ[item] = z ? (z[first] + z[arcs[arc + HALF] | 0] + z[last]) / 3 : 0;
  out.radius[item] = radius;
  out.diameter[item] = 2 * radius;
  out.angleDegrees[item] = angle * (180 / Math.PI);
  out.arcDistance[item] = cross === 0 ? Math.sqrt(dx * dx + dy * dy) : angle * radius;
  out.straightLineDistance[item] = Math.sqrt(dx * dx + dy * dy + dz * dz);
  out.pointsLength[item] = along[last - base] - along[first - base];
  out.rmse[item] = arcs[arc + RMSE];
  out.fitQuality[item] = arcs[arc + QUALITY];
  out.direction[item] = cross === 0 ? 0 : cross > 0 ? -1 : 1;
}

function storeNoArc(out, item) {
  out.centerX[item] = out.centerY[item] = out.centerZ[item] = out.radius[item] = out.diameter[item] = Number.NaN;
  out.angleDegrees[item] = out.arcDistance[item] = out.straightLineDistance[item] = Number.NaN;
  out.pointsLength[item] = out.rmse[item] = out.fitQuality[item] = Number.NaN;
  out.direction[item] = out.severity[item] = Number.NaN;
}

function grade(out, other, item) {
  const direction = out.direction[item];
  const turned = out.angleDegrees[item] + (other.direction[item] === direction ? other.angleDegrees[item] : 0);
  const diameter = out.diameter[item];
  out.severity[item] =
    direction === 0 ? -1 : GRADES[2 * (Math.ceil(Math.min(diameter, WIDEST)) | 0) + +(turned >= 162)];
}

function pathLength(x, y, z, base, first, last) {
  const lengths = along;
  lengths[first - base] = 0;
  let total = 0;
  for (let i = first + 1; i <= last; i++) {
    const dx = x[i] - x[i - 1];
    const dy = y[i] - y[i - 1];
    const dz = z ? z[i] - z[i - 1] : 0;
    total += Math.sqrt(dx * dx + dy * dy + dz * dz);
    lengths[i - base] = total;
  }
  return total;
}

function allocate(count) {
  const arc = () => Object.fromEntries(ARC_FIELDS.map((name) => [name, new Float64Array(count)]));
  return { status: new Uint8Array(count), splitIndex: new Int32Array(count), corner1: arc(), corner2: arc() };
}

/** Given an earlier result, it fills that, as `measureCornersInto` does. */
export function measureCornersTwin({ x, y, z, offsets }, columns = allocate(offsets.length - 1)) {
  const count = offsets.length - 1;
  const { status, splitIndex, corner1, corner2 } = columns;
  splitIndex.fill(-1);

  for (let from = 0; from < count; from += BLOCK) {
    const size = Math.min(BLOCK, count - from);
    const base = offsets[from] | 0;
    if (along.length <= offsets[from + size] - base) along = new Float64Array(2 * (offsets[from + size] - base + 1));
    for (let item = from; item < from + size; item++) {
      status[item] = Number.isFinite(pathLength(x, y, z, base, offsets[item] | 0, (offsets[item + 1] - 1) | 0)) ? 0 : 3;
    }
    for (let item = from; item < from + size; item++) {
      const first = offsets[item] | 0;
      const last = (offsets[item + 1] - 1) | 0;
      if (status[item] === 0 && (last - first < 2 || !fitArc(x, y, base, first, last, (item - from) * RECORD)))
        status[item] = 2;
    }
    for (let place = 0, front = 0, back = size - 1; place < size; place++) {
      const isPoor = +(arcs[place * RECORD + QUALITY] > FIT_THRESHOLD);
      order[front] = order[back] = place;
      front += 1 - isPoor;
      back -= isPoor;
    }
    for (let turn = 0; turn < size; turn++) {
      const item = from + order[turn];
      const whole = order[turn] * RECORD;
      const first = offsets[item] | 0;
      const last = (offsets[item + 1] - 1) | 0;
      if (status[item] !== 0) {
        storeNoArc(corner1, item);
        storeNoArc(corner2, item);
        continue;
      }
      const split = arcs[whole + QUALITY] > FIT_THRESHOLD && last - first >= 4 ? middleOf(base, first, last, 2) : -1;
      if (
        split >= 0 &&
        fitArc(x, y, base, first, split, FRONT) &&
        fitArc(x, y, base, split, last, BACK) &&
        (arcs[FRONT + QUALITY] + arcs[BACK + QUALITY]) / 2 < arcs[whole + QUALITY] - 1e-12
      ) {
        splitIndex[item] = split - first;
        storeArc(x, y, z, base, first, split, FRONT, corner1, item);
        storeArc(x, y, z, base, split, last, BACK, corner2, item);
        grade(corner2, corner1, item);
        status[item] = arcs[FRONT + CROSS] === 0 && arcs[BACK + CROSS] === 0 ? 1 : 0;
      } else {
        storeArc(x, y, z, base, first, last, whole, corner1, item);
        storeNoArc(corner2, item);
        status[item] = arcs[whole + CROSS] === 0 ? 1 : 0;
      }
      grade(corner1, corner2, item);
    }
  }
  return columns;
}
