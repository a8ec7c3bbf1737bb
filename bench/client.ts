import type { Request, SuiteEvent } from "./suite.js";

export type { CaseInfo, Measurement, Row } from "./case.js";
export type { Request, SuiteEvent };

/** Runs the suite from a page. Aborting stops it at once, and rejects with the signal's reason. */
export function runInWorker(
  request: Request & { hostUrl?: string },
  onEvent: (event: SuiteEvent) => void,
  signal?: AbortSignal,
): Promise<void> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<void>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = (event) =>
      reject(new Error(event.message || "The benchmark's worker did not start."));
    worker.onmessage = ({ data }: MessageEvent<SuiteEvent>) => {
      onEvent(data);
      if (data.type === "end") resolve();
    };
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
