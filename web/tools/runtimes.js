import { buildPackage } from "./build-package.js";
import { run } from "./shell.js";

/**
 * `npm run runtimes`: the packaging tests whose runtimes are large downloads or system packages.
 * @param {string[]} args For Playwright, such as `--grep Firefox`.
 */
export async function runtimes(args) {
  await buildPackage();
  await run("playwright", ["test", "--project=runtimes", ...args]);
}
