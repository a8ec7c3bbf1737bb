/** The entry of every npm script: `node web/tools/tasks.js TASK [ARGUMENTS]`. Each sets up what it needs. */

import { installDependencies } from "./dependencies.js";

const [name = "", ...args] = process.argv.slice(2);

/** Modules that import packages are loaded only after `npm ci`. @type {Record<string, () => Promise<unknown>>} */
const tasks = {
  build: async () => (await import("./build-package.js")).buildPackage(),
  site: async () => (await import("./site.js")).buildSite(),
  start: async () => (await import("./site.js")).start(),
  test: async () => (await import("./test.js")).test(args),
  format: async () => (await import("./test.js")).format(),
  docs: async () => (await import("./reference.js")).writeReference(),
  runtimes: async () => (await import("./runtimes.js")).runtimes(args),
  bench: async () => (await import("./bench.js")).bench(args),
  fuzz: async () => (await import("./fuzz.js")).fuzz(args),
  leakage: async () => (await import("./leakage.js")).leakage(args),
};

try {
  const task = tasks[name];
  if (!task) throw new Error(`The tasks are: ${Object.keys(tasks).join(", ")}.`);
  await installDependencies();
  await task();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
