// All that the current game needs of a mission's `rally/` folder, as text.

import type { Spline } from "../../driveline/driveline.js";
import { checkOptionNames, type OptionNames } from "../../options.js";
import type { Line } from "../../road/create.js";
import { locateInOrder } from "../../road/locate.js";
import { modelOf, type Road, stationAt } from "../../road/road.js";
import { type GameLine, gameLineOf, lineOfSpline, splineOf } from "../game/line.js";
import { checkIsNotebook } from "../notebook/expect.js";
import { checkNesting, gameJson } from "../notebook/game-json.js";
import { currentRecord } from "../notebook/record.js";
import { hasSlotsCorner } from "../notebook/slots.js";
import type { Notebook } from "../notebook/types.js";
import { OFF_LINE_METRES } from "../place/own-points.js";
import { ownRoad, PLACE_OPTIONS, type PlaceOptions } from "../place/place.js";
import { levelWarnings } from "./level.js";
import { type Migration, migrated } from "./migrate.js";

const SPLINE_PATH = "rally/drivelineSpline.json";
const NOTEBOOK_PATH = "rally/notebooks/structured.notebook.json";

/** A new spline keeps this near its line. The game's own metre would flatten a slight or short bend. */
const TOLERANCE_METRES = 0.25;
/** Of a road, this many stretches are compared with a mission's line. */
const STRETCHES = 50;

export interface RallyFolderOptions extends PlaceOptions {
  /** The road of the line that the mission has already. That line stays if it runs along the notes' road. */
  missionRoad?: Road;
}

const FOLDER_OPTIONS: OptionNames<RallyFolderOptions> = { ...PLACE_OPTIONS, missionRoad: true };

export interface RallyFolder extends Migration {
  /** The text of each file, by its path from the mission's folder. */
  files: Record<string, string>;
}

/** The `properties` of the spline that is replaced stay the mission's. */
function splineText({ nodes, isLoop, text }: Spline, name: string, replaced: Spline | undefined): string {
  if (text) return text;
  const { properties } = replaced?.text ? (JSON.parse(replaced.text) as { properties?: unknown }) : {};
  const spline = { version: 1, name: name || "Driveline", isLoop, nodes };
  return `${properties === undefined ? JSON.stringify(spline) : gameJson({ ...spline, properties })}\n`;
}

function runsAlong(line: GameLine, road: Road): boolean {
  const at = (i: number) => stationAt(road, (road.length * i) / STRETCHES);
  const stretches = Array.from({ length: STRETCHES }, (_, i) => [at(i + 0.25), at(i + 0.75)] as const);
  const along = locateInOrder(line, stretches).filter(
    (feet) => feet && feet[0].index < feet[1].index && feet.every(({ offset }) => offset <= OFF_LINE_METRES),
  );
  return along.length > STRETCHES / 2;
}

/** Slots that were written in the game keep their calls only on the line that the game itself makes. */
function newLine({ pacenotes }: Notebook, road: Road): GameLine {
  const hasGameCalls = pacenotes.some((note) => hasSlotsCorner(note) && !currentRecord(note));
  return hasGameCalls ? gameLineOf(road) : lineOfSpline(splineOf(road, TOLERANCE_METRES));
}

/** A notebook of any generation as slots, with the spline on which the game will call them as they were written. */
export function rallyFolder(notebook: Notebook, line: Line, options: RallyFolderOptions = {}): RallyFolder {
  checkOptionNames(options, FOLDER_OPTIONS);
  checkIsNotebook(notebook);
  const road = ownRoad(line, options);
  const own = options.missionRoad && gameLineOf(options.missionRoad);
  const gameLine = own && runsAlong(own, road) ? own : newLine(notebook, road);
  const migration = migrated(notebook, { ...options, driveline: road, to: "slots" }, gameLine);
  checkNesting(migration.notebook);
  const files = {
    [SPLINE_PATH]: splineText(gameLine.spline, road.name, modelOf(options.missionRoad ?? road).recording.spline),
    [NOTEBOOK_PATH]: `${gameJson(migration.notebook)}\n`,
  };
  return { ...migration, warnings: [...migration.warnings, ...levelWarnings(road)], files };
}
