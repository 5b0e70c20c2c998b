import { defineConfig } from "vitest/config";

// Tests that start the command or a browser can be slow on a busy machine; none of them measures time.
export default defineConfig({ test: { include: ["test/**/*.test.js"], testTimeout: 120_000, hookTimeout: 120_000 } });
