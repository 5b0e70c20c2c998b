// Cuts a line into runs of points that lie along one chord, in linear time.
import { at, put, skip } from "../columns";
import { ChordField } from "./layout";

let xs: usize = 0;
let ys: usize = 0;

function endOf(rows: usize, chord: i32): i32 {
  return i32(at(rows, chord * ChordField.Count + ChordField.End));
}

function setEnd(rows: usize, chord: i32, point: i32): void {
  put(rows, chord * ChordField.Count + ChordField.End, point);
}

/** The last point of the run from `first` whose points all lie within `tolerance` of one ray, and go on along it. */
function runFrom(first: i32, count: i32, tolerance: f64): i32 {
  // The directions that the ray may still have, as tangents from that of the first point that shows one.
  let baseX: f64 = 0;
  let baseY: f64 = 0;
  let least: f64 = -Infinity;
  let most: f64 = Infinity;
  let furthest: f64 = 0;
  for (let i = first + 1; i < count; i++) {
    const dx = at(xs, i) - at(xs, first);
    const dy = at(ys, i) - at(ys, first);
    if (furthest === 0) {
      const distance = sqrt(dx * dx + dy * dy);
      if (distance <= 2 * tolerance) continue;
      baseX = dx / distance;
      baseY = dy / distance;
    }
    const ahead = dx * baseX + dy * baseY;
    const aside = dy * baseX - dx * baseY;
    if (ahead < furthest - tolerance || aside < least * ahead - tolerance || aside > most * ahead + tolerance)
      return i - 1;
    furthest = max(furthest, ahead);
    least = max(least, (aside - tolerance) / ahead);
    most = min(most, (aside + tolerance) / ahead);
  }
  return count - 1;
}

/** Twice the area of a triangle of points; positive if the middle one lies to the right of the others' chord. */
function swell(first: i32, middle: i32, last: i32): f64 {
  return (
    (at(xs, middle) - at(xs, first)) * (at(ys, last) - at(ys, first)) -
    (at(ys, middle) - at(ys, first)) * (at(xs, last) - at(xs, first))
  );
}

function apart(a: i32, b: i32): f64 {
  const dx = at(xs, b) - at(xs, a);
  const dy = at(ys, b) - at(ys, a);
  return sqrt(dx * dx + dy * dy);
}

/** A run overshoots its corner by as many points as the tolerance hides. The corner is where the line swells most. */
function cornerOf(first: i32, end: i32, last: i32): i32 {
  // Where the line turns back, its end lies beside the chord rather than beyond it.
  if (apart(first, last) < max(apart(first, end), apart(end, last))) return end;
  let corner = end;
  let most = abs(swell(first, end, last));
  for (let i = first + 1; i < last; i++) {
    const own = abs(swell(first, i, last));
    if (own <= most) continue;
    most = own;
    corner = i;
  }
  return corner;
}

function measure(row: usize, first: i32, last: i32): void {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let i = first + 1; i < last; i++) {
    const own = swell(first, i, last);
    sum += own;
    squares += own * own;
  }
  const length = max(apart(first, last), 1e-9);
  put(row, ChordField.Length, length);
  put(row, ChordField.Bow, sum / length / f64(max(1, last - first - 1)));
  put(row, ChordField.Squares, squares / (length * length));
}

/** Fills a row of `ChordField` for each run, and returns how many there are. Each starts where the last ended. */
export function findChords(x: usize, y: usize, count: i32, tolerance: f64, rows: usize): i32 {
  xs = x;
  ys = y;
  let runs = 0;
  for (let end = 0; end < count - 1; runs++) {
    end = runFrom(end, count, tolerance);
    setEnd(rows, runs, end);
  }
  for (let chord = 0, first = 0; chord < runs; first = endOf(rows, chord++)) {
    if (chord + 1 < runs) setEnd(rows, chord, cornerOf(first, endOf(rows, chord), endOf(rows, chord + 1)));
    measure(skip(rows, chord * ChordField.Count), first, endOf(rows, chord));
  }
  return runs;
}
