// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these are the first bytes of binary files.
// Formats that people bring and cornerfit does not read, each with the way to one that it does.
import { type CornerfitError, invalidFile } from "../errors.js";

/** What gives a format away, its name, and what to do with it. */
type Unread = [RegExp, string, string];

const ogr2ogr = (file: string): string => `convert it with GDAL: ogr2ogr -t_srs EPSG:4326 roads.geojson ${file}`;
const gpsbabel = (format: string): string =>
  `convert it with: gpsbabel -t -i ${format} -f log.${format} -o gpx -F log.gpx`;
const SHEET = "save the sheet as CSV";
const NO_TRACK = "give the track itself, as GPX or CSV for instance";

/** By their first bytes, read as Latin-1. */
const BY_START: Unread[] = [
  [/^\0\0'\n/, "a Shapefile", ogr2ogr("roads.shp")],
  [/^\x03.[\x01-\x0c][\x01-\x1f].{8}\0\0/s, "a Shapefile's table (.dbf)", ogr2ogr("roads.shp")],
  [/^(?:GEOGCS|PROJCS)\["/, "a Shapefile's coordinate system (.prj)", ogr2ogr("roads.shp")],
  [/^SQLite format 3\0.{52}GP/s, "a GeoPackage", ogr2ogr("roads.gpkg")],
  [/^SQLite format 3\0/, "an SQLite database", "export its points as CSV"],
  [/^fgb.fgb/s, "FlatGeobuf", ogr2ogr("roads.fgb")],
  [
    /^(?:\s*999\s*\n.*\n)?\s*0\s*\nSECTION\s|^AutoCAD Binary DXF/,
    "a DXF drawing",
    "export points along the line as CSV",
  ],
  [/^AC10\d\d\0/, "a DWG drawing", "export points along the line as CSV"],
  [/^\xff\xe0.o5m/s, "OpenStreetMap's O5M", "convert it with: osmium cat map.o5m -o map.osm.pbf"],
  [/^@\0{7}/, "a MoTeC log (.ld)", "export it from i2 as CSV"],
  [/^[\x01\x02]\0{3}.{4}[<h]\x01?\0\0/s, "iRacing's telemetry (.ibt)", "export it as CSV, with Mu for instance"],
  [/^<hCNF/, "an AiM log (.xrk)", "export it from Race Studio as CSV"],
  [/^x[\x01\x9c\xda]/, "packed with zlib, as an AiM log (.xrz) is", "export it from its program as CSV"],
  [/^(?:MDF {5}|UnFinMF )/, "an ASAM MDF log", "export it as CSV, with asammdf for instance"],
  [/^\xb5b/, "a u-blox log (UBX)", "have the receiver write NMEA, or export the log from u-center as KML"],
  [/^MsRc/, "a Garmin database (GDB)", gpsbabel("gdb")],
  [/^A\w{3}.*\r?\nH[FO](?:DTE|FXA|\w+:)/, "an IGC flight log", gpsbabel("igc")],
  [/^OziExplorer Track/, "an OziExplorer track", gpsbabel("ozi")],
  [/^(?:#ROSBAG V|\x89MCAP)/, "a ROS bag", "export its positions as CSV"],
  [
    /^(?:\xff\xd8\xff|\x89PNG\r|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|\0\0\x01\0.\0|P[1-6]\n\d+ \d+\n|RIFF.{4}WEBP|\0...ftyp(?:hei[cx]|mif1|avif))/s,
    "a picture",
    NO_TRACK,
  ],
  [/^(?:\0...ftyp|RIFF.{4}AVI |\x1aE\xdf\xa3)/s, "a video", "extract its GPS track as GPX, with ExifTool for instance"],
  [/^%PDF-/, "a PDF", NO_TRACK],
  [/^\{\\rtf/, "rich text (RTF)", "save it as plain text"],
  [/^\s*<(?:!doctype html|html)/i, "a web page", "if it should be a track, download the file itself"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", "fetch the file with git lfs pull"],
  [/^ARROW1/, "an Arrow table", "save it as Parquet or CSV"],
  [/^(?:\x89HDF|MATLAB \d|\x93NUMPY)/, "an HDF5, MATLAB or NumPy file", "export its points as CSV"],
  [/^\xd0\xcf.\xe0/s, "an Excel workbook", SHEET],
  [/^BZh\d1AY/, "packed with bzip2", "unpack it with bunzip2"],
  [/^\xfd7zXZ/, "packed with xz", "unpack it with unxz"],
  [/^\(\xb5\/\xfd/, "packed with Zstandard", "unpack it with unzstd"],
  [/^\x04"M\x18/, "packed with LZ4", "unpack it with unlz4"],
  [/^\x1f\x8b/, "gzipped twice", "unpack it with gunzip"],
  [/^7z\xbc\xaf/, "a 7-Zip archive", "unpack it"],
  [/^Rar!\x1a/, "a RAR archive", "unpack it"],
  [/^.{257}ustar[\0 ]/s, "a tar archive", "unpack it"],
];

/** By the name of a file in a zip archive. */
const BY_ENTRY: Unread[] = [
  [/\.shp$/i, "a zipped Shapefile", ogr2ogr("/vsizip/roads.zip")],
  [/\.gdbtable$/i, "a zipped Geodatabase", ogr2ogr("/vsizip/roads.zip")],
  [/^session\.json$/, "a RaceChrono session (.rcz)", "export it from the app as CSV or VBO"],
  [/^xl\/workbook\./, "an Excel workbook (.xlsx)", SHEET],
  [/^(?:content\.xml|Index\/Document\.iwa)$/, "an OpenDocument or Numbers file", SHEET],
  [/^word\/document\.xml$/, "a Word document", NO_TRACK],
];

/** By an XML root element or a JSON type, in lower case. */
const BY_ROOT: Unread[] = [
  [/^opendrive$/, "OpenDRIVE", "export points along the road as CSV"],
  [/^featurecollection$/, "GML", ogr2ogr("roads.gml")],
  [/^topology$/, "TopoJSON", ogr2ogr("roads.topojson")],
  [/^ldxfile$/, "a MoTeC log's side file (.ldx)", "export the log from i2 as CSV"],
  [/^svg$/, "a picture (SVG)", NO_TRACK],
  [/^workbook$/, "an Excel workbook", SHEET],
];

const refusalOf = (name: string, remedy: string): CornerfitError =>
  invalidFile(`This is ${name}, which cornerfit does not read; ${remedy}`);

function refusal(formats: readonly Unread[], signs: readonly string[]): CornerfitError | undefined {
  const known = formats.find(([pattern]) => signs.some((sign) => pattern.test(sign)));
  return known && refusalOf(known[1], known[2]);
}

export const refusalOfStart = (start: string): CornerfitError | undefined => refusal(BY_START, [start]);
export const refusalOfRoot = (root: string): CornerfitError | undefined => refusal(BY_ROOT, [root.toLowerCase()]);
export const refusalOfEntries = (names: readonly string[]): CornerfitError =>
  refusal(BY_ENTRY, names) ?? refusalOf("a zip archive", "unpack it, and give the track in it");
