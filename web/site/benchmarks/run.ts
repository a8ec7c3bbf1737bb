import { type Request, type Row, runInWorker } from "../../../bench/client.js";
import type { Job } from "../ui/task.js";

/** Runs these cases in a worker, as a job, and hands over each row as it is measured. */
export function runCases(
  ids: string[],
  kernel: Request["kernel"],
  { signal, report }: Job,
  onRow: (row: Row) => void,
): Promise<void> {
  const filter = `^(${ids.map((id) => id.replace(/[^\w/-]/g, "\\$&")).join("|")})$`;
  let finished = 0;
  const progress = (text: string, fraction: number): void =>
    report(
      ids.length > 1
        ? `Case ${Math.min(finished + 1, ids.length)} of ${ids.length}: ${text}`
        : text,
      (finished + fraction) / ids.length,
    );
  progress("checking both sides", 0);
  return runInWorker(
    { filter, kernel },
    (event) => {
      if (event.type === "round")
        progress(`round ${event.done} of ${event.total}`, event.done / event.total);
      if (event.type !== "row") return;
      finished++;
      progress("checking both sides", 0);
      onRow(event.row);
    },
    signal,
  );
}
