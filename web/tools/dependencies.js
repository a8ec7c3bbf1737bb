import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.js";

/** Runs `npm ci` unless node_modules is newer than the lock file. */
export async function installDependencies() {
  const stamp = join(root, "node_modules/.package-lock.json");
  if (
    existsSync(stamp) &&
    statSync(stamp).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs
  )
    return;
  await run("npm", ["ci", "--ignore-scripts", "--include=dev"], { quiet: true });
}
