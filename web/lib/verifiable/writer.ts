import { call, unwrap } from "../runtime/calls.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Amount, encodePlaintexts, readAmount } from "../shared/amount.js";
import type { Bytes } from "../shared/bytes.js";
import { collectOutcomes } from "../shared/collect.js";
import { type Key, withKey } from "../shared/key.js";
import { splitList } from "../shared/list.js";
import {
  type LongCallOptions,
  longCall,
  MAX_ITEMS,
  readList,
  readOptions,
} from "../shared/options.js";
import type { Dataset } from "./dataset.js";
import { encodeRow } from "./query.js";
import type { Space } from "./space.js";

const UNCLONEABLE = Symbol("a dataset's writer cannot be copied");

/**
 * Appends rows to one dataset. Two rows with one index would reveal their difference and allow forgery,
 * so a writer cannot be copied, stored or reopened.
 */
export class DatasetWriter {
  /** What verifiers and the decrypting owner need. It is public. */
  readonly id: string;
  protected readonly clone: symbol = UNCLONEABLE;
  readonly #key: Key;
  readonly #space: Space;
  readonly #dataset: Dataset;
  #length = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(key: Key, space: Space, dataset: Dataset) {
    this.id = dataset.id;
    this.#key = key;
    this.#space = space;
    this.#dataset = dataset;
    Object.freeze(this);
  }

  /** How many rows have been returned. */
  get length(): number {
    return this.#length;
  }

  /** Encrypts and signs the next row. */
  async append(value: Amount): Promise<Bytes> {
    return (
      await this.#enqueue([readAmount(value, "the value", this.#dataset.format)], {})
    )[0] as Bytes;
  }

  /** Rows are numbered in the order of the calls. A call that fails releases no row, and leaves no gap. */
  async appendMany(values: Iterable<Amount>, options?: LongCallOptions): Promise<Bytes[]> {
    const scaled = readList(values, "values", (value, name) =>
      readAmount(value, name, this.#dataset.format),
    );
    return this.#enqueue(scaled, readOptions(options, longCall()));
  }

  /** Throws. Store the id and the rows instead. */
  toJSON(): never {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      "A dataset's writer cannot be stored. Store its id and its rows.",
    );
  }

  #enqueue(values: bigint[], options: LongCallOptions): Promise<Bytes[]> {
    const rows = this.#queue.then(() => this.#encrypt(values, options));
    this.#queue = rows.catch(() => {});
    return rows;
  }

  async #encrypt(values: bigint[], options: LongCallOptions): Promise<Bytes[]> {
    const [space, dataset, start] = [this.#space, this.#dataset, this.#length];
    if (start + values.length > MAX_ITEMS)
      throw new TrapdoorError(
        "LIMIT_EXCEEDED",
        `A dataset has at most ${MAX_ITEMS} rows. Start another.`,
      );
    const plaintexts = (first: number, end: number): Bytes =>
      encodePlaintexts(space, values.slice(first, end));
    const runs = await withKey(this.#key, (key) =>
      collectOutcomes(
        values.length,
        {
          ...options,
          run: 4,
          callFor: (first, end) =>
            call("verifiable_encrypt", key, dataset.fields, start + first, plaintexts(first, end)),
        },
        (outcome, first) =>
          splitList(unwrap(outcome)).map((item, at) =>
            encodeRow(space, dataset, start + first + at, item),
          ),
      ),
    );
    this.#length += values.length;
    return runs.flat();
  }
}
