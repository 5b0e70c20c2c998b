// An arc whose circle is fitted to all of its points, by any method but three-point.
import { atan2Pair } from "./angles";
import { Arc, fitArc, putInteger, STRAIGHT_SINE } from "./arc";
import { at, put, skip } from "./columns";
import { Curve, curve, measureCurve, radiusOfCurve, reachOfCurve, rmseOfCurve } from "./fit/curve";
import { fitCurve, hasCurve, method } from "./fit/item";
import { Scratch, scratchColumn } from "./fit/robust-scratch";
import { both } from "./lanes";
import { Method, Status } from "./layout";

/**
 * How often the path passes behind a centre, as seen from its first point, anticlockwise less clockwise. The centre
 * is relative to that point. Where `isInlier` is not 0, the interior points that it leaves out are skipped.
 */
function lapsAround(x: usize, y: usize, count: i32, centerX: f64, centerY: f64, isInlier: usize): i32 {
  let laps = 0;
  let lastAcross: f64 = 0;
  let lastOut = centerX * centerX + centerY * centerY;
  for (let i = 1; i < count; i++) {
    if (isInlier && i < count - 1 && at(isInlier, i) === 0) continue;
    const dx = at(x, i) - at(x, 0);
    const dy = at(y, i) - at(y, 0);
    const across = centerY * dx - centerX * dy;
    const out = centerX * (centerX - dx) + centerY * (centerY - dy);
    const turn = lastOut * across - lastAcross * out;
    if (lastAcross >= 0 && across < 0 && turn > 0) laps++;
    if (lastAcross < 0 && across >= 0 && turn <= 0) laps--;
    lastAcross = across;
    lastOut = out;
  }
  return laps;
}

/** As `fitArc`, by the method that `configureFit` chose. `scratch` is the robust fit's. */
export function fitArcByMethod(x: usize, y: usize, first: i32, half: i32, last: i32, scratch: usize, arc: usize): bool {
  const count = last - first + 1;
  const ownX = skip(x, first);
  const ownY = skip(y, first);
  const status = fitCurve(ownX, ownY, 0, count, scratch);
  if (!hasCurve(status)) return false;
  if (curve(Curve.Bend) === 0) return fitArc(x, y, first, half, last, true, arc);

  const centerX = curve(Curve.OriginX) - at(ownX, 0) + curve(Curve.FootX) + reachOfCurve() * curve(Curve.NormalX);
  const centerY = curve(Curve.OriginY) - at(ownY, 0) + curve(Curve.FootY) + reachOfCurve() * curve(Curve.NormalY);
  const chordX = at(x, last) - at(x, first);
  const chordY = at(y, last) - at(y, first);
  const isInlier = method === Method.Robust ? scratchColumn(scratch, Scratch.IsFitted, count) : 0;
  const across = centerY * chordX - centerX * chordY;
  const out = centerX * (centerX - chordX) + centerY * (centerY - chordY);
  const turn = f64x2.extract_lane(atan2Pair(both(Math.abs(across)), both(out)), 0);
  const sweep =
    (across < 0 ? -turn : turn) + 2 * Math.PI * f64(lapsAround(ownX, ownY, count, centerX, centerY, isInlier));
  if (!(Math.abs(sweep) >= 2 * STRAIGHT_SINE)) return fitArc(x, y, first, half, last, true, arc);

  // Outliers count in the fit quality, or a split could win by ignoring half of the corner.
  if (isInlier) measureCurve(ownX, ownY, 0, count);
  putInteger(arc, Arc.First, first);
  putInteger(arc, Arc.Half, half);
  putInteger(arc, Arc.Last, last);
  put(arc, Arc.CenterX, centerX);
  put(arc, Arc.CenterY, centerY);
  put(arc, Arc.Radius, radiusOfCurve());
  put(arc, Arc.Rmse, rmseOfCurve());
  put(arc, Arc.FitQuality, rmseOfCurve() / radiusOfCurve());
  put(arc, Arc.Cross, sweep);
  put(arc, Arc.Dot, NaN);
  putInteger(arc, Arc.Status, status === Status.NotConverged ? status : Status.Ok);
  return true;
}
