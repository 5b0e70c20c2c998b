// Read by both AssemblyScript and TypeScript, so it keeps to what the two languages share.

/** What may differ from one record to the next. */
export enum Field {
  /** Nothing: it closes a record. */
  None,
  /** As JSON spells one. */
  Number,
  /** A date and time like 2024-06-01T09:30:00.25Z, as seconds since 1970. */
  Stamp,
  /** A table's cell, which gives no value. */
  Cell,
  /** A table's cell. Its value is the offset of its record where it differs from the one above, and else NaN. */
  Name,
}

/** A record is read in steps: some bytes that never change, and then a field. */
export enum Step {
  Bytes,
  ByteCount,
  Field,
  /** A number's decimal mark, or the delimiter that ends a cell. */
  Mark,
  /** Whether a number or stamp may be left out, which gives NaN. */
  MayBeEmpty,
  /** Where its values go, if it has any. */
  Column,
  /** The kernel's own: the cell above. */
  Above,
  AboveCount,
  Count,
}

/** So many zeros must follow the bytes, as they are read a vector at a time. */
export const PADDING = 32;
