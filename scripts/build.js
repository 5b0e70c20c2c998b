// Builds the library and the command. What package.json lists as `dependencies` is installed; all else is bundled.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { licenceOf, packagesIn } from "./licences.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const BUNDLE = {
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  external: ["node:*", ...Object.keys(dependencies)],
  metafile: true,
};

const LIBRARY = {
  ...BUNDLE,
  outdir: "dist/library",
  entryPoints: {
    ...Object.fromEntries(["index", "formats", "beamng", "node", "errors"].map((name) => [name, `src/${name}.ts`])),
    // Nothing loads these. They keep each function's code in files of its own, and leave index.js a mere list of
    // names, so that a page which only fits circles or outlines, or measures corners, can drop all the other files.
    circles: "src/geometry/fit-circle.ts",
    outlines: "src/geometry/fit-alignment.ts",
    corners: "src/analysis/measure-corner.ts",
    whole: "src/index.ts",
  },
};

/** What a plain `analyze` loads. */
const CORE = "src/cli/program.ts";

/** Says which of the command's files holds what. It changes no module. */
function commandFiles({ onResolve, onLoad }) {
  onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
    const file = resolve(resolveDir, path);
    // A user's module that the command loads must meet the same CornerfitError as the command.
    if (file === resolve("src/errors.js")) return { path: "../library/errors.js", external: true };
    if (file === resolve("src/kernel/base64.js")) return { path: resolve("src/node/base64.ts") };
    const isEntry = kind === "dynamic-import" || file === resolve("src/batch/worker.ts");
    return isEntry ? { path: relative(".", file), namespace: "entry" } : undefined;
  });
  // Commander asks for this to run commands that are programs of their own, and there are none.
  onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
    importer.includes(join("node_modules", "commander")) ? { path, namespace: "unused" } : undefined,
  );
  onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  // esbuild makes a file for each set of entry points that share code, which would cut the core into fifty. Node takes
  // longer to link those than to analyse a stage. If every entry point imports the core, it stays in one piece.
  onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
    const from = (file) => `from ${JSON.stringify(resolve(file))};`;
    return { contents: `import {} ${from(CORE)} export * ${from(path)}`, resolveDir: "." };
  });
}

const COMMAND = {
  ...BUNDLE,
  outdir: "dist/command",
  platform: "node",
  entryPoints: { main: "./src/cli/main.ts", worker: "./src/batch/worker.ts" },
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 160,
  plugins: [{ name: "command-files", setup: commandFiles }],
  // Bundled CommonJS packages need `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

/** Each module by itself, for the scripts and benchmarks that look inside. It is not part of the package. */
const MODULES = { entryPoints: ["src/**/*.ts", "assembly/**/layout.ts", "assembly/**/tuning.ts"], outdir: "build" };

for (const folder of ["dist", "build/src", "build/assembly"]) rmSync(folder, { recursive: true, force: true });
const [library, command] = await Promise.all([LIBRARY, COMMAND, MODULES].map(build));
const packages = new Set([library, command].flatMap(({ metafile }) => packagesIn(metafile)));
writeFileSync("dist/LICENSES.txt", [...packages].sort().map(licenceOf).join("\n\n"));
