export {
  type ComparedPass,
  type ComparePassesOptions,
  comparePasses,
  type PassComparison,
} from "./analysis/compare-passes.js";
export { type FittedPolyline, fitPolyline, type PolylineOptions } from "./analysis/fit-polyline.js";
export { type MeasureCornerOptions, type MeasureOptions, measureCorner } from "./analysis/measure-corner.js";
export { type ArcColumns, type CornerColumns, measureCorners, measureCornersInto } from "./analysis/measure-corners.js";
export { type Alignment, type Curve, measureCurves } from "./analysis/measure-curves.js";
export { measurePartition, type PartitionNote } from "./analysis/measure-partition.js";
export { type NoteColumnOptions, type NoteColumns, noteColumns } from "./analysis/note-columns.js";
export { type Analysis, analyzeDriveline, type Pacenote, type Track, toTrack } from "./analysis/track.js";
export { type ClockPrecision, formatClock } from "./codriver/clock.js";
export { type Call, type Codriver, createCodriver, type Position } from "./codriver/codriver.js";
export type { CallTiming, CodriverOptions } from "./codriver/options.js";
export { type CarSample, type CountdownEvent, type CountdownState, StagedCountdown } from "./codriver/procedure.js";
export { type Rescheduling, StagedCountdownTest } from "./codriver/schedule.js";
export type { CountdownSettings } from "./codriver/settings.js";
export { countdownLine } from "./codriver/spoken.js";
export type { CodriverStatus } from "./codriver/tracker.js";
export type { Driveline, RoadOptions, TimingLine } from "./driveline/driveline.js";
export type { Grid } from "./driveline/grid.js";
export { CornerfitError, type ErrorCode } from "./errors.js";
export { type BenchmarkRow, benchmarkFits } from "./geometry/benchmark-fits.js";
export type { BenchmarkOptions, FitFunction } from "./geometry/benchmark-options.js";
export { type ComparedFit, type CompareOptions, compareFits } from "./geometry/compare-fits.js";
export { type ArcDrawing, type CornerDrawing, drawCorner, type Prism, type Segment } from "./geometry/drawing.js";
export { type AlignmentOptions, type FittedAlignment, fitAlignment } from "./geometry/fit-alignment.js";
export { type CircleFit, type FitUncertainty, fitCircle } from "./geometry/fit-circle.js";
export { type CircleFit3d, fitCircle3d } from "./geometry/fit-circle-3d.js";
export { type CircleColumns, fitCircles, fitCirclesInto, type UncertaintyColumns } from "./geometry/fit-circles.js";
export { FIT_METHODS, type FitMethod, type FitOptions } from "./geometry/fit-options.js";
export type { ArcMeasurement, CornerMeasurements, DiameterChange } from "./geometry/measurements.js";
export { type Batch, type Point, Status, toBatch, type Vector3 } from "./geometry/points.js";
export type { Element } from "./kernel/elements.js";
export type { PointColumns } from "./kernel/line.js";
export { type ComposeOptions, composeText } from "./language/compose-text.js";
export { composeTiles, type Tile, type TileIcon } from "./language/compose-tiles.js";
export { mergeNotes } from "./language/merge.js";
export { noteText } from "./language/note-text.js";
export { type ParsedCall, type ParsedNote, type ParseOptions, parseNote } from "./language/parse-note.js";
export { retypeNote } from "./language/retype.js";
export type { Warning } from "./messages/warnings.js";
export { createNotes } from "./notes/analyze.js";
export type { Grading, Note, Notes } from "./notes/document.js";
export { addNote, deleteNote, moveNote, resetNote, setNote } from "./notes/edits.js";
export type { StructuredFields } from "./notes/fields.js";
export type { AnalyzeOptions } from "./notes/options.js";
export type { OwnWords } from "./notes/own-words.js";
export { Structured } from "./notes/structured.js";
export { loadStyle, type StyleChoice } from "./notes/style.js";
export type { Severity, Style } from "./notes/style-schema.js";
export { type MergeOptions, mergeRoads } from "./passes/merge.js";
export { createRoad, type Line } from "./road/create.js";
export type { AlignmentElement } from "./road/curves/types.js";
export type { Lap, Station } from "./road/model.js";
export type { Road, RoadLocation, RoadPoint } from "./road/road.js";
export type { Stretch } from "./road/stretch.js";
