/** Results as files. */

import Papa from "papaparse";
import type { Row } from "../../../bench/client.js";

export function toJson(rows: Row[]): string {
  const { userAgent, hardwareConcurrency: cores } = navigator;
  return JSON.stringify({ version: 1, userAgent, cores, rows }, null, 2);
}

export function toCsv(rows: Row[]): string {
  const records = rows.map((row) => {
    const measured = "measured" in row ? row.measured : undefined;
    return {
      case: row.id,
      work: row.work,
      peer: measured?.peerName ?? row.peer,
      unit: row.unit ?? "ms",
      ours: measured?.ours,
      theirs: measured?.peer,
      ratio: measured?.ratio,
      ratio_low: measured?.spread[0],
      ratio_high: measured?.spread[1],
      paper_ratio: row.paper?.ratio,
      build: measured?.kernel,
      workers: measured?.workers,
      note: "failed" in row ? row.failed : "skipped" in row ? row.skipped : measured?.note,
    };
  });
  return Papa.unparse(records, { escapeFormulae: true });
}
