import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

const LIBRARY = new URL("../dist/library/index.js", import.meta.url).href;
const REFUSE = 'WebAssembly.Module = class { constructor() { throw new WebAssembly.CompileError("refused"); } };';

function faultAfter(change) {
  const program = `
    const { fitCircle } = await import(${JSON.stringify(LIBRARY)});
    ${change}
    try { fitCircle([[0, 0], [1, 1], [2, 0]]); } catch (error) { console.log(error.code ?? error.message); }`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" }).trim();
}

it.each([
  ["has no WebAssembly", "delete globalThis.WebAssembly;", "simd-unavailable"],
  ["finds SIMD invalid", `${REFUSE} WebAssembly.validate = () => false;`, "simd-unavailable"],
  ["forbids a valid module", REFUSE, "refused"],
])("names the cause where the runtime %s", (_, change, expected) => {
  expect(faultAfter(change)).toBe(expected);
});
