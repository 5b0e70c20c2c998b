// The first steps of reading, which need no parser.
import { CornerfitError, invalidFile, shown } from "../errors.js";
import { checkFileSize } from "./limits.js";
import type { Content } from "./recording.js";
import { refusalOfStart } from "./unread-formats.js";

/** Each is a folder here. */
export type Format =
  "xml" | "json" | "table" | "fit" | "nmea" | "vbo" | "line-table" | "parquet" | "pbf" | "rbr" | "assetto";

/** How track files usually end, before any `.gz`. Only a search of folders goes by these. */
export const TRACK_EXTENSIONS =
  "gpx kml kmz tcx fit nmea nma vbo osm pbf geojson geojsonl geojsons geojsonseq json jsonl ndjson csv tsv".split(" ");

const startsWith = (content: Content, magic: string): content is Uint8Array =>
  typeof content !== "string" && [...magic].every((mark, i) => content[i] === mark.charCodeAt(0));

export const isGzip = (content: Content): boolean => startsWith(content, "\x1f\x8b");
export const isParquet = (content: Content): boolean => startsWith(content, "PAR1");
export const isPbf = (content: Content): boolean =>
  typeof content !== "string" && startOf(content).startsWith("\n\tOSMHeader", 4);
export const isPacked = (content: Content): content is Uint8Array =>
  isGzip(content) || startsWith(content, "PK\x03\x04");

export function checkInput(input: Content): void {
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new CornerfitError("invalid-argument", `The input must be a string or a Uint8Array, got ${shown(input)}.`);
  }
  checkFileSize(input.length);
}

/** The input as text with Unix line ends and no byte-order mark. */
export function decodedText(input: Content): string {
  const text = typeof input === "string" ? input.replace(/^\uFEFF/, "") : new TextDecoder().decode(input);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

const HEAD_BYTES = 1 << 16;

/** The beginning of a text, from its first visible character. */
export function headOf(content: Content): string {
  const start =
    typeof content === "string"
      ? content.slice(0, HEAD_BYTES)
      : new Uint8Array(content.buffer, content.byteOffset, Math.min(content.byteLength, HEAD_BYTES));
  return decodedText(start).trimStart() || decodedText(content).trimStart().slice(0, HEAD_BYTES);
}

const START_BYTES = 264;

/** The first bytes, a character each. */
function startOf(content: Content): string {
  if (typeof content === "string") return content.slice(0, START_BYTES);
  return String.fromCharCode(
    ...new Uint8Array(content.buffer, content.byteOffset, Math.min(content.byteLength, START_BYTES)),
  );
}

/** A sentence begins a line, or follows a logger's own stamp on the first. A receiver's binary messages may lie between. */
const NMEA = /(?:^[^\n]{0,60}|\n(?:NMEA,)?)\$[A-OQ-Z][A-Z](?:RMC|GGA|GNS|GLL|VTG|ZDA|GSA|GSV|WPL|TXT),/;
/** The start of a line in WKT, or in hexadecimal WKB of either byte order. */
const LINE_CELL =
  /LINESTRING ?Z?M? ?\(|(?:\b|x)(?:01(?:0[257]00|E[ADF]03|D[257]07|B[ADF]0B)00[\dA-F]0|00[\dA-F]000000[257])[\dA-F]{64}/i;
const VBO = /^\[(?:header|column names)\]\s*$/im;

/** Version 7, and a count below 2^24. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the first bytes of a binary file.
const ASSETTO = /^\x07\0\0\0...\0/s;

/** Whether an INI file has this section, after nothing but comments, other sections and their keys. */
export function hasSection(head: string, name: string): boolean {
  const first = /^[ \t]*[^\s;#/].*/m.exec(head)?.[0].trim() ?? "";
  return /^\[[a-z]/i.test(first) && new RegExp(`^[ \\t]*\\[${name}\\]`, "im").test(head);
}
/** RFC 8142 puts this before each feature of a sequence. */
export const RECORD_SEPARATOR = "\x1e";
/** A whole GeoJSON feature on the first line, and more below. */
const FEATURE_LINES = /^\s*\{(?=.*"type" ?: ?"Feature")(?!.*"FeatureCollection").*\}[ \t]*\n\s*\{/;

export const isFeatureSequence = (text: string): boolean =>
  text.startsWith(RECORD_SEPARATOR) || FEATURE_LINES.test(text);

/** Text may hold a stray control code, or a terminal's in each row, but not many kinds of them, nor many zeros. */
function isBinary(start: string): boolean {
  const kinds = new Set(start.match(/[^\P{Cc}\s]/gu)).size;
  return kinds > 4 || start.slice(0, 16).includes("\0") || start.split("\0").length > 16;
}

/** A binary format shows in its first bytes, and a text format in its first line. */
export function formatOf(content: Content): Format {
  if (isParquet(content)) return "parquet";
  const start = startOf(content);
  if (typeof content !== "string" && start.startsWith(".FIT", 8) && [12, 14].includes(start.charCodeAt(0)))
    return "fit";
  if (typeof content !== "string" && ASSETTO.test(start)) return "assetto";
  if (isPbf(content)) return "pbf";
  const head = headOf(content);
  if (head === "") throw invalidFile("line 1: the file is empty.");
  if (!/^[<{]/.test(head) && NMEA.test(head.slice(0, 4096))) return "nmea";
  const refusal = refusalOfStart(start);
  if (refusal) throw refusal;
  if (isBinary(head.slice(0, 1024))) {
    const formats = "GPX, KML, TCX, GeoJSON or CSV";
    throw invalidFile(`line 1: this is binary of an unknown kind, or UTF-16; save it as ${formats} in UTF-8.`);
  }
  if (/^```.*\n\s*[<[{]/.test(head)) {
    throw invalidFile("line 1: the file is wrapped in a Markdown code fence; remove it.");
  }
  if (head.startsWith("<")) return "xml";
  if (hasSection(head, "driveline")) return "rbr";
  if (hasSection(head, "pacenotes")) {
    throw invalidFile("These are the notes of a Richard Burns Rally stage, not its line; give its driveline.ini.");
  }
  if (head.startsWith(RECORD_SEPARATOR)) return "json";
  if (!head.startsWith("{") && VBO.test(head.slice(0, 4096)) && /^\[column names\]/im.test(head)) return "vbo";
  const first = /^[ \t]*(?!\/\/)\S.*/m.exec(head)?.[0] ?? "";
  // A table's title may stand in brackets too.
  if (/^\s*(?:\{|\[\s*(?:$|[[\]{"\d-]))/.test(first)) return "json";
  return LINE_CELL.test(head) ? "line-table" : "table";
}

/** Whether some first bytes may be a network's. It is a guess, which spares other files a second reading. */
export function startsLikeMap(content: Content): boolean {
  const format = formatOf(content);
  if (format !== "xml" && format !== "json") return format === "pbf" || format === "parquet" || format === "line-table";
  return /<osm\b|"osm3s"|"type"\s*:\s*"(?:Feature|(?:Multi)?LineString)|"features"\s*:/.test(headOf(content));
}
