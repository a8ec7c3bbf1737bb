import { configure, cramerShoup, engine, paillier, rsa, signcrypt } from "trapdoor-wasm";
import { beforeEach, expect, test } from "vitest";
import { WEAK } from "../fixtures/catalogue/common.js";
import { readContainer } from "../reference/container.js";
import { toBytes } from "../reference/numbers.js";
import { expectError } from "../support/helpers.js";
import { memoriesAfterDestroying } from "./support/inject.js";
import { KEYS, keys } from "./support/operations.js";

const THREADS = 3;
const MiB = 2 ** 20;
const workerUrl = new URL("./support/worker.js", import.meta.url);

beforeEach(async () => {
  configure({ workerUrl });
  await engine();
});

const memories = async () =>
  memoriesAfterDestroying((await signcrypt.generateKeyPair()).privateKey, THREADS);

async function secretsOf(key) {
  if (key.primes) {
    const { d, p, q, dp, dq, qi } = await key.export("jwk");
    return [d, p, q, dp, dq, qi].map((number) => Buffer.from(number, "base64url"));
  }
  const open = Buffer.from(await key.publicKey.export("der"));
  const { fields } = readContainer(await key.export("der"));
  return fields.filter((field) => field.length >= 16 && !open.includes(field));
}

/** Pieces of a key's secret numbers, in the byte order of storage and in that of arithmetic. */
async function tracesOf(key) {
  const fields = await secretsOf(key);
  const pieces = fields.flatMap((field) => [field.subarray(4, 12), field.subarray(-12, -4)]);
  return pieces.flatMap((piece) => [piece, Buffer.from(piece).reverse()]);
}

test.each(Object.entries(KEYS))("destroy wipes a key from every thread: %s", async (_, entry) => {
  const key = await entry.load();
  const traces = await tracesOf(key);
  const holders = (found) =>
    found.filter((memory) => traces.some((trace) => memory.includes(trace))).length;
  // Short calls reach the workers only once this thread has had its share.
  for (let tries = 0; holders((await memories()).slice(1)) < THREADS - 1; tries++) {
    expect(tries).toBeLessThan(20);
    await Promise.all(Array.from({ length: 20 << Math.min(tries, 4) }, () => entry.use(key)));
  }
  const underWay = Promise.allSettled(Array.from({ length: 20 }, () => entry.use(key)));
  key.destroy();
  await underWay;
  expect(holders(await memories())).toBe(0);
  await expectError(entry.use(key), "KEY_DESTROYED");
});

function heap() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

test("10,000 keys leave memory bounded, and the first still works", async () => {
  const { n } = keys.paillier.publicKey;
  const families = [
    () => cramerShoup.generateKeyPair(),
    () => signcrypt.generateKeyPair(),
    (at) => paillier.importPublicKey({ n: n + 2n * at, g: n + 2n * at + 1n }, WEAK),
    (at) => {
      const modulus = toBytes(n + 2n * at, 64).toString("base64url");
      return rsa.importPublicKey({ kty: "RSA", n: modulus, e: "AQAB" }, WEAK);
    },
  ];
  const before = heap();
  for (let first = 0; first < 10_000; first += 100) {
    const call = (_, at) => families[(first + at) % families.length](BigInt(first + at));
    await Promise.all(Array.from({ length: 100 }, call));
  }
  expect(heap() - before).toBeLessThan(4 * MiB);
  for (const memory of await memories()) expect(memory.length).toBeLessThan(40 * MiB);
  for (const [name, { use }] of Object.entries(KEYS)) await use(keys[name]);
});

test("a thread gives back the memory that one long input took", async () => {
  const opening = keys.signcrypt.open(new Uint8Array(256 * MiB), { from: "anyone" });
  await expectError(opening, "INVALID_CIPHERTEXT");
  for (const memory of await memories()) expect(memory.length).toBeLessThan(40 * MiB);
});
