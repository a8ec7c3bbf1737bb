/** Starts one worker, as a Web Worker or a Node thread. */

import workerSource from "../generated/worker-source.js";
import { nodeThreads } from "./platform.js";

export interface Thread {
  post(message: unknown, transfer?: ArrayBuffer[]): void;
  /** Whether the thread stops the process from exiting. */
  keepAlive(keep: boolean): void;
  stop(): void;
}

export interface Listener {
  message(data: unknown): void;
  failure(cause: unknown): void;
}

/** Throws, or later reports a failure, where workers are missing or forbidden. */
export function spawn(url: string | URL | undefined, listener: Listener): Thread {
  const threads = nodeThreads();
  return threads ? spawnInNode(threads.Worker, url, listener) : spawnInBrowser(url, listener);
}

function spawnInNode(
  NodeWorker: typeof import("node:worker_threads").Worker,
  url: string | URL | undefined,
  listener: Listener,
): Thread {
  const script = String(url).startsWith("file:") ? new URL(String(url)) : url;
  // The parent's flags would run its loaders and preloads again in every thread.
  const worker = new NodeWorker(script ?? workerSource, { eval: !script, execArgv: [], env: {} });
  worker.on("message", listener.message);
  for (const event of ["error", "messageerror", "exit"]) worker.on(event, listener.failure);
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
}

let blobUrl: string | undefined;

function spawnInBrowser(url: string | URL | undefined, listener: Listener): Thread {
  // A Blob has the page's origin, wherever this module came from.
  if (!url) blobUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(url ?? String(blobUrl), { name: "trapdoor-wasm" });
  worker.onmessage = (event) => listener.message(event.data);
  worker.onerror = worker.onmessageerror = (event: Event) => {
    event.preventDefault();
    listener.failure(event);
  };
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    keepAlive: () => {},
    stop: () => worker.terminate(),
  };
}
