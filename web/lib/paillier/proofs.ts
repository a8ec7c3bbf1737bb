/** Proofs that a ciphertext holds one of a list of values, or a value within a range. */

import { TrapdoorError } from "../runtime/errors.js";
import { mapInTurns } from "../runtime/turn.js";
import {
  type Amount,
  amount,
  amountReaders,
  asDecimal,
  encodePlaintexts,
  type Format,
  sameScale,
  scale,
  withinRange,
} from "../shared/amount.js";
import { bitLength } from "../shared/bigint.js";
import { type Bytes, copyBuffers, type Data, viewData } from "../shared/bytes.js";
import { invalid, longCall, readList, readOptions, required, typeName } from "../shared/options.js";
import { Ciphertext, type Contents } from "./ciphertext.js";
import { type CiphertextInput, ciphertextReader } from "./input.js";
import { Product } from "./product.js";
import type { Space } from "./space.js";
import {
  MAX_EQUATIONS,
  proofBytes,
  prove,
  readProof,
  type Statement,
  verifyAll,
} from "./statement.js";

/** What is proved: `oneOf` or `range`. The verifier passes its own. */
export interface Condition {
  /** Up to 1,024 values. */
  oneOf?: readonly Amount[] | undefined;
  /** The least and the greatest value, which differ by less than 2^512 when scaled. */
  range?: readonly [Amount, Amount] | undefined;
  /** How many digits may follow the point. The default is 0. */
  decimals?: number | undefined;
}

export interface ProofOptions extends Condition {
  /** Who sends the value and what for. The proof holds in no other context, so it cannot be copied. */
  context: Data;
  signal?: AbortSignal | undefined;
}

export interface Proven {
  ciphertext: Ciphertext;
  proof: Bytes;
}

export interface ProofItem {
  ciphertext: CiphertextInput;
  proof: Exclude<Data, string>;
  context: Data;
}

interface Plan extends Statement {
  /** What a ciphertext with this proof declares. */
  format: Format;
  /** The pieces' values. If the value does not satisfy the condition, one is not on its list. */
  split(value: bigint): bigint[];
}

const conditionReaders = {
  oneOf: (value: unknown, name: string): Amount[] => readList(value, name, amount, MAX_EQUATIONS),
  range: (value: unknown, name: string): Amount[] => readList(value, name, amount, 2),
  decimals: amountReaders.decimals,
};

function readContext(value: unknown, name: string): Bytes {
  return viewData(value, name, 1 << 16).slice();
}

function ascending(x: bigint, y: bigint): number {
  return Number(x > y) - Number(x < y);
}

function plan(
  space: Space,
  { oneOf, range, decimals = 0 }: { oneOf?: Amount[]; range?: Amount[]; decimals?: number },
): Plan {
  const refuse = (message: string): TrapdoorError => new TrapdoorError("INVALID_ARGUMENT", message);
  if (!oneOf === !range) throw refuse("Say what is proved with either { oneOf } or { range }.");
  const values = (oneOf ?? range ?? []).map((value, at) =>
    scale(value, `${oneOf ? "oneOf" : "range"}[${at}]`, decimals),
  );
  const sizes = values.map((value) => (value < 0n ? -value : value));
  const bound = sizes.sort(ascending).at(-1) ?? 0n;
  const format = withinRange(space, { decimals, hexits: 0, bound });
  if (oneOf) {
    if (values.length === 0) throw refuse("oneOf needs a value at least.");
    const list = [...new Set(values)].sort(ascending);
    return { format, pieces: 1, lists: [list], split: (value) => [value] };
  }
  const [least, greatest] = values;
  if (least === undefined || greatest === undefined || least > greatest)
    throw refuse("range is [least, greatest].");
  if (least === greatest) return plan(space, { oneOf: range ?? [], decimals });

  // Pieces weigh 1, 2, 4 and so on, and the last whatever makes the weights add up to the span.
  const pieces = bitLength(greatest - least);
  if (2 * pieces > MAX_EQUATIONS)
    throw new TrapdoorError("LIMIT_EXCEEDED", "A range spans less than 2^512.");
  const top = 1n << BigInt(pieces - 1);
  const last = greatest - least - top + 1n;
  const lists = Array.from({ length: pieces }, (_, at) =>
    at < pieces - 1 ? [0n, 1n << BigInt(at)] : [least, least + last],
  );
  const split = (value: bigint): bigint[] => {
    const rest = value - least - last * ((value - least) / top);
    const low = lists.slice(0, -1).map((list) => rest & (list[1] as bigint));
    return [...low, low.reduce((left, piece) => left - piece, value)];
  };
  return { format, pieces, lists, split };
}

export async function encryptWithProof(
  space: Space,
  input: unknown,
  options: unknown,
): Promise<Proven> {
  const readers = { ...conditionReaders, context: readContext, signal: longCall().signal };
  const { context, signal, ...condition } = readOptions(options, readers);
  const { format, split, ...statement } = plan(space, condition);
  const value = scale(input, "the value", format.decimals);
  if (value < -format.bound || value > format.bound)
    throw new TrapdoorError("INVALID_ARGUMENT", "The value does not satisfy the statement.");
  const { sum, proof } = await prove(
    space,
    statement,
    encodePlaintexts(space, split(value)),
    required(context, "context"),
    signal,
  );
  return {
    ciphertext: new Ciphertext({ format, product: new Product(space, [sum], false) }),
    proof,
  };
}

export async function verifyProofs(
  space: Space,
  input: unknown,
  options: unknown,
): Promise<boolean[]> {
  const { signal, onProgress, ...condition } = readOptions(options, {
    ...conditionReaders,
    ...longCall(),
  });
  const { format, ...statement } = plan(space, condition);
  // The condition declares the format of a ciphertext that has none of its own.
  const read = ciphertextReader(space, {
    decimals: format.decimals,
    bound: asDecimal(format)(format.bound),
  });
  const length = proofBytes(space, statement);
  const items = readList(input, "items", (item, name) => {
    if (typeName(item) !== "Object") throw invalid(name, "{ ciphertext, proof, context }", item);
    const { ciphertext, proof, context } = item as ProofItem;
    return {
      ciphertext,
      proof: readProof(proof, `${name}.proof`, length),
      context: readContext(context, `${name}.context`),
    };
  });
  const ciphertexts = copyBuffers(
    items.map(({ ciphertext }) => ciphertext),
    "a ciphertext",
  );
  const sums = await verifyAll(space, statement, items, true, { signal, onProgress });
  return mapInTurns(ciphertexts, (ciphertext, at) => {
    const [contents, sum] = [unlessRefused(() => read(ciphertext)), sums[at] as Bytes];
    // A sender who declared another scale or bound would change what the proven integer stands for.
    if (!contents || !sameScale(contents.format, format) || contents.format.bound !== format.bound)
      return false;
    return contents.product.number().every((byte, index) => byte === sum[index]);
  });
}

/** A sender's bad ciphertext fails its own proof. A wrong type is the caller's mistake. */
function unlessRefused(read: () => Contents): Contents | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TrapdoorError && !["INVALID_ARGUMENT", "INTERNAL"].includes(error.code))
      return undefined;
    throw error;
  }
}
