// fitCircles in plain JavaScript, for the least-squares methods: the benchmark's baseline and the tests' oracle.
// It is tuned as the kernel is: typed arrays, one pass for the moments, nothing allocated per fit. It has none of the
// kernel's care for lines, weights or bad input, which could only slow it. The kernel's blocks of fits, solved side by
// side, make JavaScript slower by a few percent, so it goes without them.

/** How each algebraic fit's squared radius depends on the root η; see assembly/fit/algebraic.ts. */
const SHIFTS = { kasa: 0, taubin: 0, geometric: 0, pratt: -2, hyper: 2 };
const MOST_STEPS = 60;

/** The circle being fitted: its centre, its radius, and the points' RMSE. */
const circle = new Float64Array(4);

function fitAlgebraic(x, y, first, end, shift, hasRoot) {
  const x0 = x[first];
  const y0 = y[first];
  let sx = 0;
  let sy = 0;
  let sxx = 0;
  let sxy = 0;
  let syy = 0;
  let sxz = 0;
  let syz = 0;
  let szz = 0;
  for (let i = first + 1; i < end; i++) {
    const dx = x[i] - x0;
    const dy = y[i] - y0;
    const dxx = dx * dx;
    const dyy = dy * dy;
    const z = dxx + dyy;
    sx += dx;
    sy += dy;
    sxx += dxx;
    syy += dyy;
    sxy += dx * dy;
    sxz += dx * z;
    syz += dy * z;
    szz += z * z;
  }
  const share = 1 / (end - first);
  const mx = sx * share;
  const my = sy * share;
  const mz = (sxx + syy) * share;
  const xx = sxx * share - mx * mx;
  const xy = sxy * share - mx * my;
  const yy = syy * share - my * my;
  const rawXz = sxz * share - mx * mz;
  const rawYz = syz * share - my * mz;
  const xz = rawXz - 2 * (mx * xx + my * xy);
  const yz = rawYz - 2 * (mx * xy + my * yy);
  const zz = szz * share - mz * mz - 2 * (mx * (rawXz + xz) + my * (rawYz + yz));
  const variance = xx + yy;
  const area = xx * yy - xy * xy;

  let root = 0;
  if (hasRoot) {
    const q = shift * shift;
    const mixed = xz * (xz * yy - yz * xy) + yz * (yz * xx - xz * xy);
    const skew = xz * xz + yz * yz;
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const falling = 4 * variance + q * root;
      const corner = zz - falling * root;
      const minor = area - root * (variance - root);
      const descent = (falling + q * root) * minor + corner * (variance - 2 * root) - skew;
      const step = (corner * minor - mixed + skew * root) / descent;
      if (!(step > 0)) break;
      root += step;
      if (step * variance * variance < 1e-8 * descent) break;
    }
  }
  const half = 0.5 / ((xx - root) * (yy - root) - xy * xy);
  const cx = (xz * (yy - root) - yz * xy) * half;
  const cy = (yz * (xx - root) - xz * xy) * half;
  circle[0] = x0 + (mx + cx);
  circle[1] = y0 + (my + cy);
  circle[2] = Math.sqrt(cx * cx + cy * cy + variance - shift * root);
}

function measure(x, y, first, end) {
  const cx = circle[0];
  const cy = circle[1];
  const radius = circle[2];
  let squares = 0;
  for (let i = first; i < end; i++) {
    const dx = x[i] - cx;
    const dy = y[i] - cy;
    const residual = Math.sqrt(dx * dx + dy * dy) - radius;
    squares += residual * residual;
  }
  circle[3] = Math.sqrt(squares / (end - first));
}

/** Undamped Newton steps on the centre; the best radius for a centre is the points' mean distance from it. */
function refine(x, y, first, end) {
  const share = 1 / (end - first);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const cx = circle[0];
    const cy = circle[1];
    const radius = circle[2];
    let su = 0;
    let sv = 0;
    let sd = 0;
    let sdd = 0;
    let sdu = 0;
    let sdv = 0;
    let sk = 0;
    let skuu = 0;
    let skuv = 0;
    for (let i = first; i < end; i++) {
      const dx = x[i] - cx;
      const dy = y[i] - cy;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const inverse = 1 / distance;
      const u = dx * inverse;
      const v = dy * inverse;
      const d = distance - radius;
      const ku = u * inverse;
      su += u;
      sv += v;
      sd += d;
      sdd += d * d;
      sdu += d * u;
      sdv += d * v;
      sk += inverse;
      skuu += ku * u;
      skuv += ku * v;
    }
    const a = radius * skuu - su * su * share + (end - first - radius * sk);
    const b = radius * skuv - su * sv * share;
    const c = end - first - radius * skuu - sv * sv * share;
    const gx = sdu - sd * su * share;
    const gy = sdv - sd * sv * share;
    const stepX = (c * gx - b * gy) / (a * c - b * b);
    const stepY = (a * gy - b * gx) / (a * c - b * b);
    circle[0] = cx + stepX;
    circle[1] = cy + stepY;
    circle[2] = radius + (sd - su * stepX - sv * stepY) * share;
    if (stepX * stepX + stepY * stepY > 1e-13 * radius * radius) continue;
    circle[3] = Math.sqrt(Math.max(0, sdd - sd * sd * share - gx * stepX - gy * stepY) * share);
    return 0;
  }
  return 4;
}

export const TWIN_METHODS = Object.keys(SHIFTS);

function allocate(count) {
  const [centerX, centerY, radius, rmse] = Array.from({ length: 4 }, () => new Float64Array(count));
  return { centerX, centerY, radius, rmse, status: new Uint8Array(count) };
}

/** Given `columns`, it fills just those, as `fitCirclesInto` does. */
export function fitCirclesTwin({ x, y, offsets }, method, columns = allocate(offsets.length - 1)) {
  const count = offsets.length - 1;
  const { centerX, centerY, radius, rmse, status } = columns;
  const shift = SHIFTS[method];
  const hasRoot = method !== "kasa";
  const isGeometric = method === "geometric";
  for (let item = 0; item < count; item++) {
    const first = offsets[item] | 0;
    const end = offsets[item + 1] | 0;
    fitAlgebraic(x, y, first, end, shift, hasRoot);
    const outcome = isGeometric ? refine(x, y, first, end) : 0;
    if (rmse && !isGeometric) measure(x, y, first, end);
    if (status) status[item] = outcome;
    if (centerX) centerX[item] = circle[0];
    if (centerY) centerY[item] = circle[1];
    if (radius) radius[item] = circle[2];
    if (rmse) rmse[item] = circle[3];
  }
  return columns;
}
