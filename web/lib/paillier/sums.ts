/** Sums and weighted sums of any number of ciphertexts, in constant memory. */

import { type Call, call, unwrap } from "../runtime/calls.js";
import { currentPool, run } from "../runtime/engine.js";
import { locate, TrapdoorError } from "../runtime/errors.js";
import { breathe, hasTime } from "../runtime/turn.js";
import {
  type AmountOptions,
  declare,
  type Format,
  factorBetween,
  productFormat,
  readAmount,
  sameScale,
  sumFormat,
  WEIGHT_BOUND,
  withinRange,
} from "../shared/amount.js";
import { type Bytes, concat, copyBuffers } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { collectOutcomes } from "../shared/collect.js";
import { joinList } from "../shared/list.js";
import { invalid, type LongCallOptions, readList } from "../shared/options.js";
import { Ciphertext, type Contents } from "./ciphertext.js";
import { ciphertextReader, copyList } from "./input.js";
import { Product, weightCoding } from "./product.js";
import type { Space } from "./space.js";

/** `total` is known only for an array. */
export interface SumOptions
  extends AmountOptions,
    LongCallOptions<{ done: number; total: number | undefined }> {}

/** Items of one scale, which one call multiplies. */
interface Bucket {
  format: Format;
  numbers: Bytes[];
  /** The position of each number's item. */
  positions: number[];
  /** Whether some number came from outside, and may not be a unit. */
  unchecked: boolean;
}

interface Operation {
  /** The format of a sum of no items. */
  empty: Format;
  /** How many items go to a worker at once. */
  group: number;
  /** How many the calling thread may multiply itself. */
  brief: number;
  read(item: unknown): { format: Format; numbers: readonly Bytes[] };
  callFor(bucket: Bucket): Call<"paillier_sum" | "paillier_dot">;
}

export function sum(space: Space, items: unknown, options: SumOptions): Promise<Ciphertext> {
  const read = ciphertextReader(space, options);
  return accumulate(space, snapshot(items, "ciphertexts"), options, {
    empty: { ...declare(options, 0n), bound: 0n },
    group: 1024,
    brief: 256,
    read(item) {
      const { format, product } = read(item);
      return { format, numbers: product.factors };
    },
    callFor: ({ numbers, unchecked }) =>
      call("paillier_sum", space.key, concat(numbers), unchecked),
  });
}

/** `options` declare the weights. */
export async function dot(
  space: Space,
  ciphertexts: unknown,
  values: unknown,
  options: SumOptions,
): Promise<Ciphertext> {
  const declared = withinRange(space, declare(options, WEIGHT_BOUND));
  const { bits, encode } = weightCoding(declared.bound);
  const items = copyList(ciphertexts, "ciphertexts");
  const weights = readList(values, "weights", (value, name) => readAmount(value, name, declared));
  if (weights.length !== items.length) {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      `There are ${items.length} ciphertexts but ${weights.length} weights.`,
    );
  }
  const [read, workers] = [ciphertextReader(space, {}), Math.max(1, (await currentPool()).size)];
  return accumulate(space, items, options, {
    empty: { ...declared, bound: 0n },
    group: Math.min(1024, Math.max(32, Math.ceil(items.length / workers))),
    brief: 512 / bits,
    read(item) {
      const { format, product } = read(item);
      return { format: productFormat(format, declared), numbers: [product.number()] };
    },
    callFor: ({ numbers, positions }) =>
      call(
        "paillier_dot",
        space.key,
        concat(numbers),
        joinList(positions.map((at) => encode(weights[at] as bigint))),
        bits,
      ),
  });
}

type Items = Iterable<unknown> | AsyncIterable<unknown>;

/** An array is copied, so that the caller may change it. Other iterables are read as the sum goes. */
export function snapshot(items: unknown, name: string): Items {
  if (Array.isArray(items)) return copyBuffers(items, name);
  const isObject = typeof items === "object" && items !== null && !ArrayBuffer.isView(items);
  if (isObject && (Symbol.iterator in items || Symbol.asyncIterator in items))
    return items as Items;
  throw invalid(name, "an array, or an iterable or async iterable", items);
}

function accumulate(
  space: Space,
  items: Items,
  { signal, onProgress }: SumOptions,
  operation: Operation,
): Promise<Ciphertext> {
  // Bounds are added up item by item, so that an overflow has a position.
  let format = operation.empty;
  let total: Contents = { format, product: new Product(space, []) };
  let buckets: Bucket[] = [];
  let count = 0;
  const running: Promise<Contents>[] = [];

  /** Returns whether to pause: a group is full, or the turn is over. */
  function take(item: unknown): boolean {
    try {
      const term = operation.read(item);
      format = withinRange(space, sumFormat(format, term.format));
      let bucket = buckets.find((each) => sameScale(each.format, term.format));
      if (!bucket) {
        bucket = {
          format: term.format,
          numbers: [],
          positions: [],
          unchecked: false,
        };
        buckets.push(bucket);
      }
      for (const number of term.numbers) {
        bucket.numbers.push(number);
        bucket.positions.push(count);
      }
      bucket.unchecked ||= !(item instanceof Ciphertext);
    } catch (error) {
      throw locate(error, `ciphertexts[${count}]`);
    }
    count++;
    return count % operation.group === 0 || (count % 16 === 0 && !hasTime());
  }

  /** The bucket's sum, at the scale of `target`. */
  async function multiply(bucket: Bucket, target: Format): Promise<Product> {
    const brief = space.brief && bucket.numbers.length <= operation.brief;
    const number = await run(operation.callFor(bucket), { signal, brief }).catch(async (error) => {
      if (error?.code === "INVALID_CIPHERTEXT") await findNonUnit(space, bucket);
      throw error;
    });
    return new Product(space, [number]).scaledLater(factorBetween(bucket.format, target));
  }

  /** Sends the gathered items off, then waits until at most `room` groups are under way. */
  async function flush(room: number): Promise<void> {
    const target = format;
    const group = Promise.all(buckets.map((bucket) => multiply(bucket, target))).then(
      (products) => ({
        format: target,
        product: new Product(
          space,
          products.flatMap(({ factors }) => factors),
        ),
      }),
    );
    // It is awaited below, unless an earlier failure ends the sum.
    group.catch(() => {});
    running.push(group);
    buckets = [];
    while (running.length > room) {
      // The scale only ever gets finer.
      const next = (await running.shift()) as Contents;
      const earlier = await total.product.scaledLater(factorBetween(total.format, next.format));
      total = { format: next.format, product: earlier.plus(next.product) };
      const done = Math.max(0, count - running.length * operation.group);
      onProgress?.({ done, total: Array.isArray(items) ? items.length : undefined });
    }
  }

  async function pause(room: number): Promise<void> {
    if (count % operation.group === 0) await flush(room);
    await breathe(signal);
  }

  return cancellable(signal, async () => {
    const room = 2 * (await currentPool()).size;
    // Awaiting each item of a plain array would cost as much as adding it.
    if (Symbol.iterator in items) {
      for (const item of items) if (take(item)) await pause(room);
    } else {
      for await (const item of items) if (take(item)) await pause(room);
    }
    await flush(0);
    return new Ciphertext(total);
  });
}

/** Throws the error of the first number that is refused by itself. */
async function findNonUnit(space: Space, { numbers, positions }: Bucket): Promise<void> {
  const callFor = (at: number): Call<"paillier_sum"> =>
    call("paillier_sum", space.key, numbers[at] as Bytes, true);
  const outcomes = await collectOutcomes(numbers.length, { run: 1, callFor }, (outcome) => outcome);
  for (const [at, outcome] of outcomes.entries()) {
    try {
      unwrap(outcome);
    } catch (error) {
      throw locate(error, `ciphertexts[${positions[at]}]`);
    }
  }
}
