import { type BatchOptions, labelled, NO_LABEL } from "../envelope/options.js";
import { call } from "../runtime/calls.js";
import { here } from "../runtime/engine.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { encodingOf, PrivateKeyBase, withKey } from "../shared/key.js";
import { joinList } from "../shared/list.js";
import { readOptions } from "../shared/options.js";
import {
  isBrief,
  MAX_RECIPIENTS,
  readBox,
  readKeys,
  readMessage,
  runWithKey,
} from "./arguments.js";
import { RECIPIENTS_PER_CALL, sharedBroadcast } from "./broadcast.js";
import { readMembers } from "./joint.js";
import {
  type CallOptions,
  callReaders,
  type Opened,
  type OpenOptions,
  openReaders,
  runOpen,
} from "./opened.js";
import { type JointPublicKey, PublicKey, publicKeyReader } from "./public-key.js";

/** Signs, sends boxes and opens them. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new PublicKey(here().call("signcrypt_public_half", encoding)));
    Object.freeze(this);
  }

  /** A Schnorr signature or, in the suite e521-kummer, a qDSA signature. */
  async sign(message: Data, options?: CallOptions): Promise<Bytes> {
    const { label = NO_LABEL, signal } = readOptions(options, callReaders());
    const bytes = readMessage(message);
    const job = call("signcrypt_sign", encodingOf(this), bytes, label);
    return runWithKey(this, job, { signal, brief: isBrief(bytes) });
  }

  /** Signs and encrypts for one key or, given a list, for each of them. Progress counts recipients. */
  async signcrypt(
    message: Data,
    to: PublicKey | Iterable<PublicKey>,
    options?: BatchOptions,
  ): Promise<Bytes> {
    const settings = readOptions(options, labelled());
    const { label = NO_LABEL, signal } = settings;
    const reader = publicKeyReader(this.publicKey.suite);
    const isList = typeof to === "object" && to !== null && Symbol.iterator in to;
    const keys = isList
      ? readKeys(to, "recipients", reader, MAX_RECIPIENTS)
      : [encodingOf(reader(to, "the recipient"))];
    const bytes = readMessage(message);
    if (keys.length > RECIPIENTS_PER_CALL) {
      const publicKey = encodingOf(this.publicKey);
      return withKey(this, (privateKey) =>
        cancellable(signal, () =>
          sharedBroadcast({ privateKey, publicKey }, keys, bytes, settings),
        ),
      );
    }
    const job = call("signcrypt_seal", encodingOf(this), joinList(keys), isList, bytes, label);
    const box = await runWithKey(this, job, { signal, brief: isBrief(bytes) });
    settings.onProgress?.({ done: keys.length, total: keys.length });
    return box;
  }

  /** Signs and encrypts a box that opens only with a share from every member. */
  async signcryptJointly(
    message: Data,
    members: Iterable<JointPublicKey>,
    options?: CallOptions,
  ): Promise<Bytes> {
    const { label = NO_LABEL, signal } = readOptions(options, callReaders());
    const keys = readMembers(members, this.publicKey.suite);
    const bytes = readMessage(message);
    const job = call("signcrypt_joint_seal", encodingOf(this), joinList(keys), bytes, label);
    return runWithKey(this, job, { signal, brief: isBrief(bytes, keys.length) });
  }

  /** Decrypts a box that is for this key, alone or among others, and verifies its signature. */
  async open(box: Data, options: OpenOptions): Promise<Opened> {
    const settings = readOptions(options, openReaders());
    const bytes = readBox(box);
    return withKey(this, (key) =>
      runOpen(settings, isBrief(bytes), (from, label) =>
        call("signcrypt_open", key, bytes, from, label),
      ),
    );
  }
}
