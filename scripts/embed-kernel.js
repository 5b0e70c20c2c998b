// Embeds the compiled kernel in a module, so that users need no loader or bundler setting for it.
import { readFileSync, writeFileSync } from "node:fs";

const base64 = readFileSync("build/kernel.wasm").toString("base64");
writeFileSync("src/kernel/binary.generated.ts", `export const KERNEL_BASE64: string = "${base64}";\n`);
