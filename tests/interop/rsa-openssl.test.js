import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rsa } from "trapdoor-wasm";
import { afterAll, describe, expect, test } from "vitest";
import { expectBytes, expectError, sampleKey, seededBytes } from "../support/helpers.js";
import { sampleRsaKey } from "../support/rsa.js";
import { documented, measured } from "../support/rsa-peers.js";

const [, major = 0, minor = 0] =
  /^OpenSSL (\d+)\.(\d+)/.exec(spawnSync("openssl", ["version"]).stdout) ?? [];

const cwd = mkdtempSync(join(tmpdir(), "trapdoor-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function openssl(command, files = {}) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return execFileSync("openssl", command.split(" "), { cwd, stdio: "pipe" });
}

function cipher(
  operation,
  key,
  data,
  { padding = "oaep", hash = "SHA-256", mgf1Hash = hash, label },
) {
  const settings = [`rsa_padding_mode:${padding}`];
  if (padding === "oaep") settings.push(`rsa_oaep_md:${hash}`, `rsa_mgf1_md:${mgf1Hash}`);
  if (label) settings.push(`rsa_oaep_label:${Buffer.from(label).toString("hex")}`);
  const options = settings.map((setting) => `-pkeyopt ${setting}`).join(" ");
  return openssl(`pkeyutl ${operation} -keyform DER -inkey key -in data ${options}`, { key, data });
}

function digest(operation, { padding }, files) {
  return openssl(
    `dgst -sha256 -keyform DER -sigopt rsa_padding_mode:${padding} ${operation} data`,
    files,
  );
}

const peer = {
  ciphers: [{}, { hash: "SHA-512", mgf1Hash: "SHA-1", label: "a label" }, { padding: "pkcs1" }],
  encrypt: async (...args) => cipher("-encrypt -pubin", ...args),
  decrypt: async (...args) => cipher("-decrypt", ...args),
  sign: async (key, data, options) => digest("-sign key", options, { key, data }),
  verify: async (key, data, options, signature) =>
    digest("-verify key -signature signature", options, { key, data, signature }),
};

describe.skipIf(major < 3)("the openssl command", () => {
  test("takes the keys that the docs say", async () => {
    expect(await measured(peer)).toEqual(documented("OpenSSL"));
  });

  test.each([{}, { primes: 3 }, { primes: 4, bits: 4096 }, { variant: "rebalanced", primes: 3 }])(
    "finds a fresh key of %j sound",
    async (options) => {
      const { privateKey } = await rsa.generateKeyPair({ bits: 2048, ...options });
      const report = openssl("rsa -check -text -noout -in key", { key: await privateKey.export() });
      expect(String(report)).toMatch(new RegExp(`${privateKey.primes} primes.*RSA key ok`, "s"));
    },
  );

  test("makes a three-prime key, a certificate and a request that we read", async () => {
    const key = String(openssl("genrsa -primes 3 2048"));
    const ours = await rsa.importPrivateKey(key);
    expect([ours.primes, await ours.export()]).toEqual([3, key]);
    for (const form of ["-x509", "-x509 -outform DER", "-new"]) {
      const file = openssl(`req ${form} -key key -subj /CN=example`, { key });
      expect((await rsa.importPublicKey(file)).fingerprint).toBe(ours.publicKey.fingerprint);
      await expectError(rsa.importPrivateKey(file), "INVALID_KEY", /X\.509/);
    }
  });

  test.each(["-scrypt", "-v2prf hmacWithSHA1", "-v2prf hmacWithSHA512"])(
    "encrypts a key with %s that we open",
    async (how) => {
      const key = sampleKey("rsa-standard-2048");
      const locked = openssl(`pkcs8 -topk8 ${how} -in key -passout pass:secret`, { key });
      const ours = await rsa.importPrivateKey(locked, { passphrase: "secret" });
      expect(await ours.export()).toBe(key);
    },
  );

  // Implicit rejection came with OpenSSL 3.2.
  test.skipIf(major < 4 && minor < 2)(
    "gives the same substitute for bad v1.5 padding",
    async () => {
      const key = await sampleRsaKey("standard-2048", { legacyPkcs1: true });
      const [der, options] = [await key.export("der"), { padding: "pkcs1" }];
      for (let seed = 0; seed < 30; seed++) {
        const sealed = seededBytes(256, seed).with(0, 1);
        expectBytes(await key.decrypt(sealed, options), await peer.decrypt(der, sealed, options));
      }
    },
  );
});
