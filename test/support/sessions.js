// A car that brakes, corners and accelerates round invented courses, and loggers that record it. Its true times are known.
import { seededRandom, syntheticRoad } from "../../bench/synthetic.js";
import { left, right, straight } from "./roads.js";

const STEP = 0.25;
const [ACCELERATION, BRAKING] = [4, 8];

const HALF = [straight(300), left(45, 90), straight(60), left(20, 150), straight(40), right(25, 60), straight(30)];
/** It begins at the origin, heading east, and ends there. */
export const CIRCUIT = [...HALF, ...HALF];
export const HILL = [
  ...[straight(120), left(30, 80), straight(90), right(15, 160), straight(80), left(18, 150), straight(140)],
  ...[right(60, 70), straight(200)],
];

export const lengthOf = (pieces) =>
  pieces.reduce(
    (sum, { length, radius, degrees }) => sum + (length ?? (radius * Math.abs(degrees) * Math.PI) / 180),
    0,
  );
export const repeated = (pieces, times) => Array.from({ length: times }, () => pieces).flat();

/**
 * Drives pieces of road as fast as `grip(metres)`, the lateral m/s², and `limit(metres)` allow. `stops` are the metres and
 * seconds of each wait, and `aside(metres)` moves the car to its left.
 */
export function driven(pieces, { grip = () => 10, limit = () => 45, stops = [], aside = () => 0 } = {}) {
  const road = syntheticRoad(pieces, { spacing: STEP });
  const count = road.x.length;
  const ends = pieces.map((_, i) => lengthOf(pieces.slice(0, i + 1)));
  const speed = new Float64Array(count);
  for (let i = 0, piece = 0; i < count; i++) {
    while (piece < pieces.length - 1 && ends[piece] < i * STEP) piece++;
    speed[i] = Math.min(limit(i * STEP), Math.sqrt(grip(i * STEP) * (pieces[piece].radius ?? Infinity)));
  }
  const waits = new Map(stops.map(([metres, seconds]) => [Math.round(metres / STEP), seconds]));
  for (const i of waits.keys()) speed[i] = 0;
  for (let i = 1; i < count; i++) speed[i] = Math.min(speed[i], Math.sqrt(speed[i - 1] ** 2 + 2 * ACCELERATION * STEP));
  for (let i = count - 2; i >= 0; i--) speed[i] = Math.min(speed[i], Math.sqrt(speed[i + 1] ** 2 + 2 * BRAKING * STEP));
  const leaves = new Float64Array(count).fill(waits.get(0) ?? 0);
  for (let i = 1; i < count; i++)
    leaves[i] = leaves[i - 1] + (2 * STEP) / (speed[i - 1] + speed[i]) + (waits.get(i) ?? 0);

  const placeAt = (metres, left = aside(metres)) => {
    const i = Math.min(count - 2, Math.floor(metres / STEP));
    const [dx, dy] = [road.x[i + 1] - road.x[i], road.y[i + 1] - road.y[i]];
    const share = metres / STEP - i;
    return { x: road.x[i] + share * dx - (left * dy) / STEP, y: road.y[i] + share * dy + (left * dx) / STEP };
  };
  return {
    seconds: leaves[count - 1],
    placeAt,
    /** When the car leaves a place. */
    timeAt(metres) {
      const i = Math.min(count - 2, Math.floor(metres / STEP));
      return leaves[i] + (metres === i * STEP ? 0 : (metres - i * STEP) / ((speed[i] + speed[i + 1]) / 2));
    },
    /** Where the speed last began to fall before a place. */
    brakesBefore(metres) {
      let i = Math.round(metres / STEP);
      while (speed[i - 1] <= speed[i]) i--;
      while (speed[i - 1] > speed[i]) i--;
      return i * STEP;
    },
    /** A logger's rows `{x, y, time, speed, metres}`, with that many metres of scatter. */
    rows({ rate = 10, noise = 0.02, seed = 1 } = {}) {
      const random = seededRandom(seed);
      const rows = [];
      for (let n = 0, i = 0; n / rate < leaves[count - 1]; n++) {
        const time = n / rate;
        while (leaves[i + 1] <= time) i++;
        const change = (speed[i + 1] ** 2 - speed[i] ** 2) / (2 * STEP);
        const since = Math.min(Math.max(0, time - leaves[i]), (2 * STEP) / (speed[i] + speed[i + 1]));
        const metres = i * STEP + speed[i] * since + (change * since ** 2) / 2;
        const { x, y } = placeAt(metres);
        const now = Math.max(0, Number((speed[i] + change * since).toFixed(2)));
        rows.push({ x: x + noise * random.normal(), y: y + noise * random.normal(), time, speed: now, metres });
      }
      return rows;
    },
  };
}

export const LAP = lengthOf(CIRCUIT);
/** Metres round the circuit of its timing line. */
export const LINE = 150;

/** So many whole laps, each with its own grip, after half an out lap and before half an in lap. */
export function session(laps, seed, options = {}) {
  const random = seededRandom(seed);
  const grips = Array.from({ length: 6 * (laps + 3) }, () => 9.5 + random.normal());
  const car = driven(repeated(CIRCUIT, laps + 2), {
    grip: (metres) => grips[Math.floor((4 * metres) / LAP)],
    ...options,
  });
  const crossings = Array.from({ length: laps + 1 }, (_, i) => car.timeAt(LINE + (i + 1) * LAP));
  const isKept = ({ metres }) => metres > LINE + LAP / 2 && metres < LINE + (laps + 1.5) * LAP;
  return {
    car,
    crossings,
    times: crossings.slice(1).map((time, i) => time - crossings[i]),
    rows: (logger) => car.rows({ seed, ...logger }).filter(isKept),
  };
}

export const gateAt = (place) => [place, place];

/** The rows as a line, with only the columns named besides x, y and time. */
export const logOf = (rows, ...names) =>
  Object.fromEntries(["x", "y", "time", ...names].map((name) => [name, rows.map((row) => row[name])]));

export function csvOfLog(rows, ...names) {
  const columns = ["x", "y", "time", ...names];
  return [columns, ...rows.map((row) => columns.map((name) => Number(row[name].toFixed(3))))].join("\n");
}
