/** Of an even number of values, the greater of the middle two. */
export const median = (values: readonly number[]): number => new Float64Array(values).sort()[values.length >> 1];
