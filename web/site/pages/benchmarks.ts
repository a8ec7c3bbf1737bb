import { type CaseInfo, type Request, type Row, runInWorker } from "../../../bench/client.js";
import { CaseList } from "../benchmarks/case-list.js";
import { toCsv, toJson } from "../benchmarks/export.js";
import { grouped } from "../benchmarks/groups.js";
import { resultCard } from "../benchmarks/result.js";
import { runCases } from "../benchmarks/run.js";
import { hint, panel, row, stack } from "../ui/blocks.js";
import { downloadButton } from "../ui/bytes.js";
import { fill, h, mount } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { Task, type Work } from "../ui/task.js";

/** A few seconds' worth. */
const CHOSEN_AT_FIRST = /^paillier\/(en|de)crypt\/2048$|^elgamal\/split\//;

const kernel = selectField("Build", [
  ["auto", "The fastest that works here"],
  ["fma", "fma: relaxed SIMD"],
  ["portable", "portable: SIMD128"],
]);
const controls = stack();
const choices = stack();
const cards = stack();
const files = stack();
const task = new Task("Stop");
/** A case that runs again replaces its earlier row. */
const rows = new Map<string, Row>();

function record(result: Row): void {
  rows.set(`${result.id} ${kernelOf(result)}`, result);
  const all = [...rows.values()];
  fill(
    cards,
    grouped(all).map(([name, members]) => [
      h("h3", { className: "group" }, name),
      h(
        "div",
        { className: "cards" },
        members.map((member) => resultCard(member, "h4")),
      ),
    ]),
  );
  fill(
    files,
    h("p", {}, summary(all)),
    hint(
      "Shorter bars are better. The whisker is the spread: the middle half of the rounds, or two standard errors where the work is random.",
    ),
    row(
      downloadButton("Export JSON", "trapdoor-benchmarks.json", () => toJson(all)),
      downloadButton("Export CSV", "trapdoor-benchmarks.csv", () => toCsv(all)),
    ),
  );
}

function summary(all: Row[]): string {
  const ratios = all.flatMap((each) => ("measured" in each ? each.measured.ratio : []));
  const ahead = ratios.filter((ratio) => ratio >= 1).length;
  const failed = all.length - ratios.length;
  return `Ahead in ${ahead} of ${formatCount(ratios.length, "measured case")}.${failed ? ` ${failed} did not run.` : ""}`;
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

fill(
  files,
  hint(
    "Nothing has run yet. Each case takes a few seconds, and its chart appears here as it ends.",
  ),
);
mount(
  panel("Cases", "step third fitted", controls, task.element, choices),
  panel("Results", "step two-thirds fitted", files, cards),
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
  fill(controls, kernel.element, row(start));
  fill(choices, list.element);
  return undefined;
});
