/** What opening a box takes and gives, alone or jointly. */

import { type Labelled, NO_LABEL, readLabel } from "../envelope/options.js";
import type { Call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import type { Bytes } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { encodingOf } from "../shared/key.js";
import { splitList } from "../shared/list.js";
import { longCall, type Reader } from "../shared/options.js";
import { PublicKey, publicKeyReader } from "./public-key.js";

export interface CallOptions extends Labelled {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface OpenOptions extends CallOptions {
  /** Who must have sent the box. With `"anyone"`, check `sender` yourself. */
  from: PublicKey | "anyone";
}

export interface Opened {
  message: Bytes;
  sender: PublicKey;
  /** For `sender.verify`. Together with the box it also gives away the message. */
  signature: Bytes;
}

interface OpenSettings {
  from?: OpenOptions["from"];
  label?: Bytes;
  signal?: AbortSignal;
}

type Readers<Settings> = { [Name in keyof Settings]-?: Reader<NonNullable<Settings[Name]>> };

export function callReaders(): Readers<Omit<OpenSettings, "from">> {
  return { label: readLabel, signal: longCall().signal };
}

export function openReaders(): Readers<OpenSettings> {
  return {
    from: (value, name) => (value === "anyone" ? value : publicKeyReader()(value, name)),
    ...callReaders(),
  };
}

export async function runOpen(
  { from, label = NO_LABEL, signal }: OpenSettings,
  brief: boolean,
  makeCall: (from: Bytes, label: Bytes) => Call<"signcrypt_open" | "signcrypt_joint_open">,
): Promise<Opened> {
  if (!from) {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      'Say who must have sent the box: pass { from: publicKey }, or { from: "anyone" } and check the sender yourself.',
    );
  }
  const job = makeCall(from === "anyone" ? new Uint8Array() : encodingOf(from), label);
  const list = await cancellable(signal, () => run(job, { signal, brief }));
  const [signature, sender, message] = splitList(list) as [Bytes, Bytes, Bytes];
  return { message, sender: from === "anyone" ? new PublicKey(sender) : from, signature };
}
