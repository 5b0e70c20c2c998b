// Bundles src/viewer into dist/viewer.html, into which `cornerfit view` then writes a stage.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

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
  for (const path of Object.keys(metafile.inputs)) packages.add(/^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return outputFiles[0].text;
}

/** The page is passed around by itself, so it carries the notices of the code in it. */
function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
}

const worker = await bundle("worker.ts", { target: "es2022" });
const script = await bundle("main.tsx", { target: "es2022", define: { WORKER_SOURCE: JSON.stringify(worker) } });
const style = await bundle("styles/index.css", { target: ["chrome114", "firefox125", "safari17"] });
if (/<!--[\s\S]*<script/i.test(script)) throw new Error("The script would not end at its closing tag.");

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const licences = [".", ...packages].filter(Boolean).map(licenceOf).join("\n\n");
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
