import { defineConfig } from "vitest/config";

// These checks install the package and build it from a clone, which takes too long for `npm test`.
export default defineConfig({
  test: { include: ["test/package/*.check.js"], testTimeout: 600_000, hookTimeout: 600_000 },
});
