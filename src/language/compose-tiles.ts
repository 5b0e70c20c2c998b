import { isTightening, type StructuredFields } from "../notes/fields.js";
import { scaleOf, severityForValue } from "../notes/severity.js";
import { fieldsOf, type NoteFields } from "../notes/structured.js";
import { loadStyle } from "../notes/style.js";
import type { Style } from "../notes/style-schema.js";
import { type ComposeOptions, checkComposeOptions, type NoteContext } from "./compose-text.js";
import {
  cautionWord,
  changePhrase,
  endingCall,
  gradeWord,
  lengthWord,
  linkWord,
  type Modifier,
  spokenModifiers,
} from "./phrases.js";

const MOST_TILES = 4;

/** The turns that have a picture, each from the least `cornerSeverity` that it stands for. */
const TURNS = [
  { icon: "hairpin", from: 73, color: "#ff6b9d" },
  { icon: "turn1", from: 62.5, color: "#ff7063" },
  { icon: "turn2", from: 52, color: "#ff9349" },
  { icon: "turn3", from: 41.5, color: "#ffb938" },
  { icon: "turn4", from: 31, color: "#e9dc4a" },
  { icon: "turn5", from: 20.5, color: "#97d65f" },
  { icon: "turn6", from: 10, color: "#4fcdaa" },
  { icon: "flat", from: 0, color: "#74bdf5" },
] as const;
const SQUARE = { icon: "square", color: TURNS[2].color } as const;
const CAUTIONS = [
  { icon: "caution", color: "#ffd43b" },
  { icon: "doubleCaution", color: TURNS[2].color },
  { icon: "tripleCaution", color: TURNS[1].color },
] as const;
const NEUTRAL = "#cfd6de";
const UNKNOWN = "#c4b5fd";

export type TileIcon =
  | (typeof TURNS)[number]["icon"]
  | (typeof CAUTIONS)[number]["icon"]
  | Modifier["word"]
  | "square"
  | "turn"
  | "noData"
  | "uncertain"
  | "finish";

/** One picture of a note. Its words are the style's, and those that it lacks are null. */
export interface Tile {
  /** The name of the picture, the same in every style. */
  icon: TileIcon;
  label: string;
  /** Null on every tile but the corner's. */
  side: "left" | "right" | null;
  /** A background as `#rrggbb`, light enough for black ink. */
  color: string;
  /** On the corner's tile: the word for short, long or extra long. */
  length: string | null;
  /** On the corner's tile: its change of radius. */
  mark: { icon: "opens" | "tightens"; label: string } | null;
  /** On the corner's tile: don't cut. */
  badge: { icon: "dontCut"; label: string } | null;
  /** On the first tile: the link word. */
  link: string | null;
  /** On the last tile: the distance to the next note. */
  distance: string | null;
  /** On every tile of a note that the recording is too inaccurate for. */
  uncertain: boolean;
  /** On the corner's tile, or else the first: the crew's own words, where there are any. */
  before?: string;
  after?: string;
}

function tile(icon: TileIcon, label: string, color = NEUTRAL): Tile {
  return {
    icon,
    label,
    side: null,
    color,
    length: null,
    mark: null,
    badge: null,
    link: null,
    distance: null,
    uncertain: false,
  };
}

function turnOf({ cornerSquare, cornerSeverity }: StructuredFields, style: Style): Pick<Tile, "icon" | "color"> {
  if (cornerSquare) return SQUARE;
  if (cornerSeverity <= 0) return { icon: "turn", color: NEUTRAL };
  // The picture follows the grade that is spoken, so that the two never disagree.
  const { value, hairpin } = severityForValue(scaleOf(style), cornerSeverity);
  return hairpin ? TURNS[0] : (TURNS.slice(1).find(({ from }) => value >= from) ?? TURNS[1]);
}

function cornerTile(fields: StructuredFields, style: Style, tightensTo?: number): Tile {
  const { words } = style;
  const { icon, color } = turnOf(fields, style);
  const side = fields.cornerDirection < 0 ? "left" : "right";
  const change = changePhrase(fields, tightensTo, style);
  return {
    ...tile(icon, gradeWord(fields, style) || words[side], color),
    side,
    length: lengthWord(fields.cornerLength, words) || null,
    mark: change ? { icon: isTightening(fields.cornerRadiusChange) ? "tightens" : "opens", label: change } : null,
    badge: fields.modDontCut && words.dontCut ? { icon: "dontCut", label: words.dontCut } : null,
  };
}

/** `composeTiles` for fields, a style and a context that are already checked. */
export function tilesOf(fields: StructuredFields, style: Style, context: NoteContext): Tile[] {
  const { words } = style;
  const hasCorner = fields.cornerDirection !== 0;
  const all: Tile[] = [];
  const caution = CAUTIONS[fields.caution - 1];
  if (caution && cautionWord(fields.caution, words))
    all.push(tile(caution.icon, cautionWord(fields.caution, words), caution.color));
  if (context.noData) all.push(tile("noData", words.noData, UNKNOWN));
  if (hasCorner) all.push(cornerTile(fields, style, context.words?.tightensTo));
  for (const { word } of spokenModifiers(fields)) {
    if (words[word] && (word !== "dontCut" || !hasCorner)) all.push(tile(word, words[word]));
  }
  if (context.uncertain) all.push(tile("uncertain", words.uncertain, UNKNOWN));

  const tiles = all.slice(0, MOST_TILES);
  if (fields.finishLine && words.finish) tiles.push(tile("finish", words.finish));
  const { before, after } = context.words ?? {};
  const host = tiles.find(({ side }) => side) ?? tiles.at(0);
  if (host) Object.assign(host, before && { before }, after && { after });
  else if (before || after) tiles.push(tile("caution", [before, after].filter(Boolean).join(", ")));
  else return tiles;
  for (const each of tiles) each.uncertain = context.uncertain === true;
  tiles[0].link = linkWord(context.gapBefore, style) || null;
  tiles[tiles.length - 1].distance = endingCall(context, style) || null;
  return tiles;
}

/** A note as up to four display tiles in spoken order, and one more for the finish. */
export function composeTiles(note: NoteFields, options: ComposeOptions = {}): Tile[] {
  checkComposeOptions(options);
  return tilesOf(fieldsOf(note), loadStyle(options.style), options);
}
