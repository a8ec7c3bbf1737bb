/** The program behind `npm run leakage -- [REGEX] [--seconds N] [--kernel NAME]`. */

import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { createBindings } from "../../web/lib/generated/factory.js";
import { CASES, CONTROL } from "./cases.js";
import { measure } from "./welch.js";

/** The usual threshold of leakage assessments. As in those, a second run on fresh input must agree. */
const THRESHOLD = 4.5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "3" }, kernel: { type: "string" } },
});
const chosen = Object.entries(CASES).filter(([name]) =>
  new RegExp(positionals[0] ?? "").test(name),
);
if (chosen.length === 0) throw new Error(`The cases are:\n${Object.keys(CASES).join("\n")}`);

function print(kernel, name, ...numbers) {
  const cells = numbers.map((number) => String(number).padStart(10));
  console.log(`${kernel.padEnd(9)}${name.padEnd(48)}${cells.join("")}`);
}

async function leaks(kernel, wasm, name, prepare) {
  for (const attempt of [name, "  again"]) {
    const { t, samples, median, gap } = await measure(prepare(wasm), Number(values.seconds));
    print(kernel, attempt, samples, (median / 1000).toFixed(1), Math.round(gap), t.toFixed(1));
    if (t < THRESHOLD) return false;
  }
  return true;
}

const faults = [];
print("build", "case", "samples", "median µs", "gap ns", "|t|");
for (const kernel of values.kernel ? [values.kernel] : ["fma", "portable"]) {
  const wasm = createBindings();
  wasm.initSync({ module: readFileSync(new URL(`../../dist/${kernel}.wasm`, import.meta.url)) });
  if (!(await leaks(kernel, wasm, "control: leaks an exponent's length", CONTROL)))
    faults.push(`${kernel}: the control was missed. Use a quieter machine or more --seconds.`);
  for (const [name, prepare] of chosen)
    if (await leaks(kernel, wasm, name, prepare)) faults.push(`${kernel} leaks: ${name}`);
}
console.log(faults.join("\n") || "The control was detected, and no leak was.");
process.exitCode = faults.length > 0 ? 1 : 0;
