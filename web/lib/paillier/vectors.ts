/** What keys do with packed vectors. */

import { here } from "../runtime/engine.js";
import { locate, TrapdoorError } from "../runtime/errors.js";
import { breathe, mapInTurns } from "../runtime/turn.js";
import {
  type Amount,
  type AmountOptions,
  amountReaders,
  declare,
  decodePlaintext,
  type Output,
  readAmount,
  withinRange,
} from "../shared/amount.js";
import { type Bytes, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { collect } from "../shared/collect.js";
import {
  integer,
  type LongCallOptions,
  longCall,
  readList,
  readOptions,
  required,
} from "../shared/options.js";
import { decodeRecord, MAX_RECORD_BYTES, malformed } from "../shared/record.js";
import { decryptCall, encryptAll } from "./encrypt.js";
import { readFormatFields, readMinimal } from "./formats.js";
import { limitCheck } from "./input.js";
import { pack, packedBound, slotsFor, unpack } from "./packing.js";
import { MAX_FACTORS, Product } from "./product.js";
import { requireSameKey, type Space } from "./space.js";
import { type SumOptions, snapshot } from "./sums.js";
import { Vector, type VectorContents, vectorContents } from "./vector.js";

const MAX_CIPHERTEXTS = 10_000;

export interface VectorOptions extends LongCallOptions {
  /** How many digits may follow each value's point. The default is 0. */
  decimals?: number | undefined;
  /** The largest size of a value. The smaller it is, the more values share a ciphertext. */
  bound: Amount;
  /** How many more such vectors a sum must have room for. The default is 1,000,000. */
  additions?: number | undefined;
}

export async function encryptVector(
  space: Space,
  input: unknown,
  options: unknown,
): Promise<Vector> {
  const readers = {
    ...amountReaders,
    additions: integer(0, Number.MAX_SAFE_INTEGER),
    ...longCall(),
  };
  const { additions = 1_000_000, ...settings } = readOptions(options, readers);
  required(settings.bound, "bound");
  const format = declare(settings, 0n);
  const limit = withinRange(space, {
    ...format,
    bound: format.bound * (BigInt(additions) + 1n),
  }).bound;
  const values = readList(input, "values", (value, name) => readAmount(value, name, format));
  const { width, perPlaintext } = slotsFor(space, limit);
  const count = Math.ceil(values.length / perPlaintext);
  if (count < 1 || count > MAX_CIPHERTEXTS) {
    throw new TrapdoorError(
      "LIMIT_EXCEEDED",
      `A vector with these options has from 1 to ${MAX_CIPHERTEXTS * perPlaintext} values.`,
    );
  }
  const plaintexts = Array.from({ length: count }, (_, at) =>
    pack(values.slice(at * perPlaintext, (at + 1) * perPlaintext), width),
  );
  return new Vector({
    space,
    length: values.length,
    format,
    limit,
    products: await encryptAll(space, plaintexts, settings),
  });
}

export async function readVector(
  space: Space,
  input: unknown,
  limits: AmountOptions = {},
): Promise<Vector> {
  const vector = input instanceof Vector ? input : decodeVector(space, input);
  const { products, format, space: own } = vectorContents(vector);
  requireSameKey(space, own);
  limitCheck(limits)(format);
  if (vector !== input)
    await mapInTurns(products, (product) =>
      here().call("paillier_check", space.key, product.number()),
    );
  return vector;
}

function decodeVector(space: Space, input: unknown): Vector {
  const record = viewData(input, "the vector", MAX_RECORD_BYTES);
  const [scale, bound, limitField, lengthField, ...numbers] = decodeRecord(
    "vector",
    space.fingerprint,
    record,
  );
  const format = readFormatFields("vector", scale, bound);
  const [limit, length] = [
    readMinimal("vector", limitField),
    Number(readMinimal("vector", lengthField)),
  ];
  const count = Math.ceil(length / slotsFor(space, limit).perPlaintext);
  const fits =
    format.hexits === 0 && limit <= space.capacity && count >= 1 && count <= MAX_CIPHERTEXTS;
  if (!fits || numbers.length !== count) throw malformed("vector");
  return new Vector({
    space,
    length,
    format,
    limit,
    products: numbers.map((number) => new Product(space, [number], false)),
  });
}

export function sumVectors(space: Space, input: unknown, options: SumOptions): Promise<Vector> {
  const [items, { signal, onProgress }] = [snapshot(input, "vectors"), options];
  return cancellable(signal, async () => {
    let total: Vector | undefined;
    let done = 0;
    for await (const item of items) {
      try {
        const vector = await readVector(space, item, options);
        total = total ? total.add(vector) : vector;
      } catch (error) {
        throw locate(error, `vectors[${done}]`);
      }
      await Product.settle(vectorContents(total).products, MAX_FACTORS / 2, signal);
      done++;
      onProgress?.({ done, total: Array.isArray(items) ? items.length : undefined });
      await breathe(signal);
    }
    if (total) return total;
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      "A sum of no vectors has no length. Pass one at least.",
    );
  });
}

export async function decryptVector<T>(
  { space, length, format, limit, products }: VectorContents,
  output: Output<T>,
  privateKey: Bytes,
  options: LongCallOptions,
): Promise<T[]> {
  const [convert, { width, perPlaintext }] = [output(format), slotsFor(space, limit)];
  const countAt = (at: number): number => Math.min(perPlaintext, length - at * perPlaintext);
  const boundAt = (at: number): bigint => packedBound(countAt(at), width, format.bound);
  await Product.settle(products, 1, options.signal);
  const plaintexts = await collect(products.length, {
    ...options,
    run: 1,
    callFor: (at) => decryptCall(privateKey, products[at] as Product, boundAt(at)),
  });
  return plaintexts.flatMap((bytes, at) =>
    unpack(decodePlaintext(bytes, boundAt(at)), countAt(at), width, format.bound).map(convert),
  );
}
