import { CornerfitError, invalidFile } from "../errors.js";
import { isGzip } from "./detect-format.js";
import { gunzip, unzipEntry, zipNames } from "./inflate.js";
import { refusalOfEntries } from "./unread-formats.js";

/** A KMZ is a zip archive. Its document is doc.kml, or else the first KML file at its root, or else the first of all. */
function unzipKml(archive: Uint8Array): Uint8Array {
  const names = zipNames(archive).filter((name) => !/(?:^|\/)\._/.test(name));
  const [document] = [/^doc\.kml$/i, /^[^/\\]*\.kml$/i, /\.kml$/i].flatMap(
    (pattern) => names.find((name) => pattern.test(name)) ?? [],
  );
  if (document) return unzipEntry(archive, document);
  throw refusalOfEntries(names);
}

/** The content of a gzip or KMZ file. */
export function unpack(bytes: Uint8Array): Uint8Array {
  try {
    return isGzip(bytes) ? gunzip(bytes) : unzipKml(bytes);
  } catch (cause) {
    if (cause instanceof CornerfitError) throw cause;
    const other = isGzip(bytes) ? "" : " If it has a password or an unusual compression, unpack it first.";
    throw invalidFile(`The compressed file is cut off or damaged (${(cause as Error).message}).${other}`, { cause });
  }
}
