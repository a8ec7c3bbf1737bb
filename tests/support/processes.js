import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a module in a Node of its own, which must exit by itself, and returns what it printed. */
export async function runModule(source, extraFlags = []) {
  const flags = process.execArgv.filter((flag) => /wasm|expose-gc/.test(flag));
  const options = {
    cwd: root,
    timeout: 110_000,
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  };
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    [...flags, ...extraFlags, "--input-type=module", "--eval", source],
    options,
  );
  if (stderr) throw new Error(stderr);
  return stdout.trim();
}
