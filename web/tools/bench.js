/** `npm run bench -- [FILTER] [--runtime chromium|firefox|node] [--kernel portable] [--list | --survey] [--json FILE]` */

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { short } from "./bench-figures.js";
import { runtimes } from "./bench-runtimes.js";
import { survey } from "./bench-survey.js";
import { buildPackage } from "./build-package.js";
import { buildPeers } from "./build-peers.js";

/** @typedef {import("../../bench/case.js").Row} Row */

/** @param {Row} row */
function verdict(row) {
  if (!("measured" in row)) return "failed" in row ? `FAILED: ${row.failed}` : row.skipped;
  const { ratio } = row.measured;
  if (row.must === undefined) return row.paper ? `paper: ${row.paper.ratio}` : "";
  return ratio < row.must ? "BELOW MUST" : ratio < (row.goal ?? 0) ? "must met" : "goal met";
}

/**
 * One line of a Markdown table.
 * @param {Row} row
 */
function line(row) {
  const { id, work, must = "", goal = "", unit = "ms" } = row;
  const m = "measured" in row ? row.measured : undefined;
  const figures = m
    ? [
        m.peerName,
        `${short(m.ours)} ${unit}`,
        `${short(m.peer)} ${unit}`,
        `${short(m.ratio)} (${m.spread.map(short).join(" to ")})`,
      ]
    : [row.peer, "", "", ""];
  const remarks = [verdict(row), m?.note, row.paper?.remark].filter(Boolean).join("; ");
  return `| ${[id, work, ...figures, must && short(must), goal, m?.kernel ?? "", remarks].join(" | ")} |`;
}

/** @param {string[]} args */
export async function bench(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      runtime: { type: "string", default: "chromium" },
      kernel: { type: "string", default: "auto" },
      list: { type: "boolean", default: false },
      survey: { type: "boolean", default: false },
      json: { type: "string" },
    },
  });
  const runtime = runtimes[values.runtime];
  if (!runtime) throw new Error(`The runtimes are: ${Object.keys(runtimes).join(", ")}.`);
  await buildPackage();
  await buildPeers();

  /** @type {Row[]} */
  const rows = [];
  let matched = 0;
  console.log(`${cpus().length} x ${cpus()[0]?.model}`);
  const kernel = /** @type {"auto"} */ (values.kernel);
  const request = { filter: positionals.join("|"), kernel };
  /** @param {unknown[]} results */
  const save = (results) => {
    if (values.json) writeFileSync(values.json, JSON.stringify(results, null, 2));
  };
  if (values.survey)
    return save(await survey((emit) => runtime({ ...request, survey: true }, emit)));
  await runtime({ ...request, listOnly: values.list }, (event) => {
    if (event.type === "list") {
      matched = event.cases.length;
      const heading = `\n| Case | Work | Peer | Ours | Peer's | Ratio (spread) | Must | Goal | Build | |\n${"|---".repeat(10)}|`;
      console.log(
        values.list ? event.cases.map(({ id, work }) => `${id}: ${work}`).join("\n") : heading,
      );
    } else if (event.type === "row") {
      rows.push(event.row);
      console.log(line(event.row));
    }
  });
  save(rows);
  if (matched === 0) throw new Error("No case matches. See npm run bench -- --list.");
  if (rows.some((row) => "failed" in row)) throw new Error("A case failed.");
}
