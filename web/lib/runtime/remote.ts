import type { Call, Report } from "./calls.js";
import { spawn, type Thread } from "./spawn.js";

const START_TIMEOUT_MILLISECONDS = 20_000;

interface Waiter {
  resolve(reply: unknown): void;
  reject(cause: unknown): void;
}

/** One worker, as seen from the calling thread. It answers messages in the order they were sent. */
export class Remote {
  /** Rejects if the worker cannot start. */
  readonly ready: Promise<unknown>;
  #thread: Thread | undefined;
  #waiters: Waiter[] = [];
  readonly #onStop: () => void;

  /** `onStop` is called once, when the worker has failed or been stopped. */
  constructor(module: WebAssembly.Module, url: string | URL | undefined, onStop: () => void) {
    this.#onStop = onStop;
    this.ready = this.#start(module, url);
  }

  run(calls: readonly Call[]): Promise<Report> {
    const transfer = calls.flatMap((call) => call.transfer ?? []);
    return this.#send(calls, transfer) as Promise<Report>;
  }

  /** Later calls run on this module. */
  use(module: WebAssembly.Module): void {
    this.#send(module).catch((cause: unknown) => this.stop(cause));
  }

  stop(cause?: unknown): void {
    const thread = this.#thread;
    if (!thread) return;
    this.#thread = undefined;
    thread.stop();
    this.#onStop();
    for (const waiter of this.#waiters.splice(0)) waiter.reject(cause);
  }

  async #start(module: WebAssembly.Module, url: string | URL | undefined): Promise<void> {
    this.#thread = spawn(url, {
      message: (reply) => {
        this.#waiters.shift()?.resolve(reply);
        if (this.#waiters.length === 0) this.#thread?.keepAlive(false);
      },
      failure: (cause) => this.stop(cause),
    });
    const timer = setTimeout(() => this.stop(), START_TIMEOUT_MILLISECONDS);
    try {
      await this.#send(module);
    } catch (cause) {
      this.stop(cause);
      throw cause;
    } finally {
      clearTimeout(timer);
    }
  }

  #send(message: unknown, transfer?: ArrayBuffer[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.#thread) throw new Error("The worker has stopped.");
      this.#thread.post(message, transfer);
      this.#thread.keepAlive(true);
      this.#waiters.push({ resolve, reject });
    });
  }
}
