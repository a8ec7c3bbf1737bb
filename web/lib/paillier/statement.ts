/** Proofs that each of some pieces holds one of a list of values, and perhaps that their sum does. */

import { call, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { encodePlaintexts } from "../shared/amount.js";
import { type Bytes, bytesOrUndefined } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { collectOutcomes } from "../shared/collect.js";
import { joinList, splitList } from "../shared/list.js";
import { invalid, type LongCallOptions } from "../shared/options.js";
import type { Space } from "./space.js";

/** The most that one proof has, and that one call checks: about a tenth of a second at 2048 bits. */
export const MAX_EQUATIONS = 1024;

export interface Statement {
  pieces: number;
  /** What each piece may hold, and then perhaps what their sum may hold. */
  lists: bigint[][];
}

export interface Claim {
  proof: Uint8Array;
  context: Uint8Array;
}

/** The length of every proof of a statement. */
export function proofBytes({ bits, cipherBytes }: Space, { pieces, lists }: Statement): number {
  return (
    38 + pieces * (2 + cipherBytes) + lists.flat().length * (38 + cipherBytes + Math.ceil(bits / 8))
  );
}

/** A copy of a proof. One of the wrong length cannot be valid, so it counts as empty and costs nothing. */
export function readProof(value: unknown, name: string, length: number): Bytes {
  const bytes = bytesOrUndefined(value, name);
  if (!bytes) throw invalid(name, "bytes, decoded from any base64 or hex", value);
  return bytes.length === length ? bytes.slice() : new Uint8Array();
}

/** Encrypts a plaintext for each piece, given end to end. The proof holds the pieces. */
export async function prove(
  space: Space,
  statement: Statement,
  plaintexts: Bytes,
  context: Bytes,
  signal?: AbortSignal,
): Promise<{ sum: Bytes; proof: Bytes }> {
  const job = call(
    "proof_make",
    space.key,
    encodeLists(space, statement),
    statement.pieces,
    plaintexts,
    context,
  );
  const [sum, proof] = splitList(await cancellable(signal, () => run(job, { signal }))) as [
    Bytes,
    Bytes,
  ];
  return { sum, proof };
}

/** For each valid proof its pieces end to end or, with `summed`, their sum. For the others, no bytes. */
export async function verifyAll(
  space: Space,
  statement: Statement,
  claims: readonly Claim[],
  summed: boolean,
  options: LongCallOptions,
): Promise<Bytes[]> {
  const [lists, equations] = [encodeLists(space, statement), statement.lists.flat().length];
  const fields = ({ proof, context }: Claim): Uint8Array[] => [proof, context];
  const runs = await collectOutcomes(
    claims.length,
    {
      ...options,
      run: Math.ceil(MAX_EQUATIONS / equations),
      callFor: (first, end) =>
        call(
          "proof_verify",
          space.key,
          lists,
          statement.pieces,
          joinList(claims.slice(first, end).flatMap(fields)),
          summed,
        ),
    },
    (outcome) => splitList(unwrap(outcome)),
  );
  return runs.flat();
}

function encodeLists(space: Space, { lists }: Statement): Bytes {
  return joinList(lists.map((list) => encodePlaintexts(space, list)));
}
