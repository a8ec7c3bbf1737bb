/** A dishonest voter's arithmetic, on the layouts of docs/formats.md. The library offers none of it. */

import type { election } from "trapdoor-wasm";
import { type Bytes, toHex } from "../ui/bytes.js";

export const INFLATION = 1000;
/** A record's header, and its first field's length. */
const CIPHERTEXT_START = 40;

/** Raises a ballot's ciphertext to a power, so that it holds that many votes, and keeps its proof. */
export async function inflate(vote: election.Election, ballot: Bytes): Promise<Bytes> {
  const n = numberOf(firstField(await vote.export("der")));
  const length = vote.bits / 4;
  const ciphertext = numberOf(ballot.subarray(CIPHERTEXT_START, CIPHERTEXT_START + length));
  let power = 1n;
  for (const bit of INFLATION.toString(2))
    power = (power * power * (bit === "1" ? ciphertext : 1n)) % (n * n);
  const inflated = ballot.slice();
  for (let at = length - 1; at >= 0; at--, power >>= 8n)
    inflated[CIPHERTEXT_START + at] = Number(power & 0xffn);
  return inflated;
}

function numberOf(bytes: Bytes): bigint {
  return BigInt(`0x${toHex(bytes)}`);
}

/** The first OCTET STRING in some DER. */
function firstField(der: Bytes): Bytes {
  const [tag, first = 0] = der;
  const start = first < 0x80 ? 2 : 2 + first - 0x80;
  const end = start + (first < 0x80 ? first : Number(numberOf(der.subarray(2, start))));
  if (tag === 0x04) return der.subarray(start, end);
  return firstField(der.subarray(tag === 0x30 ? start : end));
}
