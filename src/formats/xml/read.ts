import { SaxesParser } from "saxes";
import { invalidFile, placed, shown } from "../../errors.js";
import { decodedText } from "../detect-format.js";
import { landXml } from "../landxml/dialect.js";
import { LikePoints } from "../like-points.js";
import { checkNesting, checkPointsIn, lastLine, lineAt } from "../limits.js";
import type { ReadSettings } from "../read-options.js";
import type { Content, Found, Purpose } from "../recording.js";
import { refusalOfRoot } from "../unread-formats.js";
import { type Dialect, EarlierFault } from "./dialect.js";
import { gpx } from "./gpx.js";
import { kml } from "./kml.js";
import { localNames } from "./local-names.js";
import { osm } from "./osm.js";
import { tcx } from "./tcx.js";

const DIALECTS = new Map<string, (purpose: Purpose, options: ReadSettings) => Dialect>([
  ["gpx", gpx],
  ["kml", kml],
  ["landxml", landXml],
  ["osm", osm],
  ["trainingcenterdatabase", tcx],
]);

const POINT_TAG = /<(?:\w+:)?(?:trkpt|rtept|wpt|rpt|Trackpoint|coord)\b/g;

function dialectOf(root: string, purpose: Purpose, options: ReadSettings): Dialect {
  const dialect = DIALECTS.get(root);
  if (dialect) return dialect(purpose, options);
  throw refusalOfRoot(root) ?? invalidFile(`the root element must be that of GPX, KML or TCX, got ${shown(root)}.`);
}

const DECLARED_ENCODING = /^\s*<\?xml[^>]*encoding=["'](iso-8859-(?:[1-9]|15)|windows-125\d|latin1)["']/i;
const CDATA_OR_BARE_AMPERSAND = /<!\[CDATA\[.*?(?:\]\]>|$)|&(?!#?\w+;)/gs;

/** The text in the encoding that it declares. Several apps write a name's "&" as it is, which can mean nothing else. */
function xmlText(file: Content): string {
  let text = decodedText(file);
  const encoding = DECLARED_ENCODING.exec(text.slice(0, 200))?.[1];
  if (encoding && typeof file !== "string" && text.includes("\uFFFD"))
    text = decodedText(new TextDecoder(encoding).decode(file));
  return text.includes("&")
    ? text.replace(CDATA_OR_BARE_AMPERSAND, (found) => (found === "&" ? "&amp;" : found))
    : text;
}

const POINT_START = /<(?:trkpt|rtept)\s/g;
/** A GPX point of no great length, and the spaces after it. */
const POINT = /(<(\w+)[^<>]{0,200}(?:\/>|(?<!\/)>.{0,2000}?<\/\2>))(\s*)/sy;

function matchFrom(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Writes a text to its parser, all but the runs of points that are like one which the parser has just taken. */
function feed(text: string, write: (piece: string) => Dialect | undefined, skip: (lines: number) => void): void {
  const like = new LikePoints(text);
  for (let at = 0; at < text.length; ) {
    const start = matchFrom(POINT_START, text, like.due)?.index ?? text.length;
    const points = write(text.slice(at, start))?.points;
    const [, point = "", , spaces = ""] = matchFrom(POINT, text, start) ?? [];
    const before = points?.segment()?.length ?? 0;
    write(point);
    const segment = points?.segment();
    // What looks like a point may lie in a comment.
    const pattern = segment?.length === before + 1 ? points?.patternOf(spaces + point) : undefined;
    at = start + point.length;
    if (!segment || !pattern) like.putOff(at);
    else {
      at = like.read(at, segment, pattern);
      skip((segment.length - before - 1) * (lineAt(spaces + point, Infinity) - 1));
    }
  }
}

/** GPX, KML, TCX, LandXML or OpenStreetMap, by the root. No tree is built, and no entity or outside resource is resolved. */
export function read(file: Content, options: ReadSettings, purpose: Purpose): Found {
  const text = xmlText(file);
  checkPointsIn(text, POINT_TAG);
  const parser = new SaxesParser();
  /** The open elements are those from 1 to `depth`. Pushing and popping would cost more. */
  const path = [""];
  let depth = 0;
  let dialect: Dialect | undefined;
  let content = "";
  const localName = localNames();
  parser.on("opentag", (tag) => {
    const name = localName(tag.name);
    checkNesting(++depth);
    path[depth] = name;
    dialect ??= dialectOf(name, purpose, options);
    dialect.open(name, tag.attributes);
    content = "";
  });
  const gather = (piece: string): void => {
    content += piece;
  };
  parser.on("text", gather);
  parser.on("cdata", gather);
  parser.on("closetag", () => {
    depth--;
    dialect?.close(path[depth + 1], content, path[depth]);
    content = "";
  });
  parser.on("error", ({ message }) => {
    throw invalidFile(`not valid XML: ${message.replace(/^\d+:\d+: /, "").slice(0, 100)}`);
  });

  const start = text.indexOf("<");
  let skippedLines = lineAt(text, start) - 1;
  const write = (piece: string): Dialect | undefined => {
    parser.write(piece);
    return dialect;
  };
  try {
    feed(text.slice(start), write, (lines) => {
      skippedLines += lines;
    });
  } catch (error) {
    const line = skippedLines + parser.line - (error instanceof EarlierFault ? error.lines : 0);
    throw placed(`line ${line}`, error);
  }
  if (dialect && depth === 0) return dialect.finish();
  const inside = depth > 0 ? ` inside ${shown(path[depth])}` : "";
  throw invalidFile(`line ${lastLine(text)}: the file is cut off${inside}.`);
}
