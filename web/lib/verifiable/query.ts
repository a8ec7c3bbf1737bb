/** Weighted sums of a dataset's rows: computing one, and checking one. All of it is public. */

import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { locate, TrapdoorError } from "../runtime/errors.js";
import { breathe } from "../runtime/turn.js";
import { type Amount, scale } from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import { type Bytes, concat, viewData } from "../shared/bytes.js";
import { collect } from "../shared/collect.js";
import { joinList } from "../shared/list.js";
import {
  type LongCallOptions,
  longCall,
  readList,
  readOptions,
  required,
} from "../shared/options.js";
import { decodeRecord, encodeRecord, malformed } from "../shared/record.js";
import { type Dataset, readDataset } from "./dataset.js";
import type { Space } from "./space.js";

const ROWS_PER_CALL = 1024;
const MAX_ROW_BYTES = 1 << 16;

export interface QueryOptions extends LongCallOptions {
  /** The dataset's id, from its owner and not from the server. */
  dataset: string;
  /** The integers that the rows were to be multiplied by, from row 0 on. */
  weights: Iterable<Amount>;
}

export interface Query extends LongCallOptions {
  dataset: Dataset;
  weights: bigint[];
  /** The result's numbers, unless it is not a result for this key. */
  item: Bytes | undefined;
}

function readWeights({ modulus }: Space, input: unknown): bigint[] {
  return readList(input, "weights", (value, name) => {
    const weight = scale(value, name, 0);
    if (weight > -modulus && weight < modulus) return weight;
    throw new TrapdoorError("OVERFLOW", `${name} is as large as the key's modulus.`);
  });
}

function encodeWeights(weights: bigint[]): Bytes {
  return joinList(
    weights.map((weight) =>
      concat([Uint8Array.of(Number(weight < 0n)), bigintToBytes(weight < 0n ? -weight : weight)]),
    ),
  );
}

export function encodeRow(space: Space, { id }: Dataset, index: number, item: Bytes): Bytes {
  return encodeRecord("row", space.fingerprint, [
    new TextEncoder().encode(id),
    bigintToBytes(BigInt(index), 4),
    item,
  ]);
}

export async function evaluate(
  space: Space,
  input: unknown,
  values: unknown,
  options: unknown,
): Promise<Bytes> {
  const [settings, weights] = [readOptions(options, longCall()), readWeights(space, values)];
  const rows = readList(input, "rows", (row, name) => viewData(row, name, MAX_ROW_BYTES).slice());
  if (rows.length !== weights.length)
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      `There are ${rows.length} rows but ${weights.length} weights.`,
    );
  if (weights.every((weight) => weight === 0n))
    throw new TrapdoorError("INVALID_ARGUMENT", "At least one weight must not be zero.");
  const { fields } = await unwrapRows(space, rows, settings.signal);
  const combine = (
    items: Bytes[],
    factors: bigint[],
  ): ReturnType<typeof call<"verifiable_evaluate">> =>
    call("verifiable_evaluate", space.key, fields, joinList(items), encodeWeights(factors));
  const partial = await collect(rows.length, {
    ...settings,
    run: ROWS_PER_CALL,
    callFor: (first, end) => combine(rows.slice(first, end), weights.slice(first, end)),
  });
  const item =
    partial.length > 1
      ? await run(
          combine(
            partial,
            partial.map(() => 1n),
          ),
        )
      : (partial[0] as Bytes);
  return encodeRecord("result", space.fingerprint, [item]);
}

/** Replaces each row by its numbers, and returns the one dataset that they belong to. */
async function unwrapRows(
  space: Space,
  rows: Bytes[],
  signal: AbortSignal | undefined,
): Promise<Dataset> {
  const [decoder, refuse] = [
    new TextDecoder(),
    (message: string) => new TrapdoorError("INVALID_CIPHERTEXT", message),
  ];
  let dataset: Dataset | undefined;
  for (const [position, row] of rows.entries()) {
    if (position % 64 === 63) await breathe();
    signal?.throwIfAborted();
    try {
      const [id, index, item, extra] = decodeRecord("row", space.fingerprint, row);
      if (index?.length !== 4 || !item || extra) throw malformed("row");
      dataset ??= readDataset(decoder.decode(id), "The row's dataset");
      if (decoder.decode(id) !== dataset.id)
        throw refuse("The row is of another dataset than rows[0].");
      const number = new DataView(index.buffer, index.byteOffset).getUint32(0);
      if (number !== position)
        throw refuse(
          `This is row ${number} of its dataset. Pass the rows in order from 0, with weight 0 for those to leave out.`,
        );
      rows[position] = item;
    } catch (error) {
      throw locate(error, `rows[${position}]`);
    }
  }
  return dataset as Dataset;
}

export function readQuery(space: Space, result: unknown, options: unknown): Query {
  const readers = {
    dataset: readDataset,
    weights: (input: unknown) => readWeights(space, input),
    ...longCall(),
  };
  const { dataset, weights, ...settings } = readOptions(options, readers);
  return {
    ...settings,
    dataset: required(dataset, "dataset"),
    weights: required(weights, "weights"),
    item: readResult(space, result),
  };
}

function readResult(space: Space, result: unknown): Bytes | undefined {
  // No result is this long, so the cut changes no verdict.
  const bytes = viewData(result, "the result").subarray(0, MAX_ROW_BYTES);
  try {
    const fields = decodeRecord("result", space.fingerprint, bytes);
    return fields.length === 1 ? fields[0] : undefined;
  } catch (error) {
    if ((error as TrapdoorError).code !== "INVALID_CIPHERTEXT") throw error;
    return undefined;
  }
}

export async function verify(
  space: Space,
  { dataset, weights, item, ...settings }: Query,
): Promise<boolean> {
  if (!item || weights.every((weight) => weight === 0n)) return false;
  const commitments = await collect(weights.length, {
    ...settings,
    run: ROWS_PER_CALL,
    callFor: (first, end) =>
      call(
        "verifiable_commit",
        space.key,
        dataset.fields,
        first,
        encodeWeights(weights.slice(first, end)),
      ),
  });
  return run(call("verifiable_verify", space.key, dataset.fields, item, concat(commitments)), {
    signal: settings.signal,
  });
}
