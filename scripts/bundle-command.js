// Replaces the compiled command with a bundle, as Node takes longer to find and link modules than to analyse a stage.
// What a plain `analyze` needs becomes one file. Whatever else the source loads with import() still waits for its use.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, posix, relative, resolve, sep } from "node:path";
import { build } from "esbuild";
import { licenceOf, packagesIn } from "./licences.js";

/** In dist/src. It lies as deep as cli/, so one relative path serves every file of the bundle. */
const FOLDER = "command";
/** With all that they import, these make the first file. Their exports must differ in name. */
const CORE = [
  "cli/program",
  "cli/analyze",
  "node/tracks",
  "formats/table/read",
  "notes/analyze",
  "analysis/track",
  "formats/sheet",
];
/** The core's libraries, and those that come as dozens of files. Any other is loaded from where it is installed. */
const BUNDLED = /^(?:commander|cli-progress|zod|papaparse|flatbush|@assemblyscript\/loader|hyparquet(?:-\w+)?)(?:\/|$)/;

const sourceOf = (name) => resolve("src", `${name}.ts`);
const sourceNamedBy = ({ resolveDir, path }) => resolve(resolveDir, path).replace(/\.js$/, ".ts");
const exportAll = (path) => `export * from ${JSON.stringify(path)};`;
const generated = (contents) => ({ contents, resolveDir: "." });

/** The loader ships no licence text, and comes under that of its compiler. */
const packages = new Set(["node_modules/assemblyscript"]);

async function bundle(options) {
  const { metafile, warnings } = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    // Names stay, so that a stack trace can be read.
    minifyWhitespace: true,
    lineLimit: 160,
    legalComments: "none",
    metafile: true,
    ...options,
  });
  if (warnings.length > 0) throw new Error("The command may not work as a bundle.");
  for (const folder of packagesIn(metafile)) packages.add(folder);
}

/** esbuild makes a file for each set of entry points that share code. If all import the core, it stays in one piece. */
function oneCore({ onResolve, onLoad }) {
  const sources = CORE.map(sourceOf);
  const core = { path: "core", namespace: "core" };
  onResolve({ filter: /^core$/ }, () => core);
  onLoad({ filter: /./, namespace: "core" }, () => generated(sources.map(exportAll).join("")));
  // The package is marked as free of side effects, which an entry point is not.
  onResolve({ filter: /\.ts$/, namespace: "entry" }, ({ path }) => ({ path, sideEffects: true }));
  onResolve({ filter: /^\./ }, (request) => {
    if (request.kind !== "dynamic-import" && request.kind !== "entry-point") return undefined;
    const path = sourceNamedBy(request);
    return sources.includes(path) ? core : { path: relative(".", path), namespace: "entry" };
  });
  onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
    const source = JSON.stringify(resolve(path));
    const hashbang = resolve(path) === sourceOf("cli/main") ? "#!/usr/bin/env node\n" : "";
    return generated(`${hashbang}import "core"; export * from ${source};`);
  });
}

function libraries({ onResolve, onLoad }) {
  onResolve({ filter: /^[\w@][\w-]*(?:$|\/|:\w)/ }, ({ path, importer, namespace }) => {
    if (namespace === "on-first-use") return { external: true };
    if (path === "geographiclib-geodesic") return { path, namespace: "on-first-use" };
    if (!importer.includes("node_modules")) return BUNDLED.test(path) ? undefined : { external: true };
    // Commander asks for this to run commands that are programs of their own, and there are none.
    return path === "node:child_process" ? { path, namespace: "on-first-use" } : undefined;
  });
  onLoad({ filter: /./, namespace: "on-first-use" }, ({ path }) =>
    generated(`let it; module.exports = new Proxy({}, { get: (_, name) => (it ??= require("${path}"))[name] });`),
  );
}

/** A built-in style needs no check, so the style schemas and zod go into a file that is read when one is first used. */
function styleSchemas({ onResolve, onLoad }) {
  const source = sourceOf("notes/style-schema");
  onResolve({ filter: /\/style-schema\.js$/ }, (request) =>
    sourceNamedBy(request) === source ? { path: "style-schema.cjs", namespace: "schemas" } : undefined,
  );
  onResolve({ filter: /./, namespace: "schemas" }, ({ path }) => ({ path, external: true }));
  onLoad({ filter: /./, namespace: "schemas" }, async ({ path }) => {
    const outfile = resolve("dist/src", FOLDER, path);
    await bundle({ entryPoints: [source], outfile, format: "cjs" });
    const standIns = Object.entries(createRequire(import.meta.url)(outfile)).map(([name, value]) => {
      if (!value.safeParse) throw new Error(`${source} may export only schemas and types, and ${name} is neither.`);
      return `export const ${name} = new Proxy({}, { get: (_, key) => require("../${FOLDER}/${path}").${name}[key] });`;
    });
    return generated(standIns.join(""));
  });
}

function placeInPackage({ onResolve, onLoad }) {
  // The library's own decoder also serves browsers, and is slow in a process that has only just begun.
  onLoad({ filter: /kernel[\\/]base64\.ts$/ }, () =>
    generated('export const bytesOf = (text) => Buffer.from(text, "base64");'),
  );
  // A user's module that imports cornerfit must meet the same CornerfitError as the command.
  onResolve({ filter: /^\..*\/errors\.js$/ }, (request) =>
    sourceNamedBy(request) === sourceOf("errors") ? { path: "../errors.js", external: true } : undefined,
  );
  // A module finds files from where the compiler put it, except that the threads run the bundle too.
  onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
    const compiled = posix.join("..", ...relative("src", path).split(sep)).replace(/\.ts$/, ".js");
    const contents = readFileSync(path, "utf8").replace(/("\.\/worker\.js", )?import\.meta\.url/g, (_, worker) =>
      worker ? `"../${FOLDER}/worker.js", import.meta.url` : `new URL("${compiled}", import.meta.url).href`,
    );
    return { contents, loader: "ts", resolveDir: dirname(path) };
  });
}

rmSync(`dist/src/${FOLDER}`, { recursive: true, force: true });
await bundle({
  entryPoints: { "cli/main": "./src/cli/main.ts", [`${FOLDER}/worker`]: "./src/batch/worker.ts" },
  outdir: "dist/src",
  chunkNames: `${FOLDER}/[name]-[hash]`,
  splitting: true,
  format: "esm",
  plugins: [styleSchemas, placeInPackage, oneCore, libraries].map((setup) => ({ name: setup.name, setup })),
  // Bundled CommonJS, and what is loaded on first use, need this.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
writeFileSync(`dist/src/${FOLDER}/LICENSES.txt`, [...packages].sort().map(licenceOf).join("\n\n"));
