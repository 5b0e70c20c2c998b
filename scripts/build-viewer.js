// Bundles src/viewer into dist/viewer.html, into which `cornerfit view` then writes a stage.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licenceOf, packagesIn } from "./licences.js";

const packages = new Set();

async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    entryPoints: [join("src/viewer", entry)],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    ...options,
  });
  for (const folder of packagesIn(metafile)) packages.add(folder);
  return outputFiles[0].text;
}

const worker = await bundle("worker.ts", { target: "es2022" });
const define = {
  WORKER_SOURCE: JSON.stringify(worker),
  EXAMPLE_STAGE: JSON.stringify(readFileSync("examples/example-stage.csv", "utf8")),
};
const script = await bundle("main.tsx", { target: "es2022", define });
const style = await bundle("styles/index.css", { target: ["chrome114", "firefox125", "safari17"] });
if (/<!--[\s\S]*<script/i.test(script)) throw new Error("The script would not end at its closing tag.");

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
// The page is passed around by itself, so it carries the notices of the code in it.
const licences = [".", ...packages].map(licenceOf).join("\n\n");
const parts = {
  "@policy@": [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
  ].join("; "),
  "<!-- @style@ -->": `<style>${style}</style>`,
  "<!-- @script@ -->": `<script>${script}</script>`,
  "@licences@": licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = readFileSync("src/viewer/page.html", "utf8");
mkdirSync("dist", { recursive: true });
writeFileSync(
  "dist/viewer.html",
  page.replace(new RegExp(Object.keys(parts).join("|"), "g"), (mark) => parts[mark]),
);
