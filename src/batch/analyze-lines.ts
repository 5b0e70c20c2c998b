// A worker's analysis of some lines, as tracks or as encoded rows.

import { analyzeDriveline, type Track } from "../analysis/track.js";
import type { Driveline } from "../driveline/driveline.js";
import type { RouteMark } from "../network/parcel.js";
import type { Output, Settings } from "./options.js";
import { encoderOf } from "./output/encode.js";
import { addInto, addTotals, type Fault, failedOutcome, faultOf, NO_TOTALS, type Outcome } from "./results.js";
import { columnsOf } from "./rows/columns.js";
import type { Fill, Finish, Found } from "./rows/fill.js";
import { Table } from "./rows/table.js";

/** A track that is still to be read, or that has failed already. */
export type Candidate = { name: string | null; marks?: RouteMark[] } & ({ read(): Driveline } | { fault: Fault });

type Analyzer = (source: string, candidates: Iterable<Candidate>) => Outcome;

interface Taker {
  take(source: string, line: Driveline, marks?: RouteMark[]): Found & { track?: Track };
  finish?(source: string): Found["counts"] | undefined;
  rows(): Uint8Array | undefined;
}

const ROW_MAKERS: Record<Output["rows"], () => Promise<{ fill: Fill; finish?: Finish }>> = {
  notes: () => import("./rows/notes.js"),
  curves: () => import("./rows/curves.js"),
  tracks: () => import("./rows/curves.js"),
  laps: () => import("./rows/laps.js"),
  routes: () => import("./rows/routes.js"),
};

async function takerOf(settings: Settings): Promise<Taker> {
  const { analysis, output } = settings;
  if (!output) {
    const take: Taker["take"] = (_, line) => {
      const track = analyzeDriveline(line, analysis);
      return { track, length: track.length, counts: { notes: track.pacenotes.length }, warnings: track.warnings };
    };
    return { take, rows: () => undefined };
  }
  const { fill, finish } = await ROW_MAKERS[output.rows]();
  const [table, encode] = [new Table(columnsOf(output)), encoderOf(output)];
  return {
    take: (source, line, marks) => fill(table, source, line, settings, marks),
    finish: (source) => finish?.(table, source),
    rows: () => (table.count > 0 ? encode(table) : undefined),
  };
}

/** Whatever goes wrong in reading or analysing a track fails that track alone. */
export async function analyzerOf(settings: Settings): Promise<Analyzer> {
  const { take, finish, rows } = await takerOf(settings);
  return (source, candidates) => {
    const outcome: Outcome = { totals: { ...NO_TOTALS }, warnings: [], results: [] };
    const fail = (name: string | null, fault: Fault): void => {
      const { totals, results } = failedOutcome(source, name, fault);
      outcome.totals = addTotals(outcome.totals, totals);
      outcome.results.push(...results);
    };
    for (const candidate of candidates) {
      try {
        if ("fault" in candidate) {
          fail(candidate.name, candidate.fault);
          continue;
        }
        const line = candidate.read();
        const { track, length, counts, warnings } = take(source, line, candidate.marks);
        addInto(outcome.totals, { tracks: 1, points: line.x.length, length, warnings: warnings.length });
        addInto(outcome.totals, counts);
        for (const warning of warnings) outcome.warnings.push({ source, track: line.name ?? "", ...warning });
        if (track) outcome.results.push({ source, track });
      } catch (error) {
        fail(candidate.name, faultOf(error));
      }
    }
    const totals = addTotals(outcome.totals, { ...NO_TOTALS, ...finish?.(source) });
    return { ...outcome, totals, rows: rows() };
  };
}
