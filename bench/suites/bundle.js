import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { rounded } from "../timing.js";

/** The minified script of a page that imports one name. */
export function pageWith(name, options = { format: "esm" }) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: `export { ${name} } from "cornerfit";`,
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
    },
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    // esbuild mentions each file that it drops, unless the package lies in node_modules.
    logLevel: "error",
    ...options,
  });
  return outputFiles[0].text;
}

function sizeOf(name, target) {
  const script = pageWith(name);
  return {
    import: name,
    "minified kB": rounded(script.length / 1000),
    "gzipped kB": rounded(gzipSync(script).length / 1000),
    under: target,
  };
}

export default function bundle() {
  const rows = [
    sizeOf("fitCircle", 35),
    sizeOf("fitAlignment", 35),
    sizeOf("measureCorner", null),
    sizeOf("analyzeDriveline", null),
  ];
  return [{ title: "A page that imports one function, WASM included", rows }];
}
