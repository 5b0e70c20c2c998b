// Node takes longer to load zod's hundred files than all of the library's, so the one module that the main entry point
// needs it for gets the parts that it uses inlined.
import { buildSync } from "esbuild";
import { licenceOf } from "./licences.js";

const FILE = "dist/src/notes/style-schema.js";

buildSync({
  entryPoints: [FILE],
  outfile: FILE,
  allowOverwrite: true,
  bundle: true,
  format: "esm",
  banner: { js: `/*! ${licenceOf("node_modules/zod")} */` },
});
