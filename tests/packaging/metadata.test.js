/** What the tarball says about itself. */

import { join } from "node:path";
import { root } from "../../web/tools/shell.js";
import { expect, run, test } from "./support/project.js";

test("publint finds nothing", async ({ tools, tarball }) => {
  const printed = await run(tools, ["node_modules/.bin/publint", "run", tarball, "--strict"]);
  expect(printed).toContain("All good");
});

test("are-the-types-wrong finds nothing", async ({ tools, tarball }) => {
  // The package is ES modules only, and its raw worker and wasm files are not imported as code.
  const assets = ["--exclude-entrypoints", "worker.js", "fma.wasm", "portable.wasm"];
  const settings = ["--profile", "esm-only", "--no-definitely-typed", ...assets];
  const printed = await run(tools, ["node_modules/.bin/attw", tarball, ...settings]);
  expect(printed).toContain('"trapdoor-wasm/elgamal"');
});

test("the declarations compile in a strict project that has no Node types", async ({
  consumer,
}) => {
  const settings = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022,dom"];
  const tsc = join(root, "node_modules/.bin/tsc");
  expect(await run(consumer, [tsc, ...settings, "types.ts"])).toBe("");
});
