import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { rounded } from "../timing.js";

function sizeOf(name, target) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: `export { ${name} } from "cornerfit";`,
      resolveDir: fileURLToPath(new URL(".", import.meta.url)),
    },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  const { contents } = outputFiles[0];
  return {
    import: name,
    "minified kB": rounded(contents.length / 1000),
    "gzipped kB": rounded(gzipSync(contents).length / 1000),
    under: target,
  };
}

export default function bundle() {
  const rows = [sizeOf("fitCircle", 40), sizeOf("measureCorner", null), sizeOf("analyzeDriveline", null)];
  return [{ title: "A page that imports one function, WASM included", rows }];
}
