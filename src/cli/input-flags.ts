import { type Command, InvalidArgumentError, Option } from "commander";
import {
  COLUMN_ROLES,
  COORDINATES,
  type ColumnRole,
  DECIMAL_MARKS,
  type ReadOptions,
} from "../formats/read-options.js";

export function parseNumber(text: string): number {
  const number = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(number)) throw new InvalidArgumentError("It must be a number.");
  return number;
}

export function parseCount(text: string): number {
  const number = parseNumber(text);
  if (!Number.isInteger(number) || number < 1) throw new InvalidArgumentError("It must be a whole number from 1.");
  return number;
}

/** A logger may number its out lap 0. */
export function parseLap(text: string): number {
  const number = parseNumber(text);
  if (!Number.isInteger(number) || number < 0) throw new InvalidArgumentError("It must be a whole number.");
  return number;
}

export const parseLaps = (text: string): number[] => text.split(",").map(parseLap);

export type InputFlags = Pick<ReadOptions, "track" | "coordinates" | "decimal" | "axes" | "join" | "tags"> & {
  [Role in ColumnRole as `${Role}Column`]?: string;
};

const CONTENTS: Record<ColumnRole, string> = {
  x: "metres east, by heading or number",
  y: "metres north",
  z: 'heights, or "none"',
  lat: "latitudes",
  lon: "longitudes",
  time: 'times, or "none"',
  accuracy: 'GPS accuracies, or "none"',
  speed: 'speeds, or "none"',
  course: 'compass courses, or "none"',
  lap: 'lap numbers, or "none"',
  id: 'track ids, or "none"',
  weight: 'weights, or "none"',
};

function addFlags(command: Command, unused: readonly ColumnRole[]): Command {
  const options = [
    new Option("--track <name|number>", "keep one track of a file that holds several"),
    ...COLUMN_ROLES.filter((role) => !unused.includes(role)).map(
      (role) => new Option(`--${role}-column <column>`, `a table's column of ${CONTENTS[role]}`),
    ),
    new Option("--coordinates <unit>", "what x and y are; in degrees x is the longitude").choices(COORDINATES),
    new Option("--decimal <mark>", "a table's decimal mark, where its numbers leave it open").choices(DECIMAL_MARKS),
    new Option("--axes <east,north,up>", "a sim's frame, such as x,-z,y where y is up"),
  ];
  for (const option of options) command.addOption(option.helpGroup("Reading the input:"));
  return command;
}

/** The flags of every command that reads tracks. */
export function addInputFlags(command: Command): Command {
  const options = [
    new Option(
      "--join",
      "join any lines that meet, as OpenStreetMap's ways are by default, and for curves any with a road's tags",
    ),
    new Option("--no-join", "keep each way of a map apart"),
    new Option(
      "--tags <key=values>",
      "keep a map's ways with this tag, such as railway=rail; may be repeated",
    ).argParser((tag, earlier: string[] = []) => [...earlier, tag]),
  ];
  addFlags(command, ["weight"]);
  for (const option of options) command.addOption(option.helpGroup("Reading the input:"));
  return command;
}

/** The same for a command that reads points, which have weights and no times. */
export function addPointFlags(command: Command): Command {
  return addFlags(command, ["time", "accuracy", "speed", "course", "lap"]);
}

export function readOptions(flags: InputFlags): ReadOptions {
  const { track, coordinates, decimal, axes, join, tags } = flags;
  const named = COLUMN_ROLES.map((role) => [role, flags[`${role}Column`]]).filter(([, choice]) => choice !== undefined);
  return { track, coordinates, decimal, axes, join, tags, columns: Object.fromEntries(named) };
}
