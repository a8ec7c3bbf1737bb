/** Partial decryptions: checking them, and combining the good ones. */

import { call, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { decodePlaintext } from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import { type Bytes, viewData } from "../shared/bytes.js";
import { collectOutcomes } from "../shared/collect.js";
import { joinList } from "../shared/list.js";
import { type LongCallOptions, readList } from "../shared/options.js";
import { decodeRecord } from "../shared/record.js";
import type { Space } from "./space.js";

export interface BadPart {
  /** Its position in the list of parts. */
  index: number;
  /** The trustee that it claims to come from, counted from 1, if that can still be read. */
  trustee: number | undefined;
  message: string;
}

export interface CombineOptions extends LongCallOptions {
  /** Called for each part that is left out because its proof fails. */
  onBadPart?: ((part: BadPart) => void) | undefined;
}

export interface Target {
  number: Bytes;
  /** What the parts' proofs are bound to. */
  context: Bytes;
  bound: bigint;
}

const SAME_BYTES =
  "A computed ciphertext differs each time it is computed: export it once, and give everyone those bytes.";

export function readParts(parts: unknown): Bytes[] {
  // No part is this long, so the cut changes no verdict.
  return readList(parts, "parts", (part, name) => viewData(part, name).slice(0, 1 << 15), 1000);
}

/** The plaintext, and the parts that gave it: those of the first k trustees with a good one. */
export async function combine(
  space: Space,
  { number, context, bound }: Target,
  parts: Bytes[],
  { onBadPart, ...options }: CombineOptions,
): Promise<{ plaintext: bigint; used: Bytes[] }> {
  if (space.trustees === 0)
    throw new TrapdoorError("INVALID_KEY", "This key has no trustees. Its private key decrypts.");
  const outcomes = await collectOutcomes(
    parts.length,
    {
      ...options,
      run: 1,
      callFor: (at) => call("threshold_verify", space.key, number, context, parts[at] as Bytes),
    },
    (outcome) => outcome,
  );
  const [good, blamed] = [new Map<number, Bytes>(), [] as string[]];
  for (const [index, outcome] of outcomes.entries()) {
    const part = parts[index] as Bytes;
    if ("value" in outcome || outcome.code === "INTERNAL") {
      good.set(unwrap(outcome), part);
      continue;
    }
    const trustee = claimedTrustee(space, part);
    blamed.push(`parts[${index}]${trustee ? `, from trustee ${trustee}` : ""}: ${outcome.message}`);
    onBadPart?.({ index, trustee, message: outcome.message });
  }
  if (good.size < space.threshold) {
    const shortfall = `Decryption needs good parts from ${space.threshold} different trustees, but has ${good.size}.`;
    throw new TrapdoorError(
      "NOT_ENOUGH_PARTS",
      [shortfall, ...(good.size === 0 && blamed.length > 1 ? [SAME_BYTES] : []), ...blamed].join(
        " ",
      ),
    );
  }
  const used = [...good]
    .sort(([x], [y]) => x - y)
    .slice(0, space.threshold)
    .map(([, part]) => part);
  const shifted = await run(
    call("threshold_combine", space.key, joinList(used), bigintToBytes(bound)),
    { signal: options.signal },
  );
  return { plaintext: decodePlaintext(shifted, bound), used };
}

function claimedTrustee(space: Space, part: Bytes): number | undefined {
  try {
    const trustee = decodeRecord("part", space.fingerprint, part)[0]?.[0] ?? 0;
    return trustee >= 1 && trustee <= space.trustees ? trustee : undefined;
  } catch {
    return undefined;
  }
}
