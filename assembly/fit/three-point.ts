import { at } from "../columns";
import { Status } from "../layout";
import { adoptEquation, resolution, startFrame } from "./curve";
import { coincide } from "./points";

/** Makes the curve pass through three points. */
export function fitThrough(x: usize, y: usize, first: i32, middle: i32, last: i32): Status {
  if (coincide(x, y, first, middle) || coincide(x, y, middle, last) || coincide(x, y, first, last)) {
    return Status.Degenerate;
  }
  let backX = at(x, first) - at(x, middle);
  let backY = at(y, first) - at(y, middle);
  let aheadX = at(x, last) - at(x, middle);
  let aheadY = at(y, last) - at(y, middle);
  const scale = Math.abs(backX) + Math.abs(backY) + Math.abs(aheadX) + Math.abs(aheadY);
  const perScale = 1 / scale;
  backX *= perScale;
  backY *= perScale;
  aheadX *= perScale;
  aheadY *= perScale;
  const back = backX * backX + backY * backY;
  const ahead = aheadX * aheadX + aheadY * aheadY;
  const cross = backX * aheadY - backY * aheadX;

  startFrame(at(x, middle), at(y, middle), scale);
  if (!adoptEquation(cross, backY * ahead - aheadY * back, aheadX * back - backX * ahead, 0)) return Status.Degenerate;
  // The longest side is about 1 long, so the cross product is about the triangle's least height.
  if (Math.abs(cross) > resolution()) return Status.Ok;
  startFrame(at(x, middle), at(y, middle), scale);
  adoptEquation(0, back > ahead ? -backY : -aheadY, back > ahead ? backX : aheadX, 0);
  return Status.Straight;
}
