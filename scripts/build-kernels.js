// Compiles the WebAssembly modules, or those that are named. Each is embedded in a source file with the compiler's
// declarations of its functions, so that users need no loader or bundler setting for it.
import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const MODULES = {
  circles: "assembly/circles.ts",
  road: "assembly/road/index.ts",
  align: "assembly/align/index.ts",
  outline: "assembly/outline/index.ts",
  match: "assembly/match/index.ts",
  records: "assembly/records/index.ts",
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(MODULES)) {
  const { error } = await asc.main([MODULES[name], "--outFile", `build/${name}.wasm`], { stderr: process.stderr });
  if (error) throw error;
  const source = [
    `export ${readFileSync(`build/${name}.d.ts`, "utf8")}`,
    "export type Functions = Awaited<ReturnType<typeof instantiate>>;",
    `export const BINARY: string = "${readFileSync(`build/${name}.wasm`, "base64")}";\n`,
  ];
  writeFileSync(`src/kernel/${name}.generated.ts`, source.join("\n"));
}
