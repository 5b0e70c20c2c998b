// NMEA 0183. The parsers on npm read a blank course as north or drop a time's milliseconds, so the few sentences that
// tell of a fix are read here.
import { METRES_PER_HDOP, MISSING } from "../recording.js";
import { parseClockDigits, parseDecimal } from "../values.js";

/** All that the sentences of one moment say, with NaN for what none does. */
class Epoch {
  lat = MISSING;
  lon = MISSING;
  z = MISSING;
  accuracy = MISSING;
  speed = MISSING;
  course = MISSING;
  /** As DDMMYY or DDMMYYYY. */
  date = "";
  /** One of them says that the receiver has no fix, or only reckons its place from the last. */
  isVoid = false;
  /** How many of them have room for a position. */
  sentences = 0;
  /** Those of its sentences so far, such as GPGGA. */
  readonly names: string[] = [];

  /** In seconds since midnight. */
  constructor(readonly clock: number) {}
}

interface Layout {
  time: number;
  lat?: number;
  isVoid?(cells: readonly string[]): boolean;
}

/** A mode has a letter for each satellite system: N is no fix, and E an estimate. */
const isVoidMode = (mode = ""): boolean => mode !== "" && mode !== "A" && /^[NE]+$/.test(mode);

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
  if (!(degrees <= most && hemisphere.length === 1 && "NSEW".includes(hemisphere))) return MISSING;
  return hemisphere === "S" || hemisphere === "W" ? -degrees : degrees;
}

/** Another cell follows each number that is read so, unless the log was cut off in it. */
function numberOr(other: number, cells: readonly string[], index: number): number {
  const number = index + 1 < cells.length && cells[index] !== "" ? parseDecimal(cells[index]) : MISSING;
  return Number.isNaN(number) ? other : number;
}

/** Adds what a sentence says besides its position. RMC's motion stands before that of VTG, which has no time. */
function addDetails(epoch: Epoch, type: string, cells: readonly string[]): void {
  if (type === "GGA" || type === "GNS") {
    epoch.z = numberOr(epoch.z, cells, 9);
    epoch.accuracy = METRES_PER_HDOP * numberOr(0, cells, 8) || epoch.accuracy;
  } else if (type === "RMC") {
    epoch.speed = numberOr(epoch.speed, cells, 7);
    epoch.course = numberOr(epoch.course, cells, 8);
    epoch.date ||= cells[9] ?? "";
  } else if (type === "VTG" && cells[2] === "T") {
    if (Number.isNaN(epoch.speed)) epoch.speed = numberOr(MISSING, cells, 5);
    if (Number.isNaN(epoch.course)) epoch.course = numberOr(MISSING, cells, 1);
  } else if (type === "ZDA" && cells.length > 5) epoch.date = cells[2] + cells[3] + cells[4];
}

/** As `split` would give them, which takes a tenth of a log's reading longer. */
function cellsOf(sentence: string): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let end = sentence.indexOf(","); end >= 0; end = sentence.indexOf(",", start)) {
    cells.push(sentence.slice(start, end));
    start = end + 1;
  }
  cells.push(sentence.slice(start));
  return cells;
}

/** Gathers sentences into epochs. With `vtgLeads`, a VTG goes with the sentence after it, and else with the one before. */
export function* epochsOf(sentences: Iterable<string>, vtgLeads: boolean): Generator<Epoch> {
  let epoch: Epoch | undefined;
  let leading: string[] | undefined;
  for (const sentence of sentences) {
    const cells = cellsOf(sentence);
    const type = cells[0].slice(2);
    if (type === "VTG") {
      if (vtgLeads) leading = cells;
      else if (epoch) addDetails(epoch, type, cells);
      continue;
    }
    const { time, lat: at, isVoid } = LAYOUTS[type];
    const clock = parseClockDigits(cells[time] ?? "", MISSING);
    const lat = at ? degreesOf(cells[at], cells[at + 1], 90) : MISSING;
    const lon = at ? degreesOf(cells[at + 2], cells[at + 3], 180) : MISSING;
    const isPlaced = !Number.isNaN(lat + lon);
    // An old GLL has no time. Some fast receivers give only whole seconds, so a sentence that comes again is the next fix.
    if (!epoch || !(clock === epoch.clock || (Number.isNaN(clock) && isPlaced)) || epoch.names.includes(cells[0])) {
      if (epoch) yield epoch;
      epoch = new Epoch(clock);
    }
    epoch.names.push(cells[0]);
    if (at) epoch.sentences++;
    if (isPlaced && Number.isNaN(epoch.lat)) {
      epoch.lat = lat;
      epoch.lon = lon;
    }
    epoch.isVoid ||= isVoid?.(cells) ?? false;
    addDetails(epoch, type, cells);
    if (leading) addDetails(epoch, "VTG", leading);
    leading = undefined;
  }
  if (epoch) yield epoch;
}
