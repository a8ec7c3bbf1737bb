/** Proofs that each of some pieces holds one of a list of values, and perhaps that their sum does. */

import { call, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { encodePlaintext } from "../shared/amount.js";
import { type Bytes, concat } from "../shared/bytes.js";
import { collectOutcomes } from "../shared/collect.js";
import { joinList, splitList } from "../shared/list.js";
import type { LongCallOptions } from "../shared/options.js";
import type { Space } from "./space.js";

/** The most that one proof has, and that one call checks: about a quarter of a second at 2048 bits. */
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

/** Encrypts a value for each piece. The proof holds the pieces. */
export async function prove(
  space: Space,
  statement: Statement,
  values: bigint[],
  context: Bytes,
): Promise<{ sum: Bytes; proof: Bytes }> {
  const job = call(
    "proof_make",
    space.key,
    encodeLists(space, statement),
    statement.pieces,
    encode(space, values),
    context,
  );
  const [sum, proof] = splitList(await run(job)) as [Bytes, Bytes];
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
  // What is longer than any proof of this statement is not even copied.
  const longest = 64 + (statement.pieces + 2 * equations) * (space.cipherBytes + 32);
  const fields = ({ proof, context }: Claim): Uint8Array[] => [
    proof.length > longest ? new Uint8Array() : proof,
    context,
  ];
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

function encode(space: Space, values: bigint[]): Bytes {
  return concat(values.map((value) => encodePlaintext(space, value)));
}

function encodeLists(space: Space, { lists }: Statement): Bytes {
  return joinList(lists.map((list) => encode(space, list)));
}
