import type { Driveline } from "../../driveline/driveline.js";
import type { Warning } from "../../messages/warnings.js";
import type { RouteMark } from "../../network/parcel.js";
import type { Settings } from "../options.js";
import type { Table } from "./table.js";

/** What a batch tells of a track besides its rows. */
export interface Found {
  length: number;
  counts: { notes?: number; curves?: number; routes?: number; laps?: number };
  warnings: readonly Warning[];
}

/** Analyses a line and adds its rows. If it throws, it has added none. */
export type Fill = (
  table: Table,
  source: string,
  line: Driveline,
  settings: Settings,
  marks?: readonly RouteMark[],
) => Found;

/** Adds the rows that wait for all the lines of a task. */
export type Finish = (table: Table, source: string) => Found["counts"];

export const warningCodes = (warnings: readonly Warning[]): string | null =>
  [...new Set(warnings.map(({ code }) => code))].join(" ") || null;
