/** One case's outcome, as a chart. */

import type { Measurement, Row } from "../../../bench/client.js";
import { hint, notice } from "../ui/blocks.js";
import { barChart } from "../ui/charts.js";
import { type Child, h } from "../ui/dom.js";
import { describeEngine, formatNumber, formatTime } from "../ui/format.js";

export function resultCard(row: Row, heading: "h3" | "h4"): HTMLElement {
  const outcome =
    "measured" in row
      ? chart(row, row.measured)
      : "failed" in row
        ? notice("bad", row.failed)
        : hint(row.skipped);
  return h(
    "article",
    { className: "result" },
    h("header", {}, h(heading, {}, row.work), hint(`Against ${row.peer}`)),
    outcome,
  );
}

function chart({ unit, paper }: Row, measured: Measurement): Child {
  const { ours, peer, peerName, ratio, spread, note } = measured;
  const figure = (value: number): string =>
    unit === "kB" ? `${formatNumber(value)} kB` : formatTime(value);
  const [better, worse] = unit === "kB" ? ["smaller", "larger"] : ["faster", "slower"];
  const verdict = (value: number): string => {
    const times = formatNumber(Math.max(value, 1 / value));
    return times === "1" ? "Equal" : `${times}× ${value > 1 ? better : worse}`;
  };
  const remarks = [
    `Ratio ${spread.map(formatNumber).join(" to ")}`,
    describeEngine(measured),
    note,
  ];
  // The spread belongs to the ratio, so it is drawn as the range of our time with the peer's held.
  const whisker: [number, number] = [(ours * ratio) / spread[1], (ours * ratio) / spread[0]];
  const score = (value: number, caption: string | undefined, look = ""): HTMLElement =>
    h(
      "p",
      {},
      h("b", { className: `figure ${look}` }, verdict(value)),
      caption && h("span", { className: "hint" }, ` ${caption}`),
    );
  return [
    h(
      "div",
      { className: "scores" },
      score(ratio, paper && "here", ratio >= 1 ? "won" : ""),
      paper && score(paper.ratio, "in the paper", "quoted"),
    ),
    barChart([
      {
        label: paper ? "Ours" : "trapdoor-wasm",
        figure: figure(ours),
        to: ours,
        whisker,
        series: 1,
      },
      { label: peerName, figure: figure(peer), to: peer, series: 0 },
    ]),
    hint(remarks.filter(Boolean).join(" · ")),
    paper?.remark && hint(paper.remark),
  ];
}
