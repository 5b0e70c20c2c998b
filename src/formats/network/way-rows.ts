// A table with a line in each row, whether CSV or Parquet.

import { looksLikeDegrees } from "../../driveline/projection.js";
import { CornerfitError, shown } from "../../errors.js";
import { option, say } from "../../messages/phrase.js";
import type { BlockWriter, Way } from "../../network/blocks.js";
import { type Chooser, chooserOf, Role } from "../../network/choose.js";
import { idKeyOf, labelOf, type Tags } from "../../network/tags.js";
import type { ReadSettings } from "../read-options.js";
import { checkInSystem, type System, systemOf } from "./crs.js";
import { decodeGeometry, type Line } from "./geometry.js";
import { withNestedTags } from "./nested-tags.js";
import { carriesOn } from "./parts.js";

/** The heading of the column of ids. */
export function idHeadingOf(headings: readonly string[], { columns: { id } = {} }: ReadSettings): string | undefined {
  if (id === undefined) return idKeyOf(headings);
  if (id === "none") return undefined;
  const heading = headings.find((each) => each.toLowerCase() === String(id).toLowerCase()) ?? headings[Number(id) - 1];
  if (heading !== undefined) return heading;
  throw new CornerfitError("invalid-option", say`${option("columns.id")} ${shown(id)} names no column.`);
}

/** The lines of a geometry, with those that carry on from each other as one. */
function wholeLines(parts: readonly Line[], system?: System): Line[] {
  const lines: Line[] = [];
  for (const part of parts.filter(({ x }) => x.length > 0)) {
    const line = lines.at(-1);
    const coordinates = line && (system?.coordinates ?? (looksLikeDegrees(part) ? "degrees" : "lengths"));
    if (!line || !carriesOn({ ...line, coordinates }, part)) lines.push(part);
    else {
      const touches = line.x.at(-1) === part.x[0] && line.y.at(-1) === part.y[0];
      for (let i = Number(touches); i < part.x.length; i++) {
        line.x.push(part.x[i]);
        line.y.push(part.y[i]);
        line.z?.push(part.z?.[i] ?? Number.NaN);
      }
    }
  }
  return lines;
}

/** Writes the ways of a table's rows. Rows of points or areas are passed over. */
export class WayRows {
  seen = 0;
  readonly #chooser: Chooser;
  readonly #system?: System;
  readonly #systemOfSrid = new Map<number, System | undefined>();

  constructor(
    private readonly writer: BlockWriter,
    private readonly options: ReadSettings,
    declaredCrs?: unknown,
    /** Whether every part is a shape by itself, as those of a road are not. */
    private readonly areApart = false,
  ) {
    this.#chooser = chooserOf(options.tags);
    this.#system = systemOf(declaredCrs, options.coordinates);
  }

  /** `describe` is asked only for a row that holds a line. */
  add(cell: unknown, row: number, describe: () => { id?: string; properties: Tags }): void {
    const { lines, srid } = decodeGeometry(cell);
    if (lines.length === 0) return;
    if (srid && !this.#systemOfSrid.has(srid)) this.#systemOfSrid.set(srid, systemOf(srid, this.options.coordinates));
    const system = srid ? this.#systemOfSrid.get(srid) : this.#system;
    const { id, properties: given } = describe();
    const properties = withNestedTags(given);
    const role = this.#chooser.roleOf(properties);
    for (const line of this.areApart ? lines.filter(({ x }) => x.length > 0) : wholeLines(lines, system)) {
      this.seen++;
      if (role === Role.none) continue;
      const name = role === Role.line ? (labelOf(properties) ?? id ?? String(row)) : undefined;
      const way: Way = { ...line, ...system, id, name, properties };
      checkInSystem(way, id ?? row);
      this.writer.addLine(way, role, row);
    }
  }
}
