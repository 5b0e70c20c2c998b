// A table with a line in each row, whether CSV or Parquet.

import { CornerfitError, invalidFile, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import { warning } from "../../messages/warnings.js";
import { idKeyOf, type Tags, tagFilter, type Way } from "../../network/way.js";
import { checkNetworkSize } from "../limits.js";
import type { ReadSettings } from "../read-options.js";
import { type Crs, crsOf, inCrs, likelyCrs } from "./crs.js";
import { decodeGeometry } from "./geometry.js";
import { noWayTagged, roadsOf } from "./roads.js";

/** The heading of the column of ids. */
export function idHeadingOf(headings: readonly string[], { columns: { id } = {} }: ReadSettings): string | undefined {
  if (id === undefined) return idKeyOf(headings);
  if (id === "none") return undefined;
  const heading = headings.find((each) => each.toLowerCase() === String(id).toLowerCase()) ?? headings[Number(id) - 1];
  if (heading !== undefined) return heading;
  throw new CornerfitError("invalid-option", say`${option("columns.id")} ${shown(id)} names no column.`);
}

/** Gathers the ways of a table's rows. Rows of points or areas are passed over. */
export class WayRows {
  readonly #ways: Way[] = [];
  readonly #options: ReadSettings;
  readonly #isChosen?: (tags: Tags) => boolean;
  readonly #crs?: Crs;
  readonly #crsOfSrid = new Map<number, Crs | undefined>();
  #pointCount = 0;
  #passedOver = 0;

  constructor(options: ReadSettings, declaredCrs?: unknown) {
    this.#options = options;
    this.#isChosen = options.tags && tagFilter(options.tags);
    this.#crs = crsOf(declaredCrs, options.coordinates);
  }

  add(cell: unknown, id: string, properties: Tags): void {
    const { lines, srid } = decodeGeometry(cell);
    if (srid && !this.#crsOfSrid.has(srid)) this.#crsOfSrid.set(srid, crsOf(srid, this.#options.coordinates));
    const crs = srid ? this.#crsOfSrid.get(srid) : this.#crs;
    for (const line of lines) {
      if (line.x.length === 0) continue;
      if (this.#isChosen?.(properties) === false) this.#passedOver++;
      else {
        const way = { ...line, id, properties };
        this.#pointCount += line.x.length;
        checkNetworkSize(this.#ways.push(crs ? inCrs(way, crs) : way), this.#pointCount);
      }
    }
  }

  /** Hands over the ways so far, each by itself. It is for a table that declares its coordinate system. */
  take(): Way[] {
    this.#pointCount = 0;
    return roadsOf(this.#ways.splice(0), { join: false });
  }

  roads(): Way[] {
    const { tags, join = false } = this.#options;
    if (this.#ways.length === 0) {
      throw tags && this.#passedOver > 0
        ? noWayTagged(tags, this.#passedOver)
        : invalidFile("This table holds no line.");
    }
    const undeclared = this.#ways.filter(({ coordinates }) => !coordinates);
    const likely = likelyCrs(undeclared);
    const ways = this.#ways.map((way) => (way.coordinates ? way : inCrs(way, likely)));
    if (likely === "lengths") ways[0].warnings = [warning("assumed-metres", {})];
    return roadsOf(ways, { join });
  }
}
