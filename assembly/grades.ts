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
 * may be infinite. An odd count writes a row too many.
 */
export function gradeCorners(table: usize, count: i32, stride: i32, hairpinDegrees: f64, grades: usize): bool {
  let areInfinite = both(0);
  for (let item = 0; item < count; item += 2) {
    const first = skip(table, CornerColumn.FirstArc * stride + item);
    const second = skip(table, CornerColumn.SecondArc * stride + item);
    const firstAngle = pairAt(first, ArcColumn.AngleDegrees * stride);
    const secondAngle = pairAt(second, ArcColumn.AngleDegrees * stride);
    const isOneWay = f64x2.eq(
      pairAt(first, ArcColumn.Direction * stride),
      pairAt(second, ArcColumn.Direction * stride),
    );
    const isFirstHairpin = f64x2.ge(add(firstAngle, v128.and(secondAngle, isOneWay)), both(hairpinDegrees));
    const isSecondHairpin = f64x2.ge(add(secondAngle, v128.and(firstAngle, isOneWay)), both(hairpinDegrees));
    const firsts = inline.always(gradesOf(pairAt(first, ArcColumn.Diameter * stride), isFirstHairpin, grades));
    const seconds = inline.always(gradesOf(pairAt(second, ArcColumn.Diameter * stride), isSecondHairpin, grades));
    putPair(table, CornerColumn.Count * stride + item, firsts);
    putPair(table, (CornerColumn.Count + 1) * stride + item, seconds);
    areInfinite = v128.or(areInfinite, v128.or(isInfinite(firsts), isInfinite(seconds)));
  }
  return v128.any_true(areInfinite);
}
