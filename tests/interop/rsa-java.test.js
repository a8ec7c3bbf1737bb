import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { documented, measured } from "../support/rsa-peers.js";

const hasJdk = spawnSync("javac", ["-version"]).status === 0;

const CIPHERS = new Map([
  [{ hash: "SHA-256", mgf1Hash: "SHA-1" }, "RSA/ECB/OAEPWithSHA-256AndMGF1Padding"],
  [{ hash: "SHA-1" }, "RSA/ECB/OAEPPadding"],
  [{ padding: "pkcs1" }, "RSA/ECB/PKCS1Padding"],
]);
const SIGNATURES = { pss: "RSASSA-PSS", pkcs1: "SHA256withRSA" };

test.skipIf(!hasJdk)("Java takes the keys that the docs say", async () => {
  const source = fileURLToPath(new URL("support/Peer.java", import.meta.url));
  const java = spawn("java", [source], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void java.stdin.end());
  const lines = createInterface({ input: java.stdout })[Symbol.asyncIterator]();
  const peer = { ciphers: [...CIPHERS.keys()] };
  for (const operation of ["encrypt", "decrypt", "sign", "verify"]) {
    peer[operation] = async (key, data, options, signature = []) => {
      const words = [key, data, signature].map((bytes) => Buffer.from(bytes).toString("base64"));
      const algorithm = CIPHERS.get(options) ?? SIGNATURES[options.padding];
      java.stdin.write(`${operation} ${algorithm} ${words.join(" ")}\n`);
      const { value } = await lines.next();
      if (value.startsWith("!")) throw new Error(value);
      return Buffer.from(value, "base64");
    };
  }
  expect(await measured(peer)).toEqual(documented("Java"));
});
