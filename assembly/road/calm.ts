// Noise is the same everywhere, but a road's detail is not: a twisty stretch keeps its fine curvature, and an open
// one takes a broader mean. This is a Wiener filter whose gain follows the local energy.
import { pairAt, putPair } from "../columns";

export function square(column: usize, count: i32, out: usize): void {
  for (let k = 0; k < count; k += 2) putPair(out, k, f64x2.mul(pairAt(column, k), pairAt(column, k)));
}

/** Moves `fine` towards `broad`, by half where the local mean square `energy` equals `noiseEnergy`. */
export function calm(fine: usize, broad: usize, energy: usize, count: i32, noiseEnergy: f64): void {
  for (let k = 0; k < count; k += 2) {
    const gain = f64x2.div(pairAt(energy, k), f64x2.add(pairAt(energy, k), f64x2.splat(noiseEnergy)));
    putPair(fine, k, f64x2.add(pairAt(broad, k), f64x2.mul(gain, f64x2.sub(pairAt(fine, k), pairAt(broad, k)))));
  }
}
