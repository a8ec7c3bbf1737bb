/** `npm run fuzz -- [TARGET...] [--seconds N]`: cargo-fuzz on the parsers, one target after another. */

import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cacheFolder, prependToPath, root, run, targetFolder } from "./shell.js";
import { setUpRust } from "./toolchain.js";

const VERSION = "0.13.2";
const fixtures = join(root, "tests/fixtures/v1");
const folder = join(targetFolder, "fuzz");

/** The fixtures that seed each target. The larger ffdhe groups would only slow it down. @type {Record<string, RegExp>} */
const TARGETS = {
  keys: /^(?!rsa|.*ffdhe[34]).*\.pem$/,
  boxes: /^(elgamal|cramer|signcrypt)(?!.*ffdhe[34]).*\.bin$/,
  records: /^(paillier|election|verifiable|forgeable).*\.bin$/,
  rsa: /^rsa.*\.(pem|json|bin)$/,
};

/** The release profile is tuned for size, and the kernel is slow without the processor's FMA. */
const env = {
  RUSTFLAGS: "-Ctarget-cpu=native",
  CARGO_PROFILE_RELEASE_LTO: "false",
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "3",
};

async function setUpCargoFuzz() {
  const prefix = join(cacheFolder, `cargo-fuzz-${VERSION}`);
  if (!existsSync(join(prefix, "bin")))
    await run("cargo", ["install", "--locked", "--root", prefix, `cargo-fuzz@${VERSION}`]);
  prependToPath(join(prefix, "bin"));
}

/** @param {string[]} args */
export async function fuzz(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { seconds: { type: "string", default: "600" } },
  });
  await setUpRust();
  await setUpCargoFuzz();
  for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
    const seeds = TARGETS[name];
    if (!seeds) throw new Error(`The targets are: ${Object.keys(TARGETS).join(", ")}.`);
    const corpus = join(folder, "corpus", name);
    mkdirSync(corpus, { recursive: true });
    for (const file of readdirSync(fixtures).filter((each) => seeds.test(each)))
      copyFileSync(join(fixtures, file), join(corpus, file));
    // Sanitizers need nightly Rust, and the parsers have no unsafe code. Tracing comparisons slows
    // the arithmetic several times over.
    const build = ["--sanitizer=none", "--no-trace-compares", "--features=link"];
    const limits = ["-timeout=20", "-rss_limit_mb=512", `-max_total_time=${values.seconds}`];
    const output = ["-print_final_stats=1", `-artifact_prefix=${join(folder, name)}-`];
    const places = ["--fuzz-dir=rust/fuzz", `--target-dir=${folder}`, name, corpus];
    await run("cargo", ["fuzz", "run", ...build, ...places, "--", ...limits, ...output], { env });
  }
}
