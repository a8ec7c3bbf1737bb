import { type Labelled, NO_LABEL, readLabel } from "../envelope/options.js";
import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { encodingOf, PublicKeyBase } from "../shared/key.js";
import { oneOf, type Reader, readOptions } from "../shared/options.js";
import { isBrief, keyReader, readMessage, type Suite } from "./arguments.js";

/** In the order of the numbers that Rust gives them, from 1. */
const KINDS = ["plain", "detached"] as const;
const ABOVE_ANY_SIGNATURE = 256;

export interface VerifyOptions extends Labelled {
  /** Accepts only signatures from `sign`, or only those from `open`. The default takes both. */
  kind?: (typeof KINDS)[number] | undefined;
}

abstract class SuiteKey extends PublicKeyBase {
  readonly suite: Suite;

  constructor(encoding: Bytes) {
    super(encoding);
    this.suite = here().call("signcrypt_suite", encoding) as Suite;
  }
}

/** Names a sender or a recipient, and verifies signatures. It is safe to publish. */
export class PublicKey extends SuiteKey {
  readonly joint = false;

  constructor(encoding: Bytes) {
    super(encoding);
    Object.freeze(this);
  }

  /** Whether this key's owner signed the message under this label. */
  async verify(message: Data, signature: Data, options?: VerifyOptions): Promise<boolean> {
    const readers = { label: readLabel, kind: oneOf(...KINDS) };
    const { label = NO_LABEL, kind } = readOptions(options, readers);
    const bytes = readMessage(message);
    const signed = viewData(signature, "the signature").slice(0, ABOVE_ANY_SIGNATURE);
    const check = call("signcrypt_verify", encodingOf(this), bytes, signed, label);
    const found = KINDS[(await run(check, { brief: isBrief(bytes) })) - 1];
    return found !== undefined && found === (kind ?? found);
  }
}

/** One of the recipients who must all take part to open a box. */
export class JointPublicKey extends SuiteKey {
  readonly joint = true;

  constructor(encoding: Bytes) {
    super(encoding);
    Object.freeze(this);
  }
}

export function publicKeyReader(suite?: Suite): Reader<PublicKey> {
  return keyReader(PublicKey, "a signcrypt public key", suite);
}
