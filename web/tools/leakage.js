import { buildPackage } from "./build-package.js";
import { RELAXED_SIMD, run } from "./shell.js";

/**
 * `npm run leakage`: timing tests of both builds.
 * @param {string[]} args
 */
export async function leakage(args) {
  await buildPackage();
  await run("node", [...RELAXED_SIMD, "tests/leakage/run.js", ...args]);
}
