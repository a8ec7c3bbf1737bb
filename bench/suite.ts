/** Runs cases from the one list. The site and the command line both come through here. */

import type { Configuration } from "trapdoor-wasm";
import type { CaseInfo, Host, Row } from "./case.js";
import { cases } from "./cases/index.js";
import { measure } from "./measure.js";
import type { Line } from "./survey/index.js";

export interface Request {
  /** A regular expression for the cases' ids. */
  filter: string;
  kernel?: Configuration["kernel"];
  /** Lists the cases, and runs none. */
  listOnly?: boolean;
  /** Runs the survey of every operation instead of the cases. It needs a host. */
  survey?: boolean;
}

export type SuiteEvent =
  | { type: "list"; cases: CaseInfo[] }
  | { type: "round"; id: string; done: number; total: number }
  | { type: "row"; row: Row }
  | { type: "line"; line: Line }
  | { type: "end" };

export async function runSuite(
  request: Request,
  host: Host | undefined,
  emit: (event: SuiteEvent) => void,
): Promise<void> {
  if (request.survey && host) {
    await (await import("./survey/index.js")).runSurvey(request, host, emit);
    return emit({ type: "end" });
  }
  const chosen = cases.filter(({ id }) => new RegExp(request.filter).test(id));
  emit({ type: "list", cases: chosen.map(({ prepare, ...info }) => info) });
  for (const item of request.listOnly ? [] : chosen) {
    const { prepare, ...info } = item;
    const onRound = (done: number, total: number): void =>
      emit({ type: "round", id: item.id, done, total });
    const skipped = obstacle(item, host);
    const outcome = skipped
      ? { skipped }
      : await measure(item, { host: host as Host, kernel: request.kernel, onRound }).then(
          (measured) => ({ measured }),
          (error) => ({ failed: String(error) }),
        );
    emit({ type: "row", row: { ...info, ...outcome } });
  }
  emit({ type: "end" });
}

function obstacle(
  { needsHost, needsCores = 0 }: CaseInfo,
  host: Host | undefined,
): string | undefined {
  if (needsHost && !host) return "Only npm run bench can run this case's peer.";
  // Node 20 has no navigator.
  const cores = globalThis.navigator?.hardwareConcurrency ?? 2;
  return cores < needsCores ? `This case needs ${needsCores} cores.` : undefined;
}
