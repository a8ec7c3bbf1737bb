/** SEG signcryption: signing and encrypting in one step, for one recipient, many or a joint group. */

import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";
import { type KeyInput, readKeyBytes } from "../shared/key-input.js";
import { oneOf, readOptions } from "../shared/options.js";
import { SUITES, type Suite } from "./arguments.js";
import { JointPrivateKey } from "./joint.js";
import { PrivateKey } from "./private-key.js";
import { JointPublicKey, PublicKey } from "./public-key.js";

export { openJointly } from "./joint.js";
export type { CallOptions, Opened, OpenOptions } from "./opened.js";
export type { VerifyOptions } from "./public-key.js";
export type { JointPrivateKey, JointPublicKey, PrivateKey, PublicKey, Suite };

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export interface JointKeyPair {
  publicKey: JointPublicKey;
  privateKey: JointPrivateKey;
}

export interface GenerateOptions {
  /** The default is `"ristretto255"`. Joint keys cannot be `"e521-kummer"`. */
  suite?: Suite | undefined;
}

/** Makes a key pair that signs, sends and opens. */
export async function generateKeyPair(options?: GenerateOptions): Promise<KeyPair> {
  const privateKey = new PrivateKey(await generate(options, false));
  return { publicKey: privateKey.publicKey, privateKey };
}

/** A key for a member of a joint box. It gives shares, and does nothing else. */
export async function generateJointKeyPair(options?: GenerateOptions): Promise<JointKeyPair> {
  const privateKey = new JointPrivateKey(await generate(options, true));
  return { publicKey: privateKey.publicKey, privateKey };
}

/** Reads what `publicKey.export()` wrote, however it was wrapped, quoted or escaped since. */
export async function importPublicKey(key: KeyInput): Promise<PublicKey> {
  return new PublicKey(await read(key, "public", false));
}

/** Reads what `privateKey.export()` wrote, and checks that it matches its public half. */
export async function importPrivateKey(key: KeyInput): Promise<PrivateKey> {
  return new PrivateKey(await read(key, "private", false));
}

/** Reads what a joint public key's `export()` wrote. */
export async function importJointPublicKey(key: KeyInput): Promise<JointPublicKey> {
  return new JointPublicKey(await read(key, "public", true));
}

/** Reads what a joint private key's `export()` wrote. */
export async function importJointPrivateKey(key: KeyInput): Promise<JointPrivateKey> {
  return new JointPrivateKey(await read(key, "private", true));
}

function generate(options: unknown, joint: boolean): Promise<Bytes> {
  const { suite = "ristretto255" } = readOptions(options, { suite: oneOf(...SUITES) });
  return run(call("signcrypt_generate", suite, joint), { brief: true });
}

function read(key: KeyInput, half: "public" | "private", joint: boolean): Promise<Bytes> {
  const input = readKeyBytes(key, `a signcrypt ${joint ? "joint " : ""}${half} key`);
  const job = call(`signcrypt_import_${half}`, input, joint);
  return run(job, { brief: true }).finally(() => input.fill(0));
}
