/** Joint broadcast: a box that opens only with a share from every member. */

import { NO_LABEL } from "../envelope/options.js";
import { call } from "../runtime/calls.js";
import { here } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { encodingOf, PrivateKeyBase } from "../shared/key.js";
import { joinList } from "../shared/list.js";
import { readList, readOptions } from "../shared/options.js";
import { isBrief, keyReader, readBox, readKeys, runWithKey, type Suite } from "./arguments.js";
import {
  type CallOptions,
  callReaders,
  type Opened,
  type OpenOptions,
  openReaders,
  runOpen,
} from "./opened.js";
import { JointPublicKey } from "./public-key.js";

const MAX_MEMBERS = 1000;
const MAX_SHARE_BYTES = 1024;

export function readMembers(members: unknown, suite?: Suite): Bytes[] {
  const reader = keyReader(JointPublicKey, "a signcrypt joint public key", suite);
  return readKeys(members, "members", reader, MAX_MEMBERS);
}

/** A member's key, which gives shares of joint boxes. */
export class JointPrivateKey extends PrivateKeyBase<JointPublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new JointPublicKey(here().call("signcrypt_public_half", encoding)));
    Object.freeze(this);
  }

  /**
   * This member's share of one box, with a proof that it is right. Whoever has every member's share
   * can read the box, so send it only to those who should.
   */
  async share(box: Data, members: Iterable<JointPublicKey>, options?: CallOptions): Promise<Bytes> {
    const { label = NO_LABEL, signal } = readOptions(options, callReaders());
    const keys = readMembers(members, this.publicKey.suite);
    const bytes = readBox(box);
    const job = call("signcrypt_joint_share", encodingOf(this), joinList(keys), bytes, label);
    return runWithKey(this, job, { signal, brief: isBrief(bytes, keys.length) });
  }
}

/** Checks every share, then decrypts and verifies. Members and shares may come in any order. */
export async function openJointly(
  box: Data,
  members: Iterable<JointPublicKey>,
  shares: Iterable<Data>,
  options: OpenOptions,
): Promise<Opened> {
  const settings = readOptions(options, openReaders());
  const keys = readMembers(members);
  const given = readList(
    shares,
    "shares",
    (share, name) => viewData(share, name, MAX_SHARE_BYTES).slice(),
    MAX_MEMBERS,
  );
  const bytes = readBox(box);
  return runOpen(settings, isBrief(bytes, 4 * Math.max(keys.length, given.length)), (from, label) =>
    call("signcrypt_joint_open", joinList(keys), bytes, joinList(given), from, label),
  );
}
