/** python-paillier, in a virtual environment of its own, for the interop tests. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, findProgram, run } from "./shell.js";

const VERSION = "1.5.0";
const folder = join(cacheFolder, `phe-${VERSION}`);

/** @param {string} name */
export function pythonProgram(name) {
  return join(
    folder,
    ...(process.platform === "win32" ? ["Scripts", `${name}.exe`] : ["bin", name]),
  );
}

/** Without Python the tests that need it are skipped. */
export async function setUpPython() {
  const python = findProgram("python3", "python");
  if (!python || existsSync(pythonProgram("pheutil"))) return;
  await run(python, ["-m", "venv", folder], { quiet: true });
  const install = [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    `phe[cli]==${VERSION}`,
  ];
  await run(pythonProgram("python"), install, { quiet: true });
}
