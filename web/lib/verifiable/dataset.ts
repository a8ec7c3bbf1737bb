/** A dataset's id: a version, 256 random bits, the decimals and the bound. Rows are bound to all of it. */

import { TrapdoorError } from "../runtime/errors.js";
import { type Format, MAX_DECIMALS } from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import { type Bytes, toHex } from "../shared/bytes.js";
import { joinList } from "../shared/list.js";
import { invalid } from "../shared/options.js";

/** The printed schemes' ids go on with a prime, and LEPCoV's with its inverse, in hex. */
const ID = /^v1-[\da-f]{64}-(0|[1-9]\d{0,2})-(0|[1-9]\d{0,4999})((?:-[\da-f]{2,4096}){0,2})$/;

export interface Dataset {
  id: string;
  format: Format;
  /** The list that Rust takes. */
  fields: Bytes;
}

export function newDataset(nonce: Bytes, { decimals, bound }: Format, printed: Bytes[]): Dataset {
  return readDataset(
    ["v1", toHex(nonce), decimals, bound, ...printed.map(toHex)].join("-"),
    "the id",
  );
}

export function readDataset(value: unknown, name: string): Dataset {
  if (typeof value !== "string") throw invalid(name, "a dataset's id", value);
  const id = value.trim();
  const [, decimals, bound, printed] = ID.exec(id) ?? [];
  if (bound === undefined || printed === undefined || Number(decimals) > MAX_DECIMALS) {
    if (/^v(?!1-)\d+-/.test(id))
      throw new TrapdoorError(
        "UNSUPPORTED_VERSION",
        "This dataset was made by a later release. Upgrade trapdoor-wasm.",
      );
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      `${name} is not a dataset's id, or is cut off. Pass the id as it was returned.`,
    );
  }
  const numbers = printed
    .split("-")
    .slice(1)
    .map((hex) => bigintToBytes(BigInt(`0x${hex}`)));
  return {
    id,
    format: { decimals: Number(decimals), hexits: 0, bound: BigInt(bound) },
    fields: joinList([new TextEncoder().encode(id), ...numbers]),
  };
}
