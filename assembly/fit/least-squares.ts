// From points to the curve, for the algebraic and geometric methods, with the care that hard input needs.
import { at, put } from "../columns";
import { Method, Status } from "../layout";
import { solvePairs } from "./algebraic";
import {
  adoptEquation,
  CURVE,
  Curve,
  copyCurve,
  curve,
  measureCurve,
  moveFrame,
  resolution,
  startFrame,
} from "./curve";
import { refine } from "./geometric";
import { Field, field, SPARE_SLOT, sumMoments, sumMomentsInFrame } from "./moments";
import { extentFrom, hasThreeDistinct, heaviest } from "./points";

/** Points within this share of their spread from a line are nearly that line. */
const NEARLY_STRAIGHT: f64 = 1e-3;

const BEST_LINE = memory.data(Curve.Size * 8, 16);

/** Whether a solved slot, summed about the first point, holds a circle that needs no second look. */
export function isRegular(slot: usize, x: usize, y: usize): bool {
  const rounding = f64.EPSILON * (Math.abs(at(x, 0)) + Math.abs(at(y, 0)));
  return field(slot, Field.IsRegular) === 1 && NEARLY_STRAIGHT * field(slot, Field.Spread) > rounding;
}

function centerFrame(slot: usize): void {
  moveFrame(field(slot, Field.MeanX), field(slot, Field.MeanY), 0, 1, field(slot, Field.Spread));
}

function adoptSlot(slot: usize): bool {
  return adoptEquation(field(slot, Field.A), field(slot, Field.B), field(slot, Field.C), field(slot, Field.D));
}

/** Moves the frame to the centroid of the points summed in `slot`, with u along their principal axis. */
function alignFrame(slot: usize): void {
  const weight = field(slot, Field.Weight);
  const meanU = field(slot, Field.X) / weight;
  const meanV = field(slot, Field.Y) / weight;
  const excess = (field(slot, Field.XX) - field(slot, Field.YY)) / weight - meanU * meanU + meanV * meanV;
  const shear = 2 * (field(slot, Field.XY) / weight - meanU * meanV);
  const lead = Math.abs(excess) + Math.sqrt(excess * excess + shear * shear);
  const length = Math.sqrt(lead * lead + shear * shear);
  if (!(length > 0)) moveFrame(meanU, meanV, 0, 1, 1);
  else if (excess > 0) moveFrame(meanU, meanV, -shear / length, lead / length, 1);
  else moveFrame(meanU, meanV, -lead / length, shear / length, 1);
}

function settleOnLine(x: usize, y: usize, w: usize, count: i32): Status {
  put(CURVE, Curve.Bend, 0);
  measureCurve(x, y, w, count);
  return Status.Straight;
}

/** Takes an algebraic fit's curve to the method's final answer. */
function finish(x: usize, y: usize, w: usize, count: i32, method: Method, mostSteps: i32): Status {
  if (method !== Method.Geometric) measureCurve(x, y, w, count);
  else if (!refine(x, y, w, count, mostSteps)) return Status.NotConverged;
  return Math.abs(curve(Curve.Bend)) > resolution() ? Status.Ok : settleOnLine(x, y, w, count);
}

/** Sums along the points' principal axis, where a thin arc's small width is not lost beside its length. */
function fitCarefully(x: usize, y: usize, w: usize, count: i32, method: Method, mostSteps: i32): Status {
  const origin = heaviest(w, count);
  const extent = Math.max(extentFrom(x, count, at(x, origin)), extentFrom(y, count, at(y, origin)));
  if (!isFinite(extent)) return Status.NonFinite;
  if (!hasThreeDistinct(x, y, count)) return Status.Degenerate;

  startFrame(at(x, origin), at(y, origin), extent);
  sumMomentsInFrame(x, y, w, count, SPARE_SLOT);
  alignFrame(SPARE_SLOT);
  sumMomentsInFrame(x, y, w, count, SPARE_SLOT);
  solvePairs(SPARE_SLOT, 1, method);
  centerFrame(SPARE_SLOT);
  // Where coordinates or weights span more than f64 can, fewer than three points count.
  if (!isFinite(curve(Curve.AxisX) + curve(Curve.AxisY))) return Status.Degenerate;
  const width = Math.sqrt(field(SPARE_SLOT, Field.Roundness));
  copyCurve(CURVE, BEST_LINE);
  if (!(width > resolution() && adoptSlot(SPARE_SLOT))) return settleOnLine(x, y, w, count);

  const status = finish(x, y, w, count, method, mostSteps);
  // Kåsa's fit cannot express a line, and answers a slightly noisy one with a small circle that fits far worse.
  if (method !== Method.Kasa || width > NEARLY_STRAIGHT || curve(Curve.MeanSquare) <= width * width) return status;
  copyCurve(BEST_LINE, CURVE);
  return settleOnLine(x, y, w, count);
}

/** Fits unweighted points whose slot is already solved. */
export function fitFromSlot(x: usize, y: usize, count: i32, slot: usize, method: Method, mostSteps: i32): Status {
  if (!isRegular(slot, x, y)) return fitCarefully(x, y, 0, count, method, mostSteps);
  startFrame(at(x, 0), at(y, 0), 1);
  centerFrame(slot);
  adoptSlot(slot);
  return finish(x, y, 0, count, method, mostSteps);
}

export function fitLeastSquares(x: usize, y: usize, w: usize, count: i32, method: Method, mostSteps: i32): Status {
  if (w) return fitCarefully(x, y, w, count, method, mostSteps);
  sumMoments(x, y, count, SPARE_SLOT);
  solvePairs(SPARE_SLOT, 1, method);
  return fitFromSlot(x, y, count, SPARE_SLOT, method, mostSteps);
}
