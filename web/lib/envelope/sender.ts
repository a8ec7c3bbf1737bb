/** Hybrid encryption, for any family that can encapsulate a session key. */

import { runBatch } from "../runtime/batch.js";
import { type Call, call, type Name, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { joinList, splitList } from "../shared/list.js";
import { readList } from "../shared/options.js";
import { processBody, SEAL, toSlabs } from "./chunks.js";
import { NO_LABEL, type Settings } from "./options.js";
import { chunkStream } from "./stream.js";

/** The longest message of one call. Streams have no such limit. */
export const MAX_MESSAGE_BYTES = 2 ** 30;
const SHORT_BYTES = 4096;

export interface Sender {
  /** A call that returns a list: a header and a session key, `count` times over. */
  encapsulate(count: number, label: Bytes): Call<Name & `${string}_encapsulate`>;
  /** Whether one encapsulation takes a few milliseconds at most. */
  brief: boolean;
  /** The encapsulations in one call of a batch. The default is two, one for each lane. */
  perCall?: number;
}

function readMessage(value: unknown, name: string): Bytes[] {
  return toSlabs(SEAL, viewData(value, name, MAX_MESSAGE_BYTES, " Use encryptStream for more."));
}

async function startSession(
  sender: Sender,
  { label = NO_LABEL, signal }: Omit<Settings, "onProgress">,
): Promise<{ lead: Bytes; key: Bytes }> {
  const session = await run(sender.encapsulate(1, label), { signal, brief: sender.brief });
  const [lead, key] = splitList(session) as [Bytes, Bytes];
  return { lead, key };
}

export function encrypt(sender: Sender, message: Data, settings: Settings): Promise<Bytes> {
  const slabs = readMessage(message, "the message");
  return cancellable(settings.signal, async () => {
    const { lead, key } = await startSession(sender, settings);
    return processBody(SEAL, key, slabs, lead, settings);
  });
}

export async function encryptMany(
  sender: Sender,
  messages: Iterable<Data>,
  settings: Settings,
): Promise<Bytes[]> {
  const { label = NO_LABEL, signal, onProgress } = settings;
  const bodies = readList(messages, "messages", readMessage);
  const sealed = new Array<Bytes>(bodies.length);
  let done = 0;
  const { perCall = 2 } = sender;
  await cancellable(signal, () =>
    runBatch({
      count: Math.ceil(bodies.length / perCall),
      callAt: (part) =>
        sender.encapsulate(Math.min(perCall, bodies.length - perCall * part), label),
      signal,
      async handle(outcome, part) {
        let index = perCall * part;
        for (const each of await sealAll(
          unwrap(outcome),
          bodies.slice(index, index + perCall),
          signal,
        )) {
          signal?.throwIfAborted();
          sealed[index++] = each;
          onProgress?.({ done: ++done, total: bodies.length });
        }
      },
    }),
  );
  return sealed;
}

/** Seals each body under its session, and wipes the sessions. Short messages share one call. */
async function sealAll(list: Bytes, bodies: Bytes[][], signal?: AbortSignal): Promise<Bytes[]> {
  const slabs = bodies.flat();
  if (slabs.every((slab) => slab.length <= SHORT_BYTES)) {
    const job = call("seal_messages", list, joinList(slabs));
    return splitList(await run(job, { signal, brief: true }).finally(() => list.fill(0)));
  }
  const [sessions, sealed] = [splitList(list), [] as Bytes[]];
  for (const body of bodies) {
    const [header, key] = sessions.splice(0, 2) as [Bytes, Bytes];
    sealed.push(await processBody(SEAL, key, body, header, { signal }));
  }
  return sealed;
}

export function encryptStream(
  sender: Sender,
  settings: Settings<{ done: number }>,
): ReadableWritablePair<Bytes, Data> {
  return chunkStream(SEAL, 0, () => startSession(sender, settings), settings);
}
