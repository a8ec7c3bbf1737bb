/** Published known answers, from the folder that TRAPDOOR_VECTORS names. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { rsa } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { toBigint } from "../reference/numbers.js";
import { expectBytes, flipped } from "../support/helpers.js";
import { toJwk, WEAK } from "../support/rsa.js";

const folder = process.env.TRAPDOOR_VECTORS ?? "../shared/vectors";
const read = (...path) => readFileSync(resolve(folder, ...path));
const hex = (text) => Buffer.from(text.replace(/\s/g, ""), "hex");
const number = (text) => BigInt(`0x${text.replace(/\s/g, "")}`);

/** The fields so far, each time the field `last` is read. Both NIST's layout and Crypto++'s. */
function records(name, last) {
  const text = read(name)
    .toString()
    .replace(/\\\r?\n/g, "");
  const [fields, found] = [{}, []];
  for (const [, field, value] of text.matchAll(/^(\w+) ?[:=] *(.*)$/gm)) {
    fields[field] = value.trim();
    if (field === last) found.push({ ...fields });
  }
  return found;
}

const imported = new Map();

function privateKey(members) {
  const numbers = Object.entries(members).map(([name, text]) => [name, number(text)]);
  if (!imported.has(members.d))
    imported.set(members.d, rsa.importPrivateKey(toJwk(Object.fromEntries(numbers)), WEAK));
  return imported.get(members.d);
}

/** Also expects the CRT values that we work out to be the published ones. */
async function laboratoriesKey(record) {
  const { Modulus: n, PublicExponent: e, PrivateExponent: d, Prime1: p, Prime2: q } = record;
  const key = await privateKey({ n, e, d, p, q });
  const { dp, dq, qi } = await key.export("jwk");
  expect([dp, dq, qi].map((text) => toBigint(Buffer.from(text, "base64url")))).toEqual(
    [
      record.ModPrime1PrivateExponent,
      record.ModPrime2PrivateExponent,
      record.MultiplicativeInverseOfPrime2ModPrime1,
    ].map(number),
  );
  return key;
}

const hashOf = ({ SHAAlg }) => SHAAlg.replace("SHA", "SHA-");

describe.skipIf(!existsSync(folder))("known answers", () => {
  test.each([
    [
      "pkcs1-oaep.txt",
      60,
      "Ciphertext",
      async (record) => {
        const key = await laboratoriesKey(record);
        const message = await key.decrypt(hex(record.Ciphertext), { hash: "SHA-1" });
        expectBytes(message, hex(record.Plaintext));
      },
    ],
    [
      "pkcs1-pss.txt",
      60,
      "Signature",
      async (record) => {
        const { publicKey } = await laboratoriesKey(record);
        const [data, signature] = [hex(record.Message), hex(record.Signature)];
        const options = { hash: "SHA-1", saltLength: 20 };
        expect(await publicKey.verify(data, signature, options)).toBe(true);
        expect(await publicKey.verify(flipped(data, 0), signature, options)).toBe(false);
      },
    ],
    [
      "SigGen15_186-3.txt",
      80,
      "S",
      async ({ n, e, d, ...record }) => {
        const options = { padding: "pkcs1", hash: hashOf(record) };
        const key = await privateKey({ n, e, d });
        expectBytes(await key.sign(hex(record.Msg), options), hex(record.S));
      },
    ],
    [
      "SigGenPSS_186-3.txt",
      80,
      "SaltVal",
      async ({ n, e, d, ...record }) => {
        const [key, data] = [await privateKey({ n, e, d }), hex(record.Msg)];
        // A lone 00 stands for no salt. Only then is the signature ours to reproduce.
        const saltLength = record.SaltVal === "00" ? 0 : hex(record.SaltVal).length;
        const options = { hash: hashOf(record), saltLength };
        expect(await key.publicKey.verify(data, hex(record.S), options)).toBe(true);
        if (saltLength === 0) expectBytes(await key.sign(data, options), hex(record.S));
      },
    ],
    [
      "SigVer15_186-3.rsp",
      270,
      "Result",
      async ({ n, e, ...record }) => {
        const key = await rsa.importPublicKey(toJwk({ n: number(n), e: number(e) }), WEAK);
        const options = { padding: "pkcs1", hash: hashOf(record) };
        // The file leaves out a leading zero digit.
        const signature = hex(record.S.padStart(n.length, "0"));
        expect(await key.verify(hex(record.Msg), signature, options)).toBe(record.Result === "P");
      },
    ],
  ])("%s, %i cases", async (name, count, last, check) => {
    const cases = records(name, last);
    expect(cases.length).toBe(count);
    for (const record of cases) await check(record);
  });

  test("one key in eight encodings", async () => {
    const names = readdirSync(resolve(folder, "rsa-keys"));
    const fingerprints = new Set();
    for (const name of names) {
      const [structure, , half, format] = name.split(/[-.]/);
      const file = read("rsa-keys", name);
      const key = await (half === "priv" ? rsa.importPrivateKey : rsa.importPublicKey)(file);
      const type = structure === "pkcs1" ? structure : undefined;
      expectBytes(Buffer.from(await key.export(format, { type })), file);
      fingerprints.add((key.publicKey ?? key).fingerprint);
    }
    expect([names.length, fingerprints.size]).toEqual([8, 1]);
  });
});
