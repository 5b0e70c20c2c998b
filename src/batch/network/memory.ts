// What a network needs of memory. docs/networks.md gives the same formula.
import { CornerfitError, counted } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import type { Ways } from "../../network/ways.js";

const BYTES = { point: 24, way: 250, job: 100e6, process: 150e6 };
/** The index of nodes is one typed array. */
const MOST_POINTS = 2 ** 32 - 1;

/** Refuses a network as soon as the ways that have been read are too many, which is long before they fill the memory. */
export function checkMemory({ points, count }: Ways, jobs: number, megabytes: number): void {
  const needed = (BYTES.point * points + BYTES.way * count + BYTES.job * jobs + BYTES.process) / 1e6;
  if (needed <= megabytes && points <= MOST_POINTS) return;
  const size = `With ${counted(jobs, "job")}, its first ${counted(count, "way")} and ${counted(points, "point")}`;
  const cause =
    needed > megabytes
      ? `${size} need ${Math.ceil(needed)} MB of memory, and there are ${Math.floor(megabytes)}`
      : `A network may hold ${counted(MOST_POINTS, "point")} at most`;
  const regions = "cut it into regions with osmium extract --bbox WEST,SOUTH,EAST,NORTH or ogr2ogr -spat";
  throw new CornerfitError("limit-exceeded", say`${cause}; ${regions}, or choose fewer ways with ${option("tags")}.`);
}
