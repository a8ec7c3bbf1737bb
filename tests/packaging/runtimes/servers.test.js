/** The tarball in Bun, Deno and workerd. */

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, installLocked, test } from "../support/project.js";
import { INLINE, ON_WORKERS, printedReport } from "../support/reports.js";

const program = (name) => join(import.meta.dirname, "node_modules/.bin", name);
const env = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

// Their install scripts put each program in its place.
test.beforeAll(() => installLocked(import.meta.dirname, []));

const commands = {
  Bun: [program("bun"), "--no-install", "import.js"],
  "Deno, with no permissions": [program("deno"), "run", "--no-prompt", "import.js"],
};

for (const [name, command] of Object.entries(commands)) {
  test(name, async ({ consumer }) => {
    const report = await printedReport(consumer, command, { env });
    expect(report).toMatchObject(ON_WORKERS);
    console.log(`${name}: the ${report.kernel} build.`);
  });
}

/** One worker that holds the smoke test and the package's files, and listens on no socket. */
function workerdConfiguration(consumer, flags) {
  const dist = "node_modules/trapdoor-wasm/dist";
  const scripts = readdirSync(join(consumer, dist), { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .map((file) => `${dist}/${file}`);
  const entry = (kind) => (file) => `(name = "${file}", ${kind} = embed "${file}")`;
  const modules = [
    ...["workerd.js", "smoke.js", ...scripts].map(entry("esModule")),
    entry("wasm")(`${dist}/portable.wasm`),
  ];
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "smoke", worker = (
      modules = [${modules.join(", ")}],
      bindings = [(name = "self", service = "smoke")],
      compatibilityDate = "2026-06-01",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`;
}

for (const flags of [[], ["nodejs_compat"]]) {
  test(`workerd ${flags}`.trim(), async ({ consumer }) => {
    writeFileSync(join(consumer, "workerd.capnp"), workerdConfiguration(consumer, flags));
    const report = await printedReport(consumer, [program("workerd"), "test", "workerd.capnp"]);
    expect(report).toEqual({ ...INLINE, kernel: "portable" });
  });
}
