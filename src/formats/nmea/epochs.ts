// NMEA 0183. The parsers on npm read a blank course as north or drop a time's milliseconds, so the few sentences that
// tell of a fix are read here.
import { METRES_PER_HDOP, MISSING } from "../recording.js";
import { parseClockDigits, parseDecimal } from "../values.js";

/** All that the sentences of one moment say, with NaN for what none does. */
export interface Epoch extends Record<"lat" | "lon" | "z" | "accuracy" | "speed" | "course", number> {
  /** Seconds since midnight, and the Unix time of that. */
  clock: number;
  midnight: number;
  /** One of them says that the receiver has no fix, or only reckons its place from the last. */
  isVoid: boolean;
  /** How many of them have room for a position. */
  sentences: number;
}

interface Layout {
  time: number;
  lat?: number;
  isVoid?(cells: readonly string[]): boolean;
}

/** A mode has a letter for each satellite system: N is no fix, and E an estimate. */
const isVoidMode = (mode = ""): boolean => /^[NE]+$/.test(mode);

const LAYOUTS: Record<string, Layout> = {
  RMC: { time: 1, lat: 3, isVoid: (cells) => cells[2] === "V" || isVoidMode(cells[12]) },
  GGA: { time: 1, lat: 2, isVoid: (cells) => /^0?[06]$/.test(cells[6] ?? "") },
  GNS: { time: 1, lat: 2, isVoid: (cells) => isVoidMode(cells[6]) },
  GLL: { time: 5, lat: 1, isVoid: (cells) => cells[6] === "V" || isVoidMode(cells[7]) },
  ZDA: { time: 1 },
};

/** From degrees and minutes run together, as in 4807.038. */
function degreesOf(cell = "", hemisphere = "", most: number): number {
  const digits = parseDecimal(cell);
  const degrees = Math.floor(digits / 100) + (digits % 100) / 60;
  if (!(degrees <= most && /^[NSEW]$/.test(hemisphere))) return MISSING;
  return hemisphere === "S" || hemisphere === "W" ? -degrees : degrees;
}

function midnightOf(date = ""): number {
  const [day, month, year] = /^(\d\d)(\d\d)(\d\d|\d{4})$/.exec(date)?.slice(1).map(Number) ?? [];
  return day ? Date.UTC(year + (year < 80 ? 2000 : year < 100 ? 1900 : 0), month - 1, day) / 1000 : MISSING;
}

const blankEpoch = (clock: number): Epoch => ({
  ...{ lat: MISSING, lon: MISSING, z: MISSING, accuracy: MISSING, speed: MISSING, course: MISSING },
  ...{ clock, midnight: MISSING, isVoid: false, sentences: 0 },
});

/** Adds what a sentence says besides its position. RMC's motion stands before that of VTG, which has no time. */
function addDetails(epoch: Epoch, type: string, cells: readonly string[]): void {
  // Another cell follows each of these numbers, unless the log was cut off in it.
  const number = (index: number): number => (index + 1 < cells.length ? parseDecimal(cells[index]) : MISSING);
  const either = (first: number, second: number): number => (Number.isNaN(first) ? second : first);
  if (type === "GGA" || type === "GNS") {
    epoch.z = either(number(9), epoch.z);
    epoch.accuracy = METRES_PER_HDOP * number(8) || epoch.accuracy;
  } else if (type === "RMC") {
    [epoch.speed, epoch.course] = [either(number(7), epoch.speed), either(number(8), epoch.course)];
    epoch.midnight = either(epoch.midnight, midnightOf(cells[9]));
  } else if (type === "VTG" && cells[2] === "T") {
    [epoch.speed, epoch.course] = [either(epoch.speed, number(5)), either(epoch.course, number(1))];
  } else if (type === "ZDA" && cells.length > 5) epoch.midnight = midnightOf(cells.slice(2, 5).join(""));
}

/** Gathers sentences into epochs. With `vtgLeads`, a VTG goes with the sentence after it, and else with the one before. */
export function* epochsOf(sentences: Iterable<string>, vtgLeads: boolean): Generator<Epoch> {
  let epoch: Epoch | undefined;
  let leading: string[] | undefined;
  const seen = new Set<string>();
  for (const sentence of sentences) {
    const cells = sentence.split(",");
    const type = cells[0].slice(2);
    if (type === "VTG") {
      if (vtgLeads) leading = cells;
      else if (epoch) addDetails(epoch, type, cells);
      continue;
    }
    const { time, lat: at, isVoid } = LAYOUTS[type];
    const clock = parseClockDigits(cells[time] ?? "", MISSING);
    const [lat, lon] = at
      ? [degreesOf(cells[at], cells[at + 1], 90), degreesOf(cells[at + 2], cells[at + 3], 180)]
      : [];
    const isPlaced = !Number.isNaN(Number(lat) + Number(lon));
    // An old GLL has no time. Some fast receivers give only whole seconds, so a sentence that comes again is the next fix.
    if (!epoch || seen.has(cells[0]) || !(clock === epoch.clock || (Number.isNaN(clock) && isPlaced))) {
      if (epoch) yield epoch;
      epoch = blankEpoch(clock);
      seen.clear();
    }
    seen.add(cells[0]);
    if (at) epoch.sentences++;
    if (isPlaced && Number.isNaN(epoch.lat)) Object.assign(epoch, { lat, lon });
    epoch.isVoid ||= isVoid?.(cells) ?? false;
    addDetails(epoch, type, cells);
    if (leading) addDetails(epoch, "VTG", leading);
    leading = undefined;
  }
  if (epoch) yield epoch;
}
