// Every picture is a stroked path in a 24 by 24 box, so that SVG and the canvas can share it.
import type { TileIcon } from "../language/compose-tiles.js";

/** An arrow that runs up, bends right by `degrees` at `radius`, and runs on. */
function turnArrow(degrees: number, radius: number, stem: number, tail: number): string {
  const angle = (degrees * Math.PI) / 180;
  const ahead = ([x, y]: number[], heading: number, length: number): number[] => [
    x + length * Math.sin(heading),
    y - length * Math.cos(heading),
  ];
  const exit = [radius * (1 - Math.cos(angle)), -radius * Math.sin(angle)];
  const tip = ahead(exit, angle, tail);
  const barbs = [-0.75, 0.75].map((spread) => ahead(tip, angle + spread, -5));
  const extent = [[0, stem], [0, degrees > 90 ? -radius : 0], exit, tip, ...barbs];
  const shift = [0, 1].map((axis) => {
    const values = extent.map((point) => point[axis]);
    return 12 - (Math.min(...values) + Math.max(...values)) / 2;
  });
  const at = (point: number[]): string => point.map((value, axis) => (value + shift[axis]).toFixed(2)).join(" ");
  const shaft = `M${at([0, stem])}L${at([0, 0])}A${radius} ${radius} 0 0 1 ${at(exit)}L${at(tip)}`;
  return `${shaft}M${at(barbs[0])}L${at(tip)}L${at(barbs[1])}`;
}

export const TILE_ICONS: Record<TileIcon, string> = {
  hairpin: turnArrow(180, 5, 12, 11),
  turn1: turnArrow(140, 4.5, 12, 10),
  turn2: turnArrow(112, 6, 11, 8),
  turn3: turnArrow(88, 9, 5, 6),
  turn4: turnArrow(64, 12, 4, 6),
  turn5: turnArrow(45, 14, 4, 5),
  turn6: turnArrow(30, 16, 5, 5),
  flat: turnArrow(14, 24, 6, 6),
  square: turnArrow(90, 0.5, 13, 14),
  turn: "M4 12h16M15 7l5 5-5 5",
  caution: "M12 4v11M12 20v.01",
  doubleCaution: "M8.5 4v11M8.5 20v.01M15.5 4v11M15.5 20v.01",
  tripleCaution: "M6 4v11M6 20v.01M12 4v11M12 20v.01M18 4v11M18 20v.01",
  dontCut: "M6 6l12 12M18 6L6 18",
  narrows: "M5 21v-6l4-6V3M19 21v-6l-4-6V3",
  water: "M3 9q3-4 6 0t6 0t6 0M3 16q3-4 6 0t6 0t6 0",
  jump: "M3 20h3l6-6v6h9M12 9q4-5 9-1",
  crest: "M2 17c5 0 6-10 10-10s5 10 10 10",
  bumpy: "M2 15q2.5-8 5 0t5 0t5 0t5 0",
  bump: "M2 16h6q4-10 8 0h6",
  noData: "M12 3v2M12 9v1M12 14v1M12 19v2M6 7l-3 5 3 5M18 7l3 5-3 5",
  uncertain: "M7.5 8a4.5 4.5 0 1 1 7 3.7c-1.6 1-2.5 1.7-2.5 3.3M12 20v.01",
  finish: "M5 21V4h14v10H5M12 4v10M5 9h14",
};

export const ICONS = {
  ...TILE_ICONS,
  opens: "M18 5L6 12l12 7",
  tightens: "M6 5l12 7-12 7",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  skip: "M5 5l10 7-10 7zM19 5v14",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8q3.5 4 0 8",
  muted: "M4 9v6h4l5 4V5L8 9zM17 10l4 4M21 10l-4 4",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 0 0 0 11h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  merge: "M3 12h7M7 8l4 4-4 4M21 12h-7M17 8l-4 4 4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  warning: "M12 3L2 20h20zM12 10v4M12 17v.01",
  error: "M8 3h8l5 5v8l-5 5H8l-5-5V8zM9 9l6 6M15 9l-6 6",
  locate: "M12 2v3M12 19v3M2 12h3M19 12h3M12 5a7 7 0 1 0 .01 0M12 12v.01",
  start: "M6 21V4l13 5-13 5",
};

export type IconName = keyof typeof ICONS;
