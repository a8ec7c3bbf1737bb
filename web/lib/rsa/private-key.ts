import * as hybrid from "../envelope/receiver.js";
import { type Call, call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { encodingOf, PrivateKeyBase, withKey } from "../shared/key.js";
import { splitList } from "../shared/list.js";
import { invalid, type Reader, readOptions, typeName } from "../shared/options.js";
import { decryptItems, type Item } from "./batch.js";
import { exportKey, type PrivateExportOptions, type PrivateJwk } from "./formats.js";
import {
  type Cipher,
  type CipherOptions,
  cipherOf,
  cipherReaders,
  refuse,
  type SignatureOptions,
  type StreamOptions,
  signatureReaders,
  signatureScheme,
  streamReaders,
  VARIANTS,
  type Variant,
} from "./options.js";
import { BRIEF_BYTES, PublicKey, readSigned } from "./public-key.js";

/** Above REACT's longest ciphertext. */
const MAX_BARE_BYTES = 17 << 20;

/** Bare bytes do not show their exponent, so a batch key must be told which public key made them. */
export type Ciphertext = Data | { ciphertext: Data; publicKey: PublicKey };

interface Addressed {
  /** Which of a batch key's `publicKeys` this is for. */
  publicKey?: PublicKey | undefined;
}

/** A batch key signs for its first public key by default. */
export interface SignOptions extends SignatureOptions, Addressed {}
export interface DecryptStreamOptions extends StreamOptions, Addressed {}

/** Decrypts and signs. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  readonly variant: Variant;
  /** The number of prime factors of the modulus, with repeats. */
  readonly primes: number;
  /** One for each exponent of a batch key, and otherwise `publicKey` alone. */
  readonly publicKeys: readonly PublicKey[];
  /** Whether this key decrypts PKCS#1 v1.5, and so does nothing else. */
  readonly legacyPkcs1: boolean;

  constructor(encoding: Bytes, legacyPkcs1: boolean) {
    const halves = splitList(here().call("rsa_public_halves", encoding));
    const publicKeys = halves.map((half) => new PublicKey(half, halves.length > 1));
    super(encoding, publicKeys[0] as PublicKey);
    const [variant = 0, primes = 0] = here().call("rsa_describe_private", encoding);
    this.variant = VARIANTS[variant] as Variant;
    this.primes = primes;
    this.publicKeys = Object.freeze(publicKeys);
    this.legacyPkcs1 = legacyPkcs1;
    Object.freeze(this);
    try {
      if (legacyPkcs1) checkLegacy(this.variant);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** Decrypts one message. It takes the options that encryption was given. */
  async decrypt(ciphertext: Ciphertext, options?: CipherOptions): Promise<Bytes> {
    const cipher = this.#cipher(readOptions(options, cipherReaders()));
    const [slot, data] = this.#address(ciphertext, "the ciphertext");
    const receiver = this.#receiver(cipher.scheme, slot);
    if (cipher.padding === "kem") return hybrid.decrypt(receiver, data, cipher);
    const { label, signal, onProgress } = cipher;
    const input = readBare(data, "the ciphertext");
    const message = await cancellable(signal, () => receiver.decapsulate(input, label, signal));
    onProgress?.({ done: message.length, total: message.length });
    return message;
  }

  /**
   * Decrypts across the workers. As with `Promise.allSettled`, a bad item fails alone. A batch key
   * is quickest when the items are spread evenly over its public keys.
   */
  async decryptMany(
    ciphertexts: Iterable<Ciphertext>,
    options?: CipherOptions,
  ): Promise<PromiseSettledResult<Bytes>[]> {
    const cipher = this.#cipher(readOptions(options, cipherReaders()));
    const readItem: Reader<Item> = (value, name) => {
      const [slot, data] = this.#address(value, name);
      if (cipher.padding !== "kem") return { slot, input: readBare(data, name) };
      const receiver = this.#receiver(cipher.scheme, slot);
      const whole = hybrid.viewCiphertext(receiver.headerBytes, data, name).slice();
      const finish = (key: Bytes): Promise<Bytes> =>
        hybrid.decrypt({ ...receiver, decapsulate: async () => key }, whole, {
          signal: cipher.signal,
        });
      return { slot, input: whole.slice(0, receiver.headerBytes), finish };
    };
    const brief = cipher.padding !== "react" && this.#isBrief(0);
    return withKey(this, (encoding) =>
      decryptItems(encoding, ciphertexts, readItem, cipher, brief),
    );
  }

  /**
   * For `pipeThrough`, on the output of padding `"kem"`. Every piece that comes out is authentic,
   * but the message is known to be whole only when the stream closes without an error.
   */
  decryptStream(options?: DecryptStreamOptions): ReadableWritablePair<Bytes, Data> {
    const { publicKey, ...settings } = readOptions(options, {
      ...streamReaders(),
      publicKey: this.#slotReader(),
    });
    const { scheme } = this.#cipher({ padding: "kem" });
    if (publicKey === undefined && this.variant === "batch")
      refuse("A batch key must be told which public key encrypted the stream: pass { publicKey }.");
    return hybrid.decryptStream(this.#receiver(scheme, publicKey ?? 0), settings);
  }

  /** Signs up to 1 GiB. */
  async sign(data: Data, options?: SignOptions): Promise<Bytes> {
    const { publicKey: slot = 0, ...settings } = readOptions(options, {
      ...signatureReaders(),
      publicKey: this.#slotReader(),
    });
    this.#checkUse(false);
    const [scheme, bytes] = [signatureScheme(settings), readSigned(data)];
    return withKey(this, (encoding) =>
      run(call("rsa_sign", encoding, scheme, settings.saltLength, slot, bytes), {
        brief: this.#isBrief(bytes.length),
      }),
    );
  }

  /**
   * The key as PKCS#8 or PKCS#1, or as a JSON Web Key. Multi-power, batch and Rabin keys have a
   * format of their own. Without a passphrase the key is unencrypted.
   */
  override export(format?: "pem", options?: PrivateExportOptions): Promise<string>;
  override export(format: "der", options?: PrivateExportOptions): Promise<Bytes>;
  override export(format: "jwk"): Promise<PrivateJwk>;
  override async export(format: unknown = "pem", options?: unknown): Promise<unknown> {
    return withKey(this, (encoding) => exportKey(encoding, true, format, options));
  }

  #cipher(settings: Parameters<typeof cipherOf>[0]): Cipher {
    const cipher = cipherOf(settings, this.variant === "rabin");
    this.#checkUse(cipher.padding === "pkcs1");
    // Refuses a padding that the key does not take, once for a whole batch.
    here().call("rsa_capacity", encodingOf(this.publicKey), cipher.scheme);
    return cipher;
  }

  /** Whoever sees v1.5 plaintexts can open or sign anything under the same key. */
  #checkUse(isLegacy: boolean): void {
    if (isLegacy === this.legacyPkcs1) return;
    refuse(
      isLegacy
        ? 'Decrypting "pkcs1" needs a key made or imported with { legacyPkcs1: true }, and used for nothing else.'
        : 'A key with { legacyPkcs1: true } only decrypts, and only with { padding: "pkcs1" }.',
    );
  }

  #isBrief(bytes: number): boolean {
    return this.publicKey.bits <= 4096 && bytes <= BRIEF_BYTES;
  }

  #slotReader(): Reader<number> {
    return (value, name) => {
      if (!(value instanceof PublicKey)) throw invalid(name, "an rsa public key", value);
      const slot = this.publicKeys.findIndex((own) => own.fingerprint === value.fingerprint);
      return slot >= 0 ? slot : refuse(`${name} is not one of this private key's public keys.`);
    };
  }

  #address(value: unknown, name: string): [slot: number, ciphertext: Data] {
    const item = value as Exclude<Ciphertext, Data>;
    if (typeName(value) === "Object" && "ciphertext" in item)
      return [this.#slotReader()(item.publicKey, `the publicKey of ${name}`), item.ciphertext];
    if (this.variant === "batch")
      throw invalid(name, "{ ciphertext, publicKey } for a batch key", value);
    return [0, value as Data];
  }

  #receiver(scheme: string, slot: number): hybrid.Receiver {
    const decapsulateCall = (input: Bytes, label: Bytes): Call<"rsa_decapsulate"> =>
      call("rsa_decapsulate", encodingOf(this), scheme, label, slot, input);
    return {
      headerBytes: this.publicKey.headerBytes,
      decapsulateCall,
      decapsulate: (input, label, signal) =>
        withKey(this, () =>
          run(decapsulateCall(input, label), { signal, brief: this.#isBrief(input.length) }),
        ),
    };
  }
}

export function checkLegacy(variant: Variant): void {
  if (variant === "batch" || variant === "rabin")
    refuse(`A ${variant} key does not take padding "pkcs1", so it cannot have legacyPkcs1.`);
}

function readBare(value: unknown, name: string): Bytes {
  return viewData(value, name, MAX_BARE_BYTES, ' Is { padding: "kem" } missing?').slice();
}
