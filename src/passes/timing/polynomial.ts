/** The polynomial of least squares through some points, of that degree or the highest that they allow. */
export function polynomialThrough(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  degree = 3,
  weights?: ArrayLike<number>,
): (at: number) => number {
  const size = Math.min(degree + 1, x.length);
  // The normal equations, each with its right side last.
  const rows = Array.from({ length: size }, () => new Array<number>(size + 1).fill(0));
  for (let i = 0; i < x.length; i++) {
    for (let row = 0, term = weights?.[i] ?? 1; row < size; row++, term *= x[i]) {
      for (let column = 0, power = term; column < size; column++, power *= x[i]) rows[row][column] += power;
      rows[row][size] += term * y[i];
    }
  }
  for (const [pivot, own] of rows.entries()) {
    for (const other of rows) {
      const factor = other === own ? 0 : other[pivot] / own[pivot];
      for (let column = pivot; column <= size; column++) other[column] -= factor * own[column];
    }
  }
  const coefficients = rows.map((row, i) => row[size] / row[i]);
  return (at) => coefficients.reduceRight((sum, coefficient) => sum * at + coefficient, 0);
}
