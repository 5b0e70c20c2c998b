// The chips beside the road: which of them there is room for, and what they look like.

import { shortGrade } from "../../language/style-forms.js";
import { middleOf } from "../../road/stretch.js";
import { ICONS, type IconName } from "../icons.js";
import type { Editor } from "../model/editor.js";
import { leadTile, type Row } from "../model/rows.js";
import { type Theme, TILE_INK } from "../theme.js";
import type { Place } from "./camera.js";
import type { RoadPath } from "./road-path.js";

export const CHIP_HEIGHT = 20;
const ICON_SIZE = 14;
const PADDING = 4;
/** Chips claim the cells of a grid of this many pixels. */
const CELL = 8;
const OFF_ROAD = 10;
/** In pixels a metre. */
const FAR_BELOW = 0.5;
const ABEAM = Math.PI / 2;
/** The urgency from which a chip is placed before those of the start and the end. */
const BEFORE_ENDS = 200;

interface Chip {
  icon: IconName;
  text: string;
  color: string;
  mirrored: boolean;
  flagged: boolean;
}

/** A chip whose middle lies `offset` pixels from a place on the road. */
export interface Label {
  row?: Row;
  place: Place;
  offset: Place;
  image: HTMLCanvasElement;
  width: number;
}

/** A label that has no room yet; `sides` are the bearings from the road in which it may lie, the best first. */
type Candidate = Omit<Label, "offset"> & { sides: number[] };

function paintChip({ icon, text, color, mirrored, flagged }: Chip, theme: Theme): HTMLCanvasElement {
  const image = document.createElement("canvas");
  const pen = image.getContext("2d") as CanvasRenderingContext2D;
  const font = `700 12px ${theme.font}`;
  pen.font = font;
  const plain = Math.ceil(ICON_SIZE + 2 * PADDING + (text ? pen.measureText(text).width + 3 : 0));
  const width = plain + (flagged ? 14 : 0);
  image.width = Math.ceil(width * devicePixelRatio);
  image.height = Math.ceil(CHIP_HEIGHT * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.roundRect(0, 0, width, CHIP_HEIGHT, 5);
  pen.clip();
  Object.assign(pen, { font, fillStyle: color, textBaseline: "middle" });
  pen.fillRect(0, 0, plain, CHIP_HEIGHT);
  pen.fillStyle = "#b3141f";
  pen.fillRect(plain, 0, width - plain, CHIP_HEIGHT);
  pen.fillStyle = "#fff";
  pen.fillText("!", plain + 5, CHIP_HEIGHT / 2 + 1);
  pen.fillStyle = TILE_INK;
  pen.fillText(text, PADDING + ICON_SIZE + 2, CHIP_HEIGHT / 2 + 1);
  pen.translate(PADDING + ICON_SIZE / 2, CHIP_HEIGHT / 2);
  pen.scale(((mirrored ? -1 : 1) * ICON_SIZE) / 24, ICON_SIZE / 24);
  pen.translate(-12, -12);
  Object.assign(pen, { strokeStyle: TILE_INK, lineWidth: 3, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(ICONS[icon]));
  return image;
}

function chipOf(row: Row, isFar: boolean): Chip {
  const tile = leadTile(row);
  // From afar their long words would hide the road, and their pictures cannot be mistaken.
  const isPlain = isFar && (tile?.icon === "hairpin" || tile?.icon === "square");
  const text = !isPlain && (tile?.side || tile?.icon === "noData") ? shortGrade(tile.label) : "";
  return {
    icon: tile?.icon ?? "pencil",
    text: tile?.uncertain ? `${text}?` : text,
    color: tile?.color ?? "#cfd6de",
    mirrored: tile?.side === "left",
    flagged: row.findings.length > 0,
  };
}

/** Where chips compete for room, findings and gaps win, then uncertain notes, and then the slower corner. */
function urgency({ note, findings }: Row): number {
  if (findings.some(({ level }) => level === "error")) return BEFORE_ENDS + 1;
  if (findings.length > 0 || note?.noData) return BEFORE_ENDS;
  const { cornerDirection = 0, cornerSeverity = 0 } = note?.structured ?? {};
  return (cornerDirection ? cornerSeverity : -2) + (note?.uncertain ? 99 : 0);
}

/** Lays chips out for a whole road at one zoom, so that panning neither moves them nor costs a new layout. */
export class Labels {
  readonly #theme: Theme;
  readonly #images = new Map<string, HTMLCanvasElement>();
  #ranked: { rows: readonly Row[]; selected?: Row; isFar: boolean; candidates: Candidate[] } | undefined;
  #laid: { scale: number; labels: Label[] } | undefined;

  constructor(theme: Theme) {
    this.#theme = theme;
  }

  at(scale: number, path: RoadPath, editor: Editor): Label[] {
    const { rows, selected } = editor;
    const isFar = scale < FAR_BELOW;
    if (this.#ranked?.rows !== rows || this.#ranked.selected !== selected || this.#ranked.isFar !== isFar) {
      this.#ranked = { rows, selected, isFar, candidates: this.#candidates(path, editor, isFar) };
      this.#laid = undefined;
    }
    if (this.#laid?.scale === scale) return this.#laid.labels;
    const taken = new Set<number>();
    // Far out, chips keep their distance, so that the road shows between them.
    const clearance = scale < 0.06 ? 22 : 0;
    const labels = this.#ranked.candidates.flatMap(({ sides, ...label }) => {
      for (const side of sides) {
        const offset = {
          x: Math.cos(side) * (OFF_ROAD + label.width / 2),
          y: -Math.sin(side) * (OFF_ROAD + CHIP_HEIGHT / 2),
        };
        const middle = { x: label.place.x * scale + offset.x, y: -label.place.y * scale + offset.y };
        if (claim(taken, middle, label.width + clearance, CHIP_HEIGHT + clearance)) return { ...label, offset };
      }
      return [];
    });
    this.#laid = { scale, labels };
    return labels;
  }

  #candidates(path: RoadPath, { rows, selected, stage }: Editor, isFar: boolean): Candidate[] {
    const candidate = (chip: Chip, distance: number, turns: number[], row?: Row): Candidate => {
      const key = Object.values(chip).join();
      const image = this.#images.get(key) ?? paintChip(chip, this.#theme);
      this.#images.set(key, image);
      const place = path.road.at(distance);
      return {
        row,
        place,
        image,
        width: image.width / devicePixelRatio,
        sides: turns.map((turn) => place.heading + turn),
      };
    };
    const end = { color: "#e6eaee", mirrored: false, flagged: false };
    const rank = (row: Row): number => (row === selected ? 1000 : urgency(row));
    const ranked = rows.toSorted((a, b) => rank(b) - rank(a));
    const ofRow = (row: Row): Candidate => {
      // On the outside of the corner, which leaves the inside to its circles. A finding may take either side.
      const outside = (row.note?.structured.cornerDirection || 1) * ABEAM;
      return candidate(
        chipOf(row, isFar),
        middleOf(row),
        row.findings.length > 0 ? [outside, -outside] : [outside],
        row,
      );
    };
    const { start } = stage.driven;
    const behind = start === 0 ? [Math.PI] : [];
    return [
      ...ranked.filter((row) => rank(row) >= BEFORE_ENDS).map(ofRow),
      candidate({ ...end, icon: "start", text: "Start" }, start, [...behind, ABEAM, -ABEAM]),
      candidate({ ...end, icon: "finish", text: "End" }, path.road.length, [0, ABEAM, -ABEAM]),
      ...ranked.filter((row) => rank(row) < BEFORE_ENDS).map(ofRow),
    ];
  }
}

/** Takes the grid's cells under a box, unless one is taken already. */
export function claim(taken: Set<number>, { x, y }: Place, width: number, height: number): boolean {
  const cells: number[] = [];
  for (let column = Math.floor((x - width / 2) / CELL); column * CELL < x + width / 2; column++) {
    for (let row = Math.floor((y - height / 2) / CELL); row * CELL < y + height / 2; row++) {
      const cell = column * 2 ** 26 + row;
      if (taken.has(cell)) return false;
      cells.push(cell);
    }
  }
  for (const cell of cells) taken.add(cell);
  return true;
}
