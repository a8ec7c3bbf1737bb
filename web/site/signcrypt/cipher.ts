/** Signcryption from one key to another, and to any number of strangers beside it. */

import { signcrypt } from "trapdoor-wasm";
import type { Part } from "../family/anatomy.js";
import type { Cipher } from "../family/cipher-panels.js";
import type { Keys } from "../family/key-family.js";
import { privateHalf } from "../family/key-panel.js";
import { importCode, keyCode, messageDeclaration } from "../family/programs.js";
import { bytesOf } from "../ui/bytes.js";
import { type CodeLines, optionsCode } from "../ui/code.js";
import { formatCount } from "../ui/format.js";
import { following, type Job } from "../ui/task.js";

export interface Exchange {
  sender: Keys<signcrypt.PrivateKey>;
  recipient: Keys<signcrypt.PrivateKey>;
  /** How many recipients there are in all. */
  audience: number;
  label: string | undefined;
}

export function signcryptCipher(exchange: Exchange): Cipher {
  const { sender, recipient, audience, label } = exchange;
  const { suite } = sender.publicKey;
  return {
    async encrypt(message, job) {
      const key = privateHalf(sender, "the sender's");
      const others = await strangers(suite, audience - 1, job);
      const to = audience > 1 ? [recipient.publicKey, ...others] : recipient.publicKey;
      const options = { label, ...following(job, "Signcrypting…") };
      return new Blob([await key.signcrypt(await bytesOf(message), to, options)]);
    },
    async decrypt(box, { signal }) {
      const options = { from: "anyone", label, signal } as const;
      const opened = await privateHalf(recipient, "the recipient's").open(
        await bytesOf(box),
        options,
      );
      const signer = opened.sender.fingerprint.slice(0, 8);
      // Checked here, since the library's one error would not say who did sign.
      if (opened.sender.fingerprint !== sender.publicKey.fingerprint)
        throw new Error(`It is signed by key ${signer}, which is not the sender's key in step 1.`);
      return { message: new Blob([opened.message]), remark: `It is signed by key ${signer}.` };
    },
    parts: (_, messageBytes) => parts(suite === "ristretto255" ? 32 : 66, audience, messageBytes),
    code: (text) => code(exchange, text),
  };
}

async function strangers(
  suite: signcrypt.Suite,
  count: number,
  { signal, report }: Job,
): Promise<signcrypt.PublicKey[]> {
  const keys: signcrypt.PublicKey[] = [];
  while (keys.length < count) {
    signal.throwIfAborted();
    report("Making up the other recipients…", keys.length / count);
    keys.push((await signcrypt.generateKeyPair({ suite })).publicKey);
  }
  return keys;
}

/** `width` is the length of a point and of a scalar. */
function parts(width: number, audience: number, messageBytes: number): Part[] {
  const isBroadcast = audience > 1;
  return [
    { name: "Format and version", bytes: 7 },
    { name: "Commitment R", bytes: width },
    isBroadcast
      ? {
          name: `Signature, masked for ${formatCount(audience, "recipient")}`,
          bytes: 4 + audience * (16 + width),
        }
      : { name: "Signature, masked", bytes: width },
    { name: "Message", bytes: messageBytes },
    { name: "Sender's key, masked", bytes: width },
    { name: "Tag", bytes: isBroadcast ? 32 : 0 },
  ];
}

function code(
  { sender, recipient, audience, label }: Exchange,
  text: string | undefined,
): CodeLines {
  const suite = optionsCode({ suite: sender.publicKey.suite });
  const labelled = optionsCode({ label }, ", ");
  const from = `{ from: alice.publicKey${label ? `, label: ${JSON.stringify(label)}` : ""} }`;
  const to = audience > 1 ? "recipients" : "bob.publicKey";
  const opening = [
    `const opened = await bob.privateKey.open(box, ${from});`,
    text !== undefined && "console.log(new TextDecoder().decode(opened.message));",
    "",
    "// Bob can prove to anyone that Alice wrote it.",
    `const proven = await alice.publicKey.verify(opened.message, opened.signature${labelled});`,
  ];
  return [
    ...importCode("signcrypt"),
    ...keyCode("signcrypt", sender, "alice"),
    ...keyCode("signcrypt", recipient, "bob"),
    audience > 1 &&
      `const recipients = [bob.publicKey];\nwhile (recipients.length < ${audience})\n  recipients.push((await signcrypt.generateKeyPair(${suite})).publicKey);`,
    "",
    ...(sender.privateKey
      ? [
          ...messageDeclaration(text),
          `const box = await alice.privateKey.signcrypt(message, ${to}${labelled});`,
        ]
      : ["declare const box: Uint8Array; // what Alice sent"]),
    ...(recipient.privateKey ? opening : []),
  ];
}
