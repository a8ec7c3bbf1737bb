import { defineConfig } from "vitest/config";

/** Node 20 has relaxed SIMD behind a flag, which later versions drop. */
const relaxedSimd = process.versions.node.startsWith("20.")
  ? ["--experimental-wasm-relaxed-simd"]
  : [];

/** Every API test runs on both builds, against the built package as Node itself loads it. */
export default defineConfig({
  test: {
    projects: ["fma", "portable"].map((kernel) => ({
      test: {
        name: kernel,
        include: [
          "tests/api/**/*.test.js",
          ...(kernel === "fma" ? ["tests/interop/**/*.test.js"] : []),
        ],
        env: { TRAPDOOR_KERNEL: kernel },
        execArgv: ["--expose-gc", ...relaxedSimd],
        setupFiles: ["tests/support/setup.js"],
        server: { deps: { external: [/\/dist\//] } },
        testTimeout: 120_000,
        hookTimeout: 120_000,
      },
    })),
  },
});
