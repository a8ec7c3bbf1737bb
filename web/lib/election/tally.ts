/** The tally of a list of ballots. Anyone who has the list computes the same one, bit for bit. */

import { pack } from "../paillier/packing.js";
import { Product } from "../paillier/product.js";
import type { Space } from "../paillier/space.js";
import { readProof, verifyAll } from "../paillier/statement.js";
import { breathe } from "../runtime/turn.js";
import { type Bytes, cut, type Data, toHex } from "../shared/bytes.js";
import { invalid, type LongCallOptions, readList, typeName } from "../shared/options.js";
import { transcriptHash } from "../shared/record.js";
import { COUNT_BITS, type Rules, statementOf, text } from "./rules.js";

/** A ballot as the application received it, with the id of the voter whom it authenticated. */
export interface Entry {
  voter: string;
  ballot: Exclude<Data, string>;
}

export interface Rejection {
  /** The entry's position in the list. */
  index: number;
  voter: string;
  /** Its proof fails; it is another voter's ballot; or this voter has an earlier valid one. */
  reason: "invalid" | "copied" | "repeated";
}

/** A list of entries that no longer changes. */
export interface ClosedList {
  entries: { voter: string; proof: Bytes; context: Bytes; digest: string }[];
  closingHash: Bytes;
}

export interface Count {
  accepted: number;
  rejected: Rejection[];
  /** The encrypted counts, which are never re-randomised. */
  number: Bytes;
  bound: bigint;
}

/** Copies the entries before its first `await`. */
export async function closeList(
  space: Space,
  ballotBytes: number,
  input: unknown,
  signal: AbortSignal | undefined,
): Promise<ClosedList> {
  const entries = readList(input, "entries", (entry, name) => {
    if (typeName(entry) !== "Object") throw invalid(name, "{ voter, ballot }", entry);
    const voter = text((entry as Entry).voter, `${name}.voter`);
    const proof = readProof((entry as Entry).ballot, `${name}.ballot`, ballotBytes);
    return { voter, proof, context: new TextEncoder().encode(voter), digest: "" };
  });
  let closingHash = transcriptHash("trapdoor election", space.fingerprint);
  for (const entry of entries) {
    await breathe(signal);
    const digest = transcriptHash("trapdoor election ballot", entry.proof);
    closingHash = transcriptHash("trapdoor election entry", closingHash, entry.context, digest);
    entry.digest = toHex(digest);
  }
  return { entries, closingHash };
}

/** Counts each voter's first valid ballot. */
export async function count(
  space: Space,
  rules: Rules,
  { entries }: ClosedList,
  options: LongCallOptions,
): Promise<Count> {
  const statement = statementOf(rules);
  const verified = await verifyAll(space, statement, entries, false, options);
  const genuine = new Set(
    entries.filter((_, index) => verified[index]?.length).map(({ digest }) => digest),
  );
  const [voters, rejected] = [new Set<string>(), [] as Rejection[]];
  let columns = Array.from({ length: statement.pieces }, () => new Product(space, []));
  for (const [index, { voter, digest }] of entries.entries()) {
    const pieces = cut(verified[index] as Bytes, space.cipherBytes);
    if (pieces.length === 0)
      rejected.push({ index, voter, reason: genuine.has(digest) ? "copied" : "invalid" });
    else if (voters.has(voter)) rejected.push({ index, voter, reason: "repeated" });
    else {
      voters.add(voter);
      columns = columns.map((column, at) => column.plus(new Product(space, [pieces[at] as Bytes])));
    }
    await breathe(options.signal);
  }
  let total = new Product(space, []);
  for (const column of columns.reverse()) {
    await breathe(options.signal);
    total = total.scaled(1n << BigInt(COUNT_BITS)).plus(column);
  }
  const bound = pack(
    rules.candidates.map(() => BigInt(voters.size)),
    COUNT_BITS,
  );
  return { accepted: voters.size, rejected, number: total.number(), bound };
}
