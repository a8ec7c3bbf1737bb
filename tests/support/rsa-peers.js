/** Measures which RSA keys work with a peer, for comparison with the table in docs/rsa.md. */

import { deepStrictEqual, ok, rejects } from "node:assert";
import { readFileSync } from "node:fs";
import { rsa } from "trapdoor-wasm";

const MESSAGE = new TextEncoder().encode("— € 😀 漢字");

/** A sample key's name, or how to generate the key. */
const KEYS = {
  Standard: "standard-2048",
  "Multi-prime": "multi-prime-3072",
  "Multi-power": "multi-power-3072",
  Batch: "batch-2048",
  "Rebalanced, up to 3072 bits": { variant: "rebalanced", bits: 3072 },
  "Rebalanced, longer": { variant: "rebalanced", bits: 4096, primes: 4 },
  Rabin: "rabin-2048",
};

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The column of the table whose heading starts with `peer`. */
export function documented(peer) {
  const table = read("docs/rsa.md")
    .split("## Other software")[1]
    .match(/(^\|.*\n)+/m)[0];
  const cells = (line) => line.split("|").map((cell) => cell.trim());
  const [headings, , ...rows] = table.trim().split("\n").map(cells);
  const column = headings.findIndex((heading) => heading.startsWith(peer));
  return Object.fromEntries(rows.map((row) => [row[1], row[column]]));
}

/** What the peer gives, or undefined if it refuses. */
const attempt = (operation) => operation().catch(() => undefined);

/**
 * The peer has `encrypt`, `decrypt`, `sign` and `verify`, which take a DER key and our options, and reject
 * on failure; and `ciphers`, the options that it encrypts with. Only its first use of a key may fail.
 */
export async function measured(peer) {
  const found = {};
  for (const [name, source] of Object.entries(KEYS)) {
    const key = source.bits
      ? (await rsa.generateKeyPair(source)).privateKey
      : await rsa.importPrivateKey(read(`web/sample-keys/rsa-${source}.pem`));
    const halves = [
      (await publicHalfWorks(peer, key)) && "public",
      (await privateHalfWorks(peer, key)) && "private",
    ];
    found[name] = halves.filter(Boolean).join(", ") || "none";
  }
  return found;
}

/** Each set of options that the key takes, with the form of the key that decrypts under it. */
async function uses(peer, key) {
  const modern = peer.ciphers.filter(({ padding }) => padding !== "pkcs1");
  if (key.variant === "batch") return [modern.map((options) => [options, key]), ["pss"]];
  const legacy = await rsa.importPrivateKey(await key.export(), { legacyPkcs1: true });
  const ciphers = peer.ciphers.map((options) => [options, modern.includes(options) ? key : legacy]);
  return [ciphers, ["pss", "pkcs1"]];
}

async function publicHalfWorks(peer, key) {
  for (const publicKey of new Set([key.publicKey, key.publicKeys.at(-1)])) {
    const der = await publicKey.export("der");
    if (!(await attempt(() => peer.encrypt(der, MESSAGE, peer.ciphers[0])))) return false;
    const [ciphers, paddings] = await uses(peer, key);
    for (const [options, receiver] of ciphers) {
      const ciphertext = await peer.encrypt(der, MESSAGE, options);
      deepStrictEqual(await receiver.decrypt({ ciphertext, publicKey }, options), MESSAGE);
    }
    for (const padding of paddings) {
      const signature = await key.sign(MESSAGE, { padding, publicKey });
      await peer.verify(der, MESSAGE, { padding }, signature);
      await rejects(peer.verify(der, MESSAGE.subarray(1), { padding }, signature));
    }
  }
  return true;
}

async function privateHalfWorks(peer, key) {
  const [der, { publicKey }] = [await key.export("der"), key];
  if (!(await attempt(() => peer.sign(der, MESSAGE, { padding: "pkcs1" })))) return false;
  for (const options of peer.ciphers) {
    const opened = await peer.decrypt(der, await publicKey.encrypt(MESSAGE, options), options);
    deepStrictEqual(new Uint8Array(opened), MESSAGE);
  }
  for (const padding of ["pss", "pkcs1"])
    ok(await publicKey.verify(MESSAGE, await peer.sign(der, MESSAGE, { padding }), { padding }));
  return true;
}
