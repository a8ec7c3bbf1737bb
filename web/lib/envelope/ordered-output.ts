import type { Bytes } from "../shared/bytes.js";

/** The most results held at once, whatever the number of workers. */
const MAX_PENDING = 18;

/** A readable stream of promised results, in the order in which they were promised. */
export class OrderedOutput {
  readonly readable: ReadableStream<Bytes>;
  /** Rejects if a result fails or the reader cancels. */
  readonly finished: Promise<void>;
  readonly #writer: WritableStreamDefaultWriter<Promise<Bytes>[]>;
  /** One promise per result that the reader has not taken yet. */
  readonly #pending: Promise<void>[] = [];
  #controller: TransformStreamDefaultController<Bytes> | undefined;

  constructor(onProgress: ((progress: { done: number }) => void) | undefined) {
    let done = 0;
    const { readable, writable } = new TransformStream<Promise<Bytes>[], Bytes>({
      start: (controller) => {
        this.#controller = controller;
      },
      async transform([result], controller) {
        const bytes = await result;
        if (!bytes?.length) return;
        done += bytes.length;
        controller.enqueue(bytes);
        onProgress?.({ done });
      },
    });
    this.readable = readable;
    this.#writer = writable.getWriter();
    this.finished = this.#writer.closed;
  }

  get hasRoom(): boolean {
    return this.#pending.length < MAX_PENDING;
  }

  push(result: Promise<Bytes>): void {
    const taken = this.#writer.write([result]).then(() => void this.#pending.shift());
    this.#pending.push(taken);
    // Failures reach the user through the two streams.
    for (const promise of [result, taken]) promise.catch(() => {});
  }

  /** Waits until no more results are pending than keep this many workers busy. */
  async room(workers: number): Promise<void> {
    while (this.#pending.length >= Math.min(2 * workers + 2, MAX_PENDING)) await this.#pending[0];
    if (this.#writer.desiredSize === null) await this.finished;
  }

  close(): Promise<void> {
    return this.#writer.close();
  }

  fail(reason: unknown): void {
    this.#controller?.error(reason);
  }
}
