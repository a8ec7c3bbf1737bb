/** Seeded changes to a file. Those that know its structure also repair its lengths and checksums. */

import { derOf, text } from "../../fixtures/catalogue/common.js";
import { readContainer, writeContainer } from "../../reference/container.js";
import { readRecord, TYPES, writeRecord } from "../../reference/record.js";
import { seededBytes } from "../../support/helpers.js";

/** `below(n)` is a whole number from 0 to n - 1. */
export function dice(seed) {
  const words = new Uint32Array(seededBytes(256, seed).buffer);
  let used = 0;
  const below = (bound) => words[used++ % words.length] % Math.max(1, bound);
  return { below, pick: (choices) => choices[below(choices.length)] };
}

function changeBytes({ below, pick }, original, others = [original]) {
  const bytes = Buffer.from(original);
  // Half of all changes are near the start, where the headers are.
  const at = below(pick([bytes.length, Math.min(bytes.length, 12)]));
  const splice = (count, added) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + count)]);
  return pick([
    () => splice(1, [bytes[at] ^ (1 << below(8))]),
    () => splice(1, [bytes[at] ^ (1 << below(8))]),
    () => splice(1, [pick([0, 1, 2, 127, 128, 255])]),
    () => splice(4, [255, 255, 255, 255]),
    () => splice(1 + below(40), []),
    () => splice(0, seededBytes(1 + below(40), below(1000))),
    () => bytes.subarray(0, at),
    () => Buffer.concat([bytes, bytes.subarray(at)]),
    () => bytes.fill(pick([0, 255])),
    () => bytes.fill(0).fill(1, Math.max(0, bytes.length - 1)),
    () => Buffer.from([below(18)]),
    () => Buffer.from(pick(others)),
  ])();
}

const ODD_TEXT = [
  ...'-+.,e0 9_"\\/=\n\0\ud800\ufeff\u0663',
  ...["", "0x", "1e9", "--", "..", "NaN", "-0", "v2-", "-ff", "-00"],
  ...[400, 5000, 20_000].flatMap((count) => ["0", "9"].map((digit) => digit.repeat(count))),
];

export function changeText({ below, pick }, original) {
  const at = below(original.length + 1);
  const added = pick([pick(ODD_TEXT), pick([...original]) ?? ""]);
  return original.slice(0, at) + added + original.slice(at + pick([0, 1, 1, 4, Infinity]));
}

const ODD_VALUES = [
  ...[undefined, null, true, "", "0", "1", "AA", "AQ", [], {}, [null], [[]], { length: 2 ** 32 }],
  ...[0, 1, -1, 0.5, 2 ** 32, 1e308, 4096, -4096, 4097, { toString: 1, valueOf: 1 }],
];

function changeJson(roll, value) {
  const { below, pick } = roll;
  if (typeof value === "string" && below(3) > 0)
    return value.length > 60 && below(2)
      ? Buffer.from(mutate(roll, decoded(value)).bytes).toString(encodingOf(value))
      : changeText(roll, value);
  if (typeof value !== "object" || value === null || below(12) === 0) return pick(ODD_VALUES);
  const entries = changeList(roll, Object.entries(value), ([name, member]) => [
    name,
    pick([changeJson, changeJson, changeJson, () => pick(Object.values(value))])(roll, member),
  ]);
  if (Array.isArray(value)) return entries.map(([, item]) => item);
  return Object.fromEntries(
    below(12) ? entries : [...entries, [pick(ODD_NAMES), pick(ODD_VALUES)]],
  );
}

const ODD_NAMES = ["__proto__", "extra", "pub", "lambda", "oth", "d", "p", "n", "upTo"];
const encodingOf = (value) => (/^[\w-]*$/.test(value) ? "base64url" : "utf8");
const decoded = (value) => Buffer.from(value, encodingOf(value));

/** Drops, repeats or changes one item. */
function changeList({ below }, items, change) {
  if (items.length === 0) return items;
  const at = below(items.length);
  const choice = below(10);
  if (choice > 1) return items.with(at, change(items[at]));
  return choice ? items.toSpliced(at, 1) : items.toSpliced(at, 0, items[at]);
}

function changeFields(roll, fields) {
  return changeList(
    roll,
    fields,
    (field) => (roll.below(8) && changeStructure(roll, field)) || changeBytes(roll, field, fields),
  );
}

/** What `read` gives, or nothing if the input is not of its format. */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function changeStructure(roll, bytes) {
  const type = Object.keys(TYPES).find((name) => TYPES[name] === bytes[5]);
  const owner = Buffer.from(bytes.subarray(6, 38));
  const record =
    text(bytes.subarray(0, 4)) === "TDRC" && attempt(() => readRecord(type, owner, bytes));
  if (record) return writeRecord(type, owner, changeFields(roll, record));
  const container = bytes[0] === 0x30 && attempt(() => readContainer(bytes));
  if (container) return writeContainer(container.kind, changeFields(roll, container.fields));
  const json = bytes[0] === 0x7b && attempt(() => JSON.parse(text(bytes)));
  if (json) return Buffer.from(JSON.stringify(changeJson(roll, json)) ?? "");
  if (text(bytes.subarray(0, 3)) === "v1-") return Buffer.from(changeText(roll, text(bytes)));
}

/** `repaired` says whether the change was made behind the file's checksum. */
export function mutate(roll, bytes) {
  const isPem = text(bytes.subarray(0, 5)) === "-----";
  const choice = roll.below(5);
  if (isPem && choice === 0) return { bytes: Buffer.from(changeText(roll, text(bytes))) };
  const inner = isPem ? derOf(bytes) : bytes;
  const repaired = choice > 1 && changeStructure(roll, inner);
  const changed = repaired || changeBytes(roll, inner);
  const pem = `-----BEGIN KEY-----\n${changed.toString("base64")}\n-----END KEY-----\n`;
  return { bytes: isPem ? Buffer.from(pem) : changed, repaired: Boolean(repaired) };
}
