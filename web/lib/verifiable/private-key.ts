import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import {
  type Amount,
  type AmountOptions,
  amountReaders,
  asDecimal,
  asInteger,
  declare,
  decodePlaintext,
  type Output,
  VALUE_BOUND,
  withinRange,
} from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { PrivateKeyBase, publicHalf, withKey } from "../shared/key.js";
import { type LongCallOptions, longCall, readList, readOptions } from "../shared/options.js";
import { newDataset } from "./dataset.js";
import { keySpace, PublicKey } from "./public-key.js";
import { type QueryOptions, readQuery, verify } from "./query.js";
import { DatasetWriter } from "./writer.js";

/** The numbers that a printed scheme adds to a new dataset's id, from the private key's encoding. */
export type PrintedNumbers = (privateKey: Bytes) => Promise<Bytes[]>;

export interface EncryptedDataset {
  /** What verifiers and the decrypting owner need. It is public. */
  id: string;
  /** For the server. */
  rows: Bytes[];
}

/** The owner's key, which encrypts datasets and decrypts their sums. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  readonly #printed: PrintedNumbers | undefined;

  constructor(encoding: Bytes, printed?: PrintedNumbers) {
    super(encoding, new PublicKey(publicHalf(encoding)));
    this.#printed = printed;
    Object.freeze(this);
  }

  /** Starts a dataset, whose rows all have these decimals and this bound. */
  createDataset(options?: AmountOptions): Promise<DatasetWriter> {
    return withKey(this, async (key) => {
      const space = keySpace(this.publicKey);
      const format = withinRange(space, declare(readOptions(options, amountReaders), VALUE_BOUND));
      const dataset = newDataset(
        here().call("verifiable_nonce"),
        format,
        (await this.#printed?.(key)) ?? [],
      );
      return new DatasetWriter(this, space, dataset);
    });
  }

  /** Encrypts and signs a whole dataset, across the workers. */
  async encryptDataset(
    values: Iterable<Amount>,
    options?: AmountOptions & LongCallOptions,
  ): Promise<EncryptedDataset> {
    const { decimals, bound, ...settings } = readOptions(options, {
      ...amountReaders,
      ...longCall(),
    });
    const copy = readList(values, "values", (value) => value as Amount);
    const writer = await this.createDataset({ decimals, bound });
    return { id: writer.id, rows: await writer.appendMany(copy, settings) };
  }

  /** Verifies a result, and decrypts it to an integer. It refuses a dataset that declares decimals. */
  decrypt(result: Data, options: QueryOptions): Promise<bigint> {
    return this.#decrypt(asInteger, result, options);
  }

  /** Verifies a result, and decrypts it to an exact decimal string. */
  decryptDecimal(result: Data, options: QueryOptions): Promise<string> {
    return this.#decrypt(asDecimal, result, options);
  }

  #decrypt<T>(output: Output<T>, result: unknown, options: unknown): Promise<T> {
    return withKey(this, async (key) => {
      const space = keySpace(this.publicKey);
      const query = readQuery(space, result, options);
      const { dataset, weights, item } = query;
      const weight = weights.reduce((sum, each) => (each < 0n ? sum - each : sum + each), 0n);
      const format = withinRange(space, {
        ...dataset.format,
        bound: dataset.format.bound * weight,
      });
      const convert = output(format);
      if (!item || !(await verify(space, query))) {
        throw new TrapdoorError(
          "INVALID_PROOF",
          "The result does not verify: it is not this dataset's sum with these weights under this key.",
        );
      }
      const shifted = await run(
        call("verifiable_decrypt", key, dataset.fields, item, bigintToBytes(format.bound)),
      );
      return convert(decodePlaintext(shifted, format.bound));
    });
  }
}
