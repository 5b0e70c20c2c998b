import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";

const TESTS = "test/**/*.test.js";
const mocking = globSync(TESTS).filter((path) => readFileSync(path, "utf8").includes("vi.mock("));

export default defineConfig({
  test: {
    // Tests that start the command or a browser can be slow on a busy machine; none of them measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
    // Built code runs faster as Node loads it than as Vite rewrites it.
    server: { deps: { external: [/\/(?:dist|build)\//, /\/bench\/[\w/-]+\.js$/] } },
    // Files share their workers and loaded modules, except those that replace a module.
    projects: [
      { extends: true, test: { name: "shared", include: [TESTS], exclude: mocking, isolate: false } },
      { extends: true, test: { name: "isolated", include: mocking } },
    ],
  },
});
