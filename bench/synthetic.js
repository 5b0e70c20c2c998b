// Seeded corners and roads with known geometry, for benchmarks, tests and the example stage.

/** A repeatable source of random numbers: a 32-bit counter, scrambled. */
export function seededRandom(seed) {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  const next = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  return {
    between: (low, high) => low + (high - low) * next(),
    normal: () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next()),
  };
}

/** `count` evenly spaced points of an arc; positive degrees turn left. */
export function arcPoints({ radius, degrees, count, center = [0, 0], startDegrees = 0 }) {
  return Array.from({ length: count }, (_, i) => {
    const angle = ((startDegrees + (degrees * i) / (count - 1)) * Math.PI) / 180;
    return { x: center[0] + radius * Math.cos(angle), y: center[1] + radius * Math.sin(angle) };
  });
}

/** A corner as driven: either way, up to 300°, climbing, with a radius that drifts and a little noise. */
export function randomCorner(random, count, offset = 0) {
  const radius = Math.exp(random.between(Math.log(6), Math.log(200)));
  const turn = (random.between(15, 300) * Math.PI * Math.sign(random.between(-1, 1))) / 180 / (count - 1);
  const [drift, slope] = [random.between(-0.8, 0.8), random.between(-0.1, 0.1)];
  const step = radius * Math.abs(turn);
  let heading = random.between(0, 2 * Math.PI);
  let [x, y] = [offset + random.between(-500, 500), offset + random.between(-500, 500)];
  return Array.from({ length: count }, (_, i) => {
    heading += turn * (1 + drift * (i / (count - 1) - 0.5));
    x += step * Math.cos(heading);
    y += step * Math.sin(heading);
    return { x: x + 0.02 * random.normal(), y: y + 0.02 * random.normal(), z: 100 + slope * step * i };
  });
}

/**
 * A driveline from a list of pieces, starting eastward from the origin. A piece is `{length}` or `{radius, degrees}`,
 * positive degrees turning left; it may add a `slope`, and a `hump` of that many metres at its middle.
 */
export function syntheticRoad(pieces, { spacing = 2, noise = 0, seed = 1 } = {}) {
  const random = seededRandom(seed);
  const line = { x: [], y: [], z: [] };
  let [x, y, z, heading, next] = [0, 0, 0, 0, 0];
  for (const { radius, degrees = 0, slope = 0, hump = 0, ...piece } of pieces) {
    const turn = (degrees * Math.PI) / 180;
    const length = piece.length ?? radius * Math.abs(turn);
    const pointAt = (distance) => {
      const halfTurn = (turn * distance) / length / 2;
      const chord = halfTurn === 0 ? distance : (distance * Math.sin(halfTurn)) / halfTurn;
      const rise = slope * distance + hump * Math.sin((Math.PI * distance) / length) ** 2;
      return [x + chord * Math.cos(heading + halfTurn), y + chord * Math.sin(heading + halfTurn), z + rise];
    };
    for (; next <= length; next += spacing) {
      const point = pointAt(next);
      line.x.push(point[0] + noise * random.normal());
      line.y.push(point[1] + noise * random.normal());
      line.z.push(point[2]);
    }
    next -= length;
    [x, y, z] = pointAt(length);
    heading += turn;
  }
  return line;
}

/** The points, each moved by normal noise of standard deviation `sigma` in x and in y. */
export function withNoise(points, sigma, random) {
  return points.map(({ x, y }) => ({ x: x + sigma * random.normal(), y: y + sigma * random.normal() }));
}

/** An arc of 60° to 300° with a radius of 6 to 200 m and noise of 0.5% of that. */
export function randomArc(random, count, offset = 0) {
  const radius = Math.exp(random.between(Math.log(6), Math.log(200)));
  const degrees = random.between(60, 300) * Math.sign(random.between(-1, 1));
  const center = [offset + random.between(-500, 500), offset + random.between(-500, 500)];
  const points = arcPoints({ radius, degrees, count, center, startDegrees: random.between(0, 360) });
  return withNoise(points, 0.005 * radius, random);
}

/** Pieces for `syntheticRoad`: straights, some with a hump, between corners that go either way but make no loops. */
export function randomStage(random, corners) {
  let heading = 0;
  return Array.from({ length: corners }).flatMap(() => {
    const degrees = random.between(20, 90) * (heading > random.between(-40, 40) ? -1 : 1);
    heading += degrees;
    return [
      { length: random.between(50, 120), hump: Math.max(0, random.between(-4, 1.5)) },
      { radius: Math.exp(random.between(Math.log(12), Math.log(120))), degrees },
    ];
  });
}
