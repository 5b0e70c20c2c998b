// The shape of a style. style-check.ts holds the same as rules, which the compiler compares with these types.

export const NEEDED_WORDS = ["left", "right", "square", "noData", "uncertain"] as const;
/** These may be empty, and are then not said. */
export const OTHER_WORDS = [
  ...["short", "long", "extraLong", "opens", "tightens", "caution", "doubleCaution", "tripleCaution", "dontCut"],
  ...["narrows", "water", "jump", "crest", "bumpy", "bump", "over", "finish", "into", "and"],
] as const;
export const LABELS = [
  ...["page", "note", "oneNote", "notes", "style", "units", "metres", "yards", "kilometres", "miles"],
  ...["lap", "reversed", "warning", "next", "end", "caveat"],
] as const;

export type Words = Record<(typeof NEEDED_WORDS | typeof OTHER_WORDS)[number], string>;
export type Labels = Record<(typeof LABELS)[number], string>;

/** One grade of a style: its word, its `cornerSeverity` value and the diameter in metres that it stands for. */
export type Severity = {
  name: string;
  spoken?: string;
  /** The whole grade of which a plus or minus grade is a shade. */
  of?: string;
  value: number;
  diameter: number;
  /** Its largest diameter, by default halfway to the next grade's. */
  upTo?: number;
  hairpin?: boolean;
  aliases?: string[];
  length?: { shortBelow: number; longFrom: number; extraLongFrom: number };
};

/** A pacenote system as plain JSON. */
export type Style = {
  $schema?: string;
  schemaVersion: 1;
  name: string;
  language?: string;
  units: "metres" | "yards";
  order?: ("grade" | "direction" | "length")[];
  compact?: boolean;
  /** From the tightest to the fastest. */
  severities: Severity[];
  words: Words;
  spoken?: Partial<Words>;
  sideWords?: string[];
  links: { silentBelow: number; intoBelow: number; andBelow: number };
  system: { countdown: string[] } & Record<"go" | "finish" | "damage" | "intro" | "outro", string> &
    Partial<Record<"seconds" | "falseStart" | "rescheduled" | "noStart" | "offRoad" | "wrongWay" | "lost", string>>;
  labels?: Partial<Labels>;
};

type Tables = "words" | "links" | "system";

/** What a style changes of the one that it `extends`. */
export type StyleExtension = Partial<Omit<Style, Tables>> & { [Table in Tables]?: Partial<Style[Table]> } & {
  extends: string;
  grades?: Record<string, string | { name: string; spoken: string }>;
  plusMinus?: { plus: string; minus: string };
};
