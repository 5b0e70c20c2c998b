// For each kind of result, its writers by format. The first is the default, and each loads its code when it is used.

import type { PassComparison } from "../analysis/compare-passes.js";
import type { FittedPolyline } from "../analysis/fit-polyline.js";
import type { Track } from "../analysis/track.js";
import type { MeasuredNote } from "../beamng/audit/measure.js";
import type { Notebook } from "../beamng/notebook/types.js";
import type { RoadOptions } from "../driveline/driveline.js";
import type { BenchmarkRow } from "../geometry/benchmark-fits.js";
import type { Warning } from "../messages/warnings.js";
import type { Notes } from "../notes/document.js";
import type { Style } from "../notes/style-schema.js";
import type { Line } from "../road/create.js";
import type { Alignment } from "../road/curves/types.js";
import type { Drawable } from "./cad/drawing.js";
import type { OpenDriveOptions } from "./cad/opendrive.js";
import type { Start } from "./countdown-sheet.js";
import type { Audit } from "./notebook-sheets.js";
import { plainJson, resultJson } from "./plain-text.js";
import { writeSheet } from "./sheet.js";
import type { CurveUnits } from "./write-curves.js";
import type { FitResult } from "./write-fits.js";
import type { LapRows, SpeedUnit } from "./write-laps.js";

/** The endings of the names that a file of each format may have. */
export const ENDINGS = {
  text: [".txt"],
  json: [".json"],
  csv: [".csv"],
  geojson: [".geojson", ".json"],
  notebook: [".notebook.json", ".json"],
  gpx: [".gpx"],
  kml: [".kml"],
  rbr: [".ini"],
  jsonl: [".jsonl", ".ndjson"],
  geojsonl: [".geojsonl"],
  parquet: [".parquet", ".geoparquet"],
  svg: [".svg"],
  landxml: [".xml"],
  opendrive: [".xodr"],
  dxf: [".dxf"],
  html: [".html", ".htm"],
} as const;

export type OutputFormat = keyof typeof ENDINGS;
type Writers<Result> = Partial<Record<OutputFormat, (result: Result) => string | Promise<string>>>;

/** Of some formats, those that a file's name fits. The longest ending comes first. */
export function formatsNamedBy<Format extends OutputFormat>(path: string, formats: readonly Format[]): Format[] {
  const name = path.toLowerCase();
  const matched = (format: Format): number => ENDINGS[format].find((ending) => name.endsWith(ending))?.length ?? 0;
  return formats.filter(matched).sort((a, b) => matched(b) - matched(a));
}

export const NOTEBOOK_WRITERS = {
  notebook: async (notebook) => (await import("./notebook.js")).writeNotebook(notebook),
} satisfies Writers<Notebook>;

const roadsOf = (notes: readonly Notes[]) => notes.map(({ road }) => road);

/** `tracks` are the `notes` as results. */
export const NOTE_WRITERS = {
  text: ({ tracks, notes: [{ style }] }) => writeSheet(tracks, { style }),
  json: async ({ tracks }) => (await import("./write-notes.js")).writeJson(tracks),
  csv: async ({ tracks }) => (await import("./write-notes.js")).writeCsv(tracks),
  geojson: async ({ tracks, notes }) => (await import("./write-geojson.js")).writeGeoJson(tracks, roadsOf(notes)),
  gpx: async ({ tracks, notes }) => (await import("./xml/write.js")).writeGpx(tracks, roadsOf(notes)),
  kml: async ({ tracks, notes }) => (await import("./xml/write.js")).writeKml(tracks, roadsOf(notes)),
  rbr: async ({ notes: [notes], warnOf }) => {
    const { text, warnings } = (await import("./rbr/write.js")).writeRbrNotes(notes);
    warnOf(warnings);
    return text;
  },
} satisfies Writers<{ tracks: Track[]; notes: Notes[]; warnOf(warnings: Warning[]): void }>;

/** `lines[i]` and `options` are what gave `tracks[i]`. */
interface Fitted<Result> {
  tracks: Result[];
  lines: Line[];
  options: RoadOptions;
  drawing?: Pick<OpenDriveOptions, "projection" | "laneWidth">;
}

export const DRAWING_WRITERS = {
  landxml: async ({ tracks, lines, options, drawing: { projection } = {} }) =>
    (await import("./cad/landxml.js")).writeLandXml(tracks, { ...options, lines, projection }),
  opendrive: async ({ tracks, lines, options, drawing }) =>
    (await import("./cad/opendrive.js")).writeOpenDrive(tracks, { ...options, lines, ...drawing }),
  dxf: async ({ tracks, drawing: { projection } = {} }) =>
    (await import("./cad/dxf.js")).writeDxf(tracks, { projection }),
  svg: async ({ tracks, drawing: { projection } = {} }) =>
    (await import("./cad/svg.js")).writeSvg(tracks, { projection }),
} satisfies Writers<Fitted<Drawable>>;

const elements = () => import("./write-elements.js");
export const POLYLINE_WRITERS = {
  text: async ({ tracks }) => (await elements()).writeElementSheet(tracks),
  json: async ({ tracks }) => (await elements()).writeElementJson(tracks),
  csv: async ({ tracks }) => (await elements()).writeElementCsv(tracks),
  geojson: async ({ tracks }) => (await elements()).writeElementGeoJson(tracks),
  ...DRAWING_WRITERS,
} satisfies Writers<Fitted<FittedPolyline>>;

const curves = () => import("./write-curves.js");
export const CURVE_WRITERS = {
  text: async ({ tracks, units }) => (await curves()).writeCurveSheet(tracks, { units }),
  json: async ({ tracks }) => (await curves()).writeCurveJson(tracks),
  csv: async ({ tracks }) => (await curves()).writeCurveCsv(tracks),
  geojson: async ({ tracks }) => (await curves()).writeCurveGeoJson(tracks),
  ...DRAWING_WRITERS,
} satisfies Writers<Fitted<Alignment> & { units?: CurveUnits }>;

export const LAP_WRITERS = {
  text: async ({ comparison, speeds }) => (await import("./write-laps.js")).writeLapSheet(comparison, speeds),
  csv: async ({ comparison, rows }) => (await import("./write-laps.js")).writeLapCsv(comparison, rows),
  json: ({ comparison }) => resultJson(comparison),
} satisfies Writers<{ comparison: PassComparison; speeds: SpeedUnit; rows?: LapRows }>;

export const MEASURE_WRITERS = {
  text: async ({ name, notes }) => (await import("./notebook-sheets.js")).writeMeasureSheet(name, notes),
  json: ({ notes }) => resultJson({ notes }),
} satisfies Writers<{ name: string; notes: MeasuredNote[] }>;

export const AUDIT_WRITERS = {
  text: async (audit) => (await import("./notebook-sheets.js")).writeAuditSheet(audit),
  json: ({ fixes, findings }) => resultJson({ fixes, findings }),
} satisfies Writers<Audit>;

export const STYLE_WRITERS = { json: (style) => `${plainJson(style, 2)}\n` } satisfies Writers<Style>;

export const FIT_WRITERS = {
  text: async (result) => (await import("./write-fits.js")).writeFitText(result),
  json: async (result) => (await import("./write-fits.js")).writeFitJson(result),
  csv: async (result) => (await import("./write-fits.js")).writeResidualCsv(result),
  svg: async ({ name, points, fits }) => (await import("./fit-plot.js")).writeFitPlot(name, points, fits),
} satisfies Writers<FitResult>;

export const BENCHMARK_WRITERS = {
  text: async (rows) => (await import("./write-benchmark.js")).writeBenchmarkSheet(rows),
  json: (rows) => resultJson({ rows }),
  csv: async (rows) => {
    const { csvLine } = await import("./write-notes.js");
    return [Object.keys(rows[0]), ...rows.map(Object.values)].map(csvLine).join("");
  },
  svg: async (rows) => (await import("./write-benchmark.js")).writeBenchmarkPlot(rows),
} satisfies Writers<BenchmarkRow[]>;

export const START_WRITERS = {
  text: async (start) => (await import("./countdown-sheet.js")).writeStartSheet(start),
  json: ({ state, penalty, events }) => resultJson({ state, penalty, events }),
} satisfies Writers<Start>;
