/** Against the real python-paillier and paillier-bigint. */

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as peer from "paillier-bigint";
import { paillier } from "trapdoor-wasm";
import { afterAll, describe, expect, test } from "vitest";
import { pythonProgram } from "../../web/tools/python.js";
import { expectError, sampleKey, utf8 } from "../support/helpers.js";
import { smallKeys } from "../support/paillier.js";

const privateKey = await paillier.importPrivateKey(sampleKey("paillier-2048"));
const { publicKey } = privateKey;
const allowWeak = { allowWeak: true };

describe.skipIf(!existsSync(pythonProgram("pheutil")))("python-paillier", () => {
  const folder = mkdtempSync(join(tmpdir(), "trapdoor-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const run = (name, ...args) =>
    execFileSync(pythonProgram(name), args, {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const read = (name) => readFileSync(join(folder, name));

  test("the guide's recipe: encrypted here, summed there, decrypted here", async () => {
    const guide = readFileSync(new URL("../../docs/paillier.md", import.meta.url), "utf8");
    const [, before, after, python] =
      /```ts\n(.*?)\/\/ Run the program below.*?\n(.*?)```\s*```python\n(.*?)```/s.exec(guide);
    const AsyncFunction = (async () => {}).constructor;
    const steps = new AsyncFunction(
      "publicKey",
      "privateKey",
      "writeFile",
      "readFile",
      "python",
      `${before} python(); return ${after}`,
    );
    expect(await steps(publicKey, privateKey, write, read, () => run("python", "-c", python))).toBe(
      5200035n,
    );
  });

  test("its command line's keys and numbers: encrypted there, summed here, decrypted on both sides", async () => {
    run("pheutil", "genpkey", "--keysize", "1024", "private.json");
    run("pheutil", "extract", "private.json", "public.json");
    const theirs = await paillier.importPublicKey(read("public.json"), allowWeak);
    const items = ["52000.5", "-1.25", "7"].map((value) =>
      run("pheutil", "encrypt", "public.json", "--", value),
    );
    const total = (await theirs.sum([...items, await theirs.encrypt(100)])).multiply(2);
    write("total.json", await total.export("phe"));
    expect(run("pheutil", "decrypt", "private.json", "total.json")).toBe("104212.5");
    const secret = await paillier.importPrivateKey(JSON.parse(read("private.json")), allowWeak);
    expect([await secret.decryptDecimal(total), await secret.decrypt(items[2])]).toEqual([
      "104212.5",
      7n,
    ]);
    await expectError(secret.decrypt(items[0]), "DECRYPTION_FAILED", /decryptDecimal/);
    await expectError(
      paillier.importPrivateKey(read("public.json")),
      "INVALID_KEY",
      /found a public key/,
    );
    await expectError(
      paillier.importPublicKey(read("private.json")),
      "INVALID_KEY",
      /found a private key/,
    );
  });

  test("it decrypts with our private key, and we read its floats exactly", async () => {
    write("ours.json", await privateKey.export("phe"));
    write("value.json", await (await publicKey.encrypt("-9007199254740993")).export("phe"));
    expect(run("pheutil", "decrypt", "ours.json", "value.json")).toBe("-9007199254740993");
    const program = `
import json
from phe import paillier
key = paillier.PaillierPublicKey(${publicKey.n})
for c in map(key.encrypt, [0.1, -1.5, 2.0 ** 100, -12]):
    print(json.dumps({"v": str(c.ciphertext()), "e": c.exponent}))`;
    const items = run("python", "-c", program).split("\n");
    const expected = [
      "0.1000000000000000055511151231257827021181583404541015625",
      "-1.5",
      `${2n ** 100n}`,
      "-12",
    ];
    expect((await privateKey.decryptManyDecimal(items)).map(({ value }) => value)).toEqual(
      expected,
    );
    const price = await publicKey.encrypt("0.10", { decimals: 2 });
    const stored = await (await publicKey.sum([...items.slice(1), price])).export();
    expect(await privateKey.decryptDecimal(stored)).toBe(`${2n ** 100n - 14n}.60`);
    expect(await privateKey.decrypt(utf8(`\ufeff${items[3]}\r\n`))).toBe(-12n);
    await expectError(
      publicKey.importCiphertext(items[0], { decimals: 2 }),
      "INVALID_CIPHERTEXT",
      /more decimals/,
    );
    await expectError(
      privateKey.decryptDecimal(await publicKey.importCiphertext(items[1], { bound: 1 })),
      "DECRYPTION_FAILED",
    );
  });
});

test("what python-paillier would misread is refused", async () => {
  await expectError(
    (await publicKey.encrypt("1.50", { decimals: 2 })).export("phe"),
    "INVALID_ARGUMENT",
    /cents/,
  );
  await expectError(
    (await smallKeys({ s: 2 })).publicKey.export("phe"),
    "INVALID_KEY",
    /s above 1/,
  );
  for (const json of [
    '{"v": 12, "e": 0}',
    '{"v": "-1", "e": 0}',
    '{"v": "12"}',
    '{"v": "12", "e": 1e9}',
    '{"v": "12", "e"',
  ]) {
    await expectError(publicKey.importCiphertext(json), "INVALID_CIPHERTEXT");
  }
  for (const e of [-4000, 33])
    await expectError(publicKey.importCiphertext({ v: "12", e }), "OVERFLOW");
});

describe("paillier-bigint", () => {
  test.each([false, true])("its keys work here, with simpleVariant %s", async (simple) => {
    const theirs = peer.generateRandomKeysSync(768, simple);
    const { lambda, mu, publicKey: half } = theirs.privateKey;
    const stored = JSON.stringify(
      { lambda, mu, publicKey: { n: half.n, g: half.g } },
      (_, value) => (typeof value === "bigint" ? `${value}` : value),
    );
    const open = await paillier.importPublicKey(theirs.publicKey, allowWeak);
    for (const input of [theirs.privateKey, new peer.PrivateKey(lambda, mu, half), stored]) {
      const imported = await paillier.importPrivateKey(input, allowWeak);
      const ours = await paillier.importPrivateKey(await imported.export(), allowWeak);
      const total = (await open.importCiphertext(half.encrypt(40n)))
        .add(await open.encrypt(-3))
        .add(5);
      expect([
        await ours.decrypt(total),
        theirs.privateKey.decrypt(await total.export("raw")),
      ]).toEqual([42n, 42n]);
      const numbers = await ours.export("paillier-bigint");
      expect(new peer.PrivateKey(numbers.lambda, numbers.mu, half).decrypt(half.encrypt(9n))).toBe(
        9n,
      );
    }
    if (simple) expect(JSON.parse(await open.export("phe")).alg).toBe("PAI-GN1");
    else await expectError(open.export("phe"), "INVALID_KEY", /n \+ 1/);
    await expectError(
      paillier.importPrivateKey({ lambda: lambda + 2n, mu, publicKey: half }, allowWeak),
      "INVALID_KEY",
    );
  });

  test("our keys work there", async () => {
    const { lambda, mu, p, q, publicKey: numbers } = await privateKey.export("paillier-bigint");
    const half = new peer.PublicKey(numbers.n, numbers.g);
    const sum = half.addition(half.encrypt(2n), await publicKey.raw.encrypt(40n));
    expect([
      new peer.PrivateKey(lambda, mu, half, p, q).decrypt(sum),
      await privateKey.decryptRaw(sum),
    ]).toEqual([42n, 42n]);
  });
});
