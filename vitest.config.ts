import { defineConfig } from "vitest/config";
import { RELAXED_SIMD } from "./web/tools/shell.js";

/** Every API test runs on both builds, against the built package as Node itself loads it. */
export default defineConfig({
  test: {
    projects: ["fma", "portable"].map((kernel) => ({
      test: {
        name: kernel,
        include: [
          "tests/api/**/*.test.js",
          ...(kernel === "fma" ? ["tests/{interop,faults}/**/*.test.js"] : []),
        ],
        env: { TRAPDOOR_KERNEL: kernel },
        execArgv: ["--expose-gc", ...RELAXED_SIMD],
        setupFiles: ["tests/support/setup.js"],
        server: { deps: { external: [/\/dist\//] } },
        testTimeout: 120_000,
        hookTimeout: 120_000,
      },
    })),
  },
});
