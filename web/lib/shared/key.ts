/** What all keys share. A key is an immutable object over its encoding, which Rust caches by. */

import { call } from "../runtime/calls.js";
import { broadcast, here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, toHex } from "./bytes.js";
import { oneOf } from "./options.js";

/** Not private fields: browsers' consoles show those. */
const encodings = new WeakMap<Key, Bytes>();

const UNCLONEABLE = Symbol("a key: send await key.export() and import that instead");

export abstract class Key {
  /** A symbol makes `structuredClone` and `postMessage` throw, rather than send an empty object. */
  protected readonly clone: symbol = UNCLONEABLE;

  constructor(encoding: Bytes) {
    if (!(encoding instanceof Uint8Array)) {
      throw new TrapdoorError(
        "INVALID_ARGUMENT",
        "Keys come from generateKeyPair and the import calls.",
      );
    }
    encodings.set(this, encoding);
  }

  /** The key as PEM text, or with `"der"` as bytes. A private key is exported unencrypted. */
  export(format?: "pem"): Promise<string>;
  export(format: "der"): Promise<Bytes>;
  async export(format: unknown = "pem"): Promise<string | Bytes> {
    const der = encodingOf(this);
    return oneOf("pem", "der")(format, "format") === "der"
      ? der.slice()
      : here().call("key_to_pem", der);
  }
}

export abstract class PublicKeyBase extends Key {
  /** 64 hex digits that identify the key: a hash of its family, variant and public fields. */
  readonly fingerprint: string;

  constructor(encoding: Bytes) {
    super(encoding);
    this.fingerprint = toHex(here().call("key_fingerprint", encoding));
  }

  /** `JSON.stringify` writes a public key as its PEM text. */
  toJSON(): string {
    return here().call("key_to_pem", encodingOf(this));
  }
}

export abstract class PrivateKeyBase<Public> extends Key {
  /** The public half. */
  readonly publicKey: Public;

  constructor(encoding: Bytes, publicKey: Public) {
    super(encoding);
    this.publicKey = publicKey;
  }

  /** Wipes the key from this thread and every worker. Calls that still need it fail. */
  destroy(): void {
    const encoding = encodings.get(this);
    if (!encoding) return;
    encodings.delete(this);
    broadcast(call("forget_key", encoding));
    encoding.fill(0);
  }

  /** Throws, so that a private key is neither leaked nor silently left out. */
  toJSON(): never {
    const message = "A private key is never written as JSON. To store it, use await key.export().";
    throw new TrapdoorError("INVALID_ARGUMENT", message);
  }
}

export function encodingOf(key: Key): Bytes {
  const encoding = encodings.get(key);
  if (encoding) return encoding;
  throw new TrapdoorError("KEY_DESTROYED", "This key was destroyed. Import it again to use it.");
}

/** Runs a task that needs a private key. If the key is destroyed meanwhile, that is the error. */
export async function withKey<T>(key: Key, task: (encoding: Bytes) => Promise<T>): Promise<T> {
  try {
    return await task(encodingOf(key));
  } finally {
    encodingOf(key);
  }
}

/** For the secret keys whose first field is their public half. */
export function publicHalf(encoding: Bytes): Bytes {
  return here().call("key_field", encoding, 0);
}
