/** Keys on their way in and out. Rust reads and writes every number; this names a JWK's members. */

import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { describeJson, type JsonKey, keyError, readKeyInput } from "../shared/key-input.js";
import { joinList } from "../shared/list.js";
import { oneOf, readList, readOptions } from "../shared/options.js";
import { refuse } from "./options.js";

const MEMBERS = ["n", "e", "d", "p", "q", "dp", "dq", "qi"];
/** Well above the base64 of the longest modulus. */
const MAX_MEMBER_BYTES = 1 << 14;

export interface PublicJwk {
  kty: "RSA";
  n: string;
  e: string;
}

export interface PrivateJwk
  extends PublicJwk,
    Record<"d" | "p" | "q" | "dp" | "dq" | "qi", string> {
  oth?: Record<"r" | "d" | "t", string>[];
}

export interface PublicExportOptions {
  /** The default is `"spki"`. */
  type?: "spki" | "pkcs1" | undefined;
}

export interface PrivateExportOptions {
  /** The default is `"pkcs8"`. */
  type?: "pkcs8" | "pkcs1" | undefined;
  /** Writes encrypted PKCS#8. */
  passphrase?: Data | undefined;
}

export function readPassphrase(value: unknown, name: string): Bytes {
  return viewData(value, name, 1 << 16).slice();
}

/** A copy of the key's bytes or, for a JSON Web Key, the list of members that Rust needs. */
export function readKey(input: unknown, secret: boolean): { bytes: Bytes; jwk: boolean } {
  const key = readKeyInput(input);
  if (key instanceof Uint8Array) return { bytes: key, jwk: false };
  const fail = (found: string): never => {
    throw keyError(secret ? "an rsa private key" : "an rsa public key", found);
  };
  if (key.kty !== "RSA") fail(describeJson(key));
  if (secret !== (key.d !== undefined))
    fail(
      secret
        ? "a public JSON Web Key"
        : "a private JSON Web Key (its public half is privateKey.publicKey)",
    );
  const member = (holder: unknown, name: string): Uint8Array => {
    const text = (holder as JsonKey | null)?.[name];
    if (typeof text !== "string") fail(`a JSON Web Key with no text for "${name}"`);
    return viewData(text, `the key's "${name}"`, MAX_MEMBER_BYTES);
  };
  const count = !secret ? 2 : (key.p ?? key.q) === undefined ? 3 : 5;
  const members = MEMBERS.slice(0, count).map((name) => member(key, name));
  if (count === 5)
    members.push(...readList(key.oth ?? [], "oth", (other) => member(other, "r"), 3));
  const bytes = joinList(members);
  for (const each of members) each.fill(0);
  return { bytes, jwk: true };
}

export async function exportKey(
  encoding: Bytes,
  secret: boolean,
  format: unknown,
  options: unknown,
): Promise<string | Bytes | PublicJwk> {
  if (oneOf("pem", "der", "jwk")(format, "format") === "jwk") {
    readOptions(options, {});
    return toJwk(here().call("rsa_export_jwk", encoding, secret).split(" "));
  }
  const type = oneOf(secret ? "pkcs8" : "spki", "pkcs1");
  const settings: { type?: string; passphrase?: Bytes } = secret
    ? readOptions(options, { type, passphrase: readPassphrase })
    : readOptions(options, { type });
  const [pem, pkcs1, { passphrase }] = [format === "pem", settings.type === "pkcs1", settings];
  if (passphrase?.length === 0)
    refuse("The passphrase is empty. Leave it out to export the key unencrypted.");
  if (passphrase && pkcs1) refuse('Only type "pkcs8" takes a passphrase.');
  const job = call("rsa_export", encoding, secret, pem, pkcs1, passphrase ?? new Uint8Array());
  const bytes = await run(job, { brief: !passphrase }).finally(() => passphrase?.fill(0));
  return pem ? takeText(bytes) : bytes;
}

export function takeText(bytes: Bytes): string {
  const text = new TextDecoder().decode(bytes);
  bytes.fill(0);
  return text;
}

function toJwk(values: string[]): PublicJwk {
  const jwk: JsonKey = { kty: "RSA" };
  for (const name of MEMBERS.slice(0, values.length)) jwk[name] = values.shift();
  const oth = [];
  while (values.length > 0) oth.push({ r: values.shift(), d: values.shift(), t: values.shift() });
  return (oth.length > 0 ? { ...jwk, oth } : jwk) as unknown as PublicJwk;
}
