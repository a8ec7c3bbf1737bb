/** One case's outcome, as a chart. */

import type { Measurement, Row } from "../../../bench/client.js";
import { hint, notice } from "../ui/blocks.js";
import { barChart } from "../ui/charts.js";
import { type Child, h } from "../ui/dom.js";
import { describeEngine, formatNumber, formatTime } from "../ui/format.js";

export function resultCard(row: Row): HTMLElement {
  const outcome =
    "measured" in row
      ? chart(row, row.measured)
      : "failed" in row
        ? notice("bad", row.failed)
        : hint(row.skipped);
  return h("article", { className: "result" }, h("h3", {}, row.work), outcome);
}

function chart({ unit, paper }: Row, measured: Measurement): Child {
  const { ours, peer, peerName, ratio, spread, note } = measured;
  const figure = (value: number): string =>
    unit === "kB" ? `${formatNumber(value)} kB` : formatTime(value);
  const [better, worse] = unit === "kB" ? ["smaller", "larger"] : ["faster", "slower"];
  const verdict =
    ratio >= 1 ? `${formatNumber(ratio)}× ${better}` : `${formatNumber(1 / ratio)}× ${worse}`;
  const remarks = [
    `Ratio ${spread.map(formatNumber).join(" to ")}`,
    describeEngine(measured),
    paper && `The paper's ratio is ${paper.ratio}`,
    paper?.remark,
    note,
  ];
  // The spread belongs to the ratio, so it is drawn as the range of our time with the peer's held.
  const whisker: [number, number] = [(ours * ratio) / spread[1], (ours * ratio) / spread[0]];
  return [
    h("p", { className: "figure" }, verdict),
    barChart([
      { label: "trapdoor-wasm", figure: figure(ours), to: ours, whisker, series: 1 },
      { label: peerName, figure: figure(peer), to: peer, series: 0 },
    ]),
    hint(remarks.filter(Boolean).join(" · ")),
  ];
}
