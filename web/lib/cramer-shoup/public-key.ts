import { type Labelled, NO_LABEL, readLabel } from "../envelope/options.js";
import { HybridPublicKey } from "../envelope/public-key.js";
import { type Call, call, type Name } from "../runtime/calls.js";
import { briefLimit, here, run } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { encodingOf } from "../shared/key.js";
import { splitList } from "../shared/list.js";
import { readOptions } from "../shared/options.js";

export const VARIANTS = ["original", "standard", "efficient", "fast"] as const;
export const GROUPS = ["ristretto255", "e521", "ffdhe2048", "ffdhe3072", "ffdhe4096"] as const;
/** @useDeclaredType */
export type Variant = (typeof VARIANTS)[number];
/** @useDeclaredType */
export type Group = (typeof GROUPS)[number];

export type ElementOptions = Labelled;

/** Far above any element or its ciphertext. Rust checks the exact lengths. */
const MAX_ELEMENT_INPUT = 1 << 16;
const ENVELOPE_PREFIX_BYTES = 8;

/** Whether one operation takes a few milliseconds at most. */
export function isQuick(group: Group): boolean {
  return !group.startsWith("ffdhe") || Number(group.slice("ffdhe".length)) <= briefLimit(2048, 0);
}

/** Encrypts. It is safe to publish. */
export class PublicKey extends HybridPublicKey {
  readonly variant: Variant;
  readonly group: Group;
  /** The length of an element of the group. */
  readonly elementBytes: number;
  /** The length of a ciphertext's header. The body adds 16 bytes to each 64 KiB of message. */
  readonly headerBytes: number;

  constructor(encoding: Bytes) {
    const fields = splitList(here().call("cramer_shoup_describe", encoding));
    const [variant, group] = fields.slice(0, 2).map((name) => new TextDecoder().decode(name));
    super(encoding, {
      encapsulate: (count, label) => call("cramer_shoup_encapsulate", encoding, count, label),
      brief: isQuick(group as Group),
      // There, posting a call costs a fair part of an encapsulation.
      perCall: group === "ristretto255" ? 16 : 2,
    });
    this.variant = variant as Variant;
    this.group = group as Group;
    this.elementBytes = (fields[2] as Bytes).length;
    this.headerBytes = ENVELOPE_PREFIX_BYTES + 3 * this.elementBytes;
    Object.freeze(this);
  }

  /** Encrypts one element of the group, as the papers do. */
  async encryptElement(element: Data, options?: ElementOptions): Promise<Bytes> {
    const label = readElementOptions(options);
    return runOnCopy(this, element, "the element", (bytes) =>
      call("cramer_shoup_encrypt_element", encodingOf(this), bytes, label),
    );
  }

  /** A uniformly random element of the group. */
  async randomElement(): Promise<Bytes> {
    const brief = isQuick(this.group);
    return run(call("cramer_shoup_random_element", encodingOf(this)), { brief });
  }

  /** The element that stands for up to `elementBytes - 1` bytes. For the ffdhe groups only. */
  async bytesToElement(data: Data): Promise<Bytes> {
    return runOnCopy(this, data, "the data", (bytes) =>
      call("cramer_shoup_embed", encodingOf(this), bytes),
    );
  }

  /** The inverse of {@link bytesToElement}. */
  async elementToBytes(element: Data): Promise<Bytes> {
    return runOnCopy(this, element, "the element", (bytes) =>
      call("cramer_shoup_extract", encodingOf(this), bytes),
    );
  }
}

export function readElementOptions(options: unknown): Bytes {
  return readOptions(options, { label: readLabel }).label ?? NO_LABEL;
}

/** Runs a call of the papers' form on a copy of its input, and wipes the copy. */
export function runOnCopy(
  { group }: PublicKey,
  input: unknown,
  name: string,
  makeCall: (bytes: Bytes) => Call<Name & `cramer_shoup_${string}`>,
): Promise<Bytes> {
  const bytes = viewData(input, name, MAX_ELEMENT_INPUT, " This form holds one element.").slice();
  return run(makeCall(bytes), { brief: isQuick(group) }).finally(() => bytes.fill(0));
}
