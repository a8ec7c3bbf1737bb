/** A broadcast to many recipients, whose slots the workers share. */

import { NO_LABEL, type Settings } from "../envelope/options.js";
import { runBatch } from "../runtime/batch.js";
import { call, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { type Bytes, concat } from "../shared/bytes.js";
import { joinList, splitList } from "../shared/list.js";
import { isBrief } from "./arguments.js";

/** The recipients of one call. Up to this many, a whole box is one call. */
export const RECIPIENTS_PER_CALL = 16;

export async function sharedBroadcast(
  sender: { privateKey: Bytes; publicKey: Bytes },
  recipients: Bytes[],
  message: Bytes,
  { label = NO_LABEL, signal, onProgress }: Settings,
): Promise<Bytes> {
  const total = recipients.length;
  const job = { signal, brief: isBrief(message) && total <= 2000 };
  const draft = call("signcrypt_draft", sender.privateKey, joinList(recipients), message, label);
  const [secrets, body] = splitList(await run(draft, job)) as [Bytes, Bytes];
  const part = (index: number): Bytes[] =>
    recipients.slice(index * RECIPIENTS_PER_CALL, (index + 1) * RECIPIENTS_PER_CALL);
  try {
    const slots: Bytes[] = [];
    let done = 0;
    await runBatch({
      count: Math.ceil(total / RECIPIENTS_PER_CALL),
      callAt: (index) => call("signcrypt_slots", sender.publicKey, secrets, joinList(part(index))),
      signal,
      handle(outcome, index) {
        slots.push(unwrap(outcome));
        done += part(index).length;
        onProgress?.({ done, total });
      },
    });
    return await run(call("signcrypt_finish", sender.publicKey, secrets, concat(slots), body), job);
  } finally {
    secrets.fill(0);
  }
}
