import { pairAt, putPair, skip, twoAt } from "./columns";
import { add, both, choose, twice } from "./lanes";
import { ArcColumn, CornerColumn, GradeMetres } from "./layout";

function isInfinite(values: v128): v128 {
  return f64x2.eq(f64x2.abs(values), both(Infinity));
}

function gradesOf(diameter: v128, mayBeHairpin: v128, grades: usize): v128 {
  // The lane past the last row may hold anything.
  const bounded = f64x2.pmin(f64x2.ceil(f64x2.abs(diameter)), both(GradeMetres.Wider));
  const metres = choose(f64x2.eq(diameter, both(Infinity)), both(GradeMetres.Straight), bounded);
  const known = choose(f64x2.eq(diameter, diameter), metres, both(GradeMetres.None));
  const cells = i32x4.trunc_sat_f64x2_s_zero(add(twice(known), v128.and(mayBeHairpin, both(1))));
  return twoAt(grades, i32x4.extract_lane(cells, 0), i32x4.extract_lane(cells, 1));
}

/**
 * Adds two columns to a table of `count` measured corners, with each circle's cell of `grades`. Returns whether any
 * may be infinite.
 */
export function gradeCorners(table: usize, count: i32, hairpinDegrees: f64, grades: usize): bool {
  let areInfinite = both(0);
  // Backwards, so that the second column is written after an odd last row of the first has run over into it.
  for (let item = (count - 1) & ~1; item >= 0; item -= 2) {
    const first = skip(table, CornerColumn.FirstArc * count + item);
    const second = skip(table, CornerColumn.SecondArc * count + item);
    const firstAngle = pairAt(first, ArcColumn.AngleDegrees * count);
    const secondAngle = pairAt(second, ArcColumn.AngleDegrees * count);
    const isOneWay = f64x2.eq(pairAt(first, ArcColumn.Direction * count), pairAt(second, ArcColumn.Direction * count));
    const isFirstHairpin = f64x2.ge(add(firstAngle, v128.and(secondAngle, isOneWay)), both(hairpinDegrees));
    const isSecondHairpin = f64x2.ge(add(secondAngle, v128.and(firstAngle, isOneWay)), both(hairpinDegrees));
    const firsts = inline.always(gradesOf(pairAt(first, ArcColumn.Diameter * count), isFirstHairpin, grades));
    const seconds = inline.always(gradesOf(pairAt(second, ArcColumn.Diameter * count), isSecondHairpin, grades));
    putPair(table, CornerColumn.Count * count + item, firsts);
    putPair(table, (CornerColumn.Count + 1) * count + item, seconds);
    areInfinite = v128.or(areInfinite, v128.or(isInfinite(firsts), isInfinite(seconds)));
  }
  return v128.any_true(areInfinite);
}
