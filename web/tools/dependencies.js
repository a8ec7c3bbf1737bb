import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.js";

/** Runs `npm ci` in a folder, unless its node_modules is newer than its lock file. */
export async function installDependencies(folder = root) {
  const stamp = join(folder, "node_modules/.package-lock.json");
  if (
    existsSync(stamp) &&
    statSync(stamp).mtimeMs >= statSync(join(folder, "package-lock.json")).mtimeMs
  )
    return;
  const elsewhere = folder === root ? [] : ["--prefix", folder];
  await run("npm", ["ci", "--ignore-scripts", "--include=dev", ...elsewhere], { quiet: true });
}
