/** Seals or opens a stream, with slabs on several workers at once and a fixed amount of memory. */

import { type Call, unwrap } from "../runtime/calls.js";
import { currentPool } from "../runtime/engine.js";
import { breathe } from "../runtime/turn.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { onAbort } from "../shared/cancel.js";
import type { LongCallOptions } from "../shared/options.js";
import { type Direction, SLAB_CHUNKS, slabCall } from "./chunks.js";
import { OrderedOutput } from "./ordered-output.js";

/** Turns the stream's first bytes into the session key, and anything to put out before the body. */
type Start = (header: Bytes) => Promise<{ key: Bytes; lead?: Bytes }>;

export function chunkStream(
  direction: Direction,
  headerBytes: number,
  start: Start,
  { signal, onProgress }: LongCallOptions<{ done: number }>,
): ReadableWritablePair<Bytes, Data> {
  const output = new OrderedOutput(onProgress);
  const slabBytes = SLAB_CHUNKS * direction.input;
  /** Holds the header until there is a key, and then the next slab. */
  let buffer = new Uint8Array(headerBytes);
  let filled = 0;
  const spares: ArrayBuffer[] = [];
  let key: Bytes | undefined;
  let position = 0;
  let running = 0;
  let ended = false;

  async function begin(): Promise<void> {
    const session = await start(buffer.slice(0, filled));
    key = session.key;
    if (ended) key.fill(0);
    if (session.lead) output.push(Promise.resolve(session.lead));
    [buffer, filled] = [new Uint8Array(slabBytes), 0];
  }

  async function process(call: Call<Direction["name"]>, brief: boolean): Promise<Bytes> {
    const { outcomes, spare } = await (await currentPool()).submit([call], { signal, brief });
    spares.push(...spare.filter((each) => each.byteLength === slabBytes));
    return unwrap(outcomes[0]);
  }

  function send(length: number, last: boolean): void {
    if (ended || !key) return;
    const whole = length === slabBytes;
    const slab = whole ? buffer : buffer.slice(0, length);
    buffer = whole
      ? new Uint8Array(last ? new ArrayBuffer(0) : (spares.pop() ?? new ArrayBuffer(slabBytes)))
      : buffer.copyWithin(0, length, filled);
    filled -= length;
    const brief = length <= 2 * direction.input && running === 0;
    const job = process(slabCall(direction, key, position, last, slab), brief);
    position += length / direction.input;
    running++;
    output.push(
      job.finally(() => {
        running--;
        sendIfIdle();
      }),
    );
  }

  /** A slow source is not kept waiting for a whole slab. A chunk stays back in case it is the last. */
  function sendIfIdle(): void {
    if (running > 0 || filled <= direction.input || !output.hasRoom) return;
    send(Math.floor((filled - 1) / direction.input) * direction.input, false);
  }

  async function write(piece: Data): Promise<void> {
    let rest = viewData(piece, "a piece of the stream");
    while (rest.length > 0) {
      if (filled === buffer.length) {
        if (key) await output.room((await currentPool()).size);
        if (!key) await begin();
        else if (filled === buffer.length) send(filled, false);
      }
      const taken = rest.subarray(0, buffer.length - filled);
      buffer.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
    }
    sendIfIdle();
    // A source that is always ready would otherwise keep the event loop from turning.
    await breathe();
  }

  async function close(): Promise<void> {
    if (!key) await begin();
    send(filled, true);
    await output.close();
  }

  const fail = (reason: unknown): never => {
    output.fail(reason);
    throw reason;
  };
  const writable = new WritableStream<Data>({
    start(controller) {
      const stopListening = onAbort(signal, (reason) => output.fail(reason));
      output.finished
        .catch((reason) => controller.error(reason))
        .finally(() => {
          ended = true;
          key?.fill(0);
          stopListening();
        });
    },
    write: (piece) => write(piece).catch(fail),
    close: () => close().catch(fail),
    abort: (reason) => output.fail(reason),
  });
  return { readable: output.readable, writable };
}
