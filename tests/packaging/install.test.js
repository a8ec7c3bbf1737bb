/** The README's first example, in an empty folder, after each way of installing. */

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, targetFolder } from "../../web/tools/shell.js";
import { expect, install, run, test } from "./support/project.js";

async function expectExampleRuns(folder) {
  const [, example] = readFileSync(join(root, "README.md"), "utf8").match(/^```js\n(.*?)^```/ms);
  writeFileSync(join(folder, "example.js"), example);
  const printed = (
    await run(folder, [process.execPath, "example.js"], { timeout: 300_000 })
  ).trim();
  // It prints the text that it encrypted.
  expect(example).toContain(`encrypt(${JSON.stringify(printed)}`);
}

/** A repository whose one commit holds the working tree, as it would be committed. */
async function commitWorkingTree(folder) {
  const list = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of (await run(root, list)).split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  await run(folder, ["git", "init", "--quiet"]);
  await run(folder, ["git", "add", "--all"]);
  await run(folder, ["git", ...settings.flatMap((each) => ["-c", each]), "commit", "-qm", "Test"]);
  return folder;
}

/**
 * A copy of the build cache, so that only our own crates compile again. Building in the real one
 * would leave it with products of other sources.
 */
function copyBuildCache(folder) {
  const filter = (path) => !/[\\/](debug|incremental)$/.test(path);
  for (const part of ["fma", "portable", "tool"]) {
    const options = { recursive: true, preserveTimestamps: true, filter };
    cpSync(join(targetFolder, part), join(folder, part), options);
  }
  return folder;
}

test("from npm pack", async ({ scratch, tarball }) => {
  await expectExampleRuns(await install(join(scratch, "from-tarball"), tarball));
});

test("from a git URL", async ({ scratch }) => {
  test.setTimeout(900_000);
  const repository = await commitWorkingTree(join(scratch, "repository"));
  const env = { CARGO_TARGET_DIR: copyBuildCache(join(scratch, "target")) };
  const url = `git+${pathToFileURL(repository)}`;
  await expectExampleRuns(await install(join(scratch, "from-git"), url, { env, timeout: 800_000 }));
});
