/** Bar charts in plain HTML, so that labels wrap on a phone and screen readers get the figures. */

import { h } from "./dom.js";

export interface Bar {
  label: string;
  figure: string;
  from?: number;
  to: number;
  whisker?: [number, number];
  /** 0 is grey. */
  series: number;
}

export function seriesColour(series: number): string {
  return `var(--series-${series && 1 + ((series - 1) % 6)})`;
}

/** Bars on one linear scale that starts at zero. */
export function barChart(bars: Bar[]): HTMLElement {
  const end = Math.max(...bars.flatMap(({ to, whisker = [] }) => [to, ...whisker])) || 1;
  const span = (from: number, to: number): Partial<CSSStyleDeclaration> => ({
    left: `${(100 * from) / end}%`,
    width: `${(100 * (to - from)) / end}%`,
  });
  const items = bars.map(({ label, figure, from = 0, to, whisker, series }) => {
    const style = { ...span(from, to), background: seriesColour(series) };
    return h(
      "li",
      {},
      h("p", {}, h("span", {}, label), h("b", {}, figure)),
      h(
        "div",
        { className: "track" },
        h("div", { className: "bar", style }),
        whisker && h("div", { className: "whisker", style: span(...whisker) }),
      ),
    );
  });
  return h("ul", { className: "bars" }, items);
}
