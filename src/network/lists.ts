// A country has too many ways for objects on the heap, so they are kept in typed arrays.

/** A typed array that grows. */
export class List<Values extends Float64Array | Int32Array> {
  length = 0;
  /** Longer than the list, and replaced as that grows. */
  values: Values;

  constructor(private readonly Type: new (length: number) => Values) {
    this.values = new Type(64);
  }

  /** Returns the value's index. */
  push(value: number): number {
    if (this.length === this.values.length) {
      const larger = new this.Type(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length] = value;
    return this.length++;
  }

  /** A copy of just the right length. */
  toArray(): Values {
    return this.values.slice(0, this.length) as Values;
  }
}

/** Long work, which yields now and then the share of it that is done. */
export type Work<Result> = Generator<number, Result, void>;

/** Whether a loop over ways, roads or the like should yield at this one. */
export const isPause = (index: number): boolean => (index & 0x3fff) === 0x3fff;

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** `work` as the part of a larger one that lies between two shares. */
export function* asPart<Result>(from: number, to: number, work: Work<Result>): Work<Result> {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
    yield from + (to - from) * value;
  }
}

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashOfNumber(value: number, seed = 1): number {
  // Adding 0 makes 0 of -0.
  number[0] = value + 0;
  return mixed(mixed(seed, halves[0]), halves[1]);
}

/** Only a missing text gives 0. */
export function hashOfText(text: string | undefined): number {
  if (text === undefined) return 0;
  let hash = 1;
  for (let i = 0; i < text.length; i++) hash = mixed(hash, text.charCodeAt(i));
  return hash || 1;
}

export const ABSENT = -1;

/** Numbers each distinct pair of values, from 0. A Map holds 16 million entries at most, at several times the size. */
export class PairIndex {
  readonly #pairs = new List(Float64Array);
  /** Each pair's number plus one, at or after the slot of its hash. */
  #slots = new Int32Array(64);

  get count(): number {
    return this.#pairs.length / 2;
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const pairs = this.#pairs.values;
    for (let slot = hashOfNumber(second, hashOfNumber(first)); ; slot++) {
      slot &= slots.length - 1;
      const at = 2 * (slots[slot] - 1);
      if (at < 0 || (pairs[at] === first && pairs[at + 1] === second)) return slot;
    }
  }

  /** The pair's number, or `ABSENT`. */
  find(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second)] - 1;
  }

  add(first: number, second: number): number {
    const slot = this.#slotOf(first, second);
    if (this.#slots[slot] > 0) return this.#slots[slot] - 1;
    this.#pairs.push(first);
    this.#pairs.push(second);
    const { count } = this;
    this.#slots[slot] = count;
    if (2 * count > this.#slots.length) {
      const pairs = this.#pairs.values;
      this.#slots = new Int32Array(2 * this.#slots.length);
      for (let i = 0; i < count; i++) this.#slots[this.#slotOf(pairs[2 * i], pairs[2 * i + 1])] = i + 1;
    }
    return count - 1;
  }
}
