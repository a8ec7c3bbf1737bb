import { type CaseInfo, type Request, type Row, runInWorker } from "../../../bench/client.js";
import { CaseList } from "../benchmarks/case-list.js";
import { toCsv, toJson } from "../benchmarks/export.js";
import { resultCard } from "../benchmarks/result.js";
import { runCases } from "../benchmarks/run.js";
import { columns, hint, panel, row, stack } from "../ui/blocks.js";
import { downloadButton } from "../ui/bytes.js";
import { fill, mount } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { Task, type Work } from "../ui/task.js";

/** A few seconds' worth. */
const CHOSEN_AT_FIRST = /^power\/best-peer\/2048$|^elgamal\/split\//;

const kernel = selectField("Build", [
  ["auto", "The fastest that works here"],
  ["fma", "fma: relaxed SIMD"],
  ["portable", "portable: SIMD128"],
]);
const choices = stack();
const cards = columns();
const files = stack();
const task = new Task("Stop");
/** A case that runs again replaces its earlier row. */
const rows = new Map<string, Row>();

function record(result: Row): void {
  rows.set(`${result.id} ${kernelOf(result)}`, result);
  const all = [...rows.values()];
  fill(cards, all.map(resultCard));
  fill(
    files,
    hint(
      "Shorter bars are better. The whisker is the spread: the middle half of the rounds, or two standard errors where the work is random.",
    ),
    row(
      downloadButton("Export JSON", "trapdoor-benchmarks.json", () => toJson(all)),
      downloadButton("Export CSV", "trapdoor-benchmarks.csv", () => toCsv(all)),
    ),
  );
}

function kernelOf(result: Row): string {
  return "measured" in result ? result.measured.kernel : "";
}

function run(list: CaseList): Work {
  return async (job) => {
    const ids = list.chosen;
    if (ids.length === 0) throw new Error("Choose at least one case.");
    await runCases(ids, kernel.value as Request["kernel"], job, record);
    return hint(`Finished ${formatCount(ids.length, "case")}.`);
  };
}

fill(files, hint("Nothing has run yet."));
mount(
  panel("Cases", "step third", choices, task.element),
  panel("Results", "step two-thirds", cards, files),
);

void task.run(async ({ signal }) => {
  let cases: CaseInfo[] = [];
  await runInWorker(
    { filter: "", listOnly: true },
    (event) => {
      if (event.type === "list") cases = event.cases;
    },
    signal,
  );
  const list = new CaseList(cases, CHOSEN_AT_FIRST);
  const start = task.button("Run the chosen cases", run(list), "primary");
  fill(choices, list.element, kernel.element, row(start));
  return undefined;
});
