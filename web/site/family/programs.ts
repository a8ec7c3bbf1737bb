/** Programs that do what an encryption page just did. */

import { type CodeLines, optionsCode } from "../ui/code.js";
import type { AnyPrivateKey, Keys } from "./key-family.js";

/** One use of a family's `encrypt` and `decrypt`. */
export interface Usage<Private extends AnyPrivateKey = AnyPrivateKey> {
  family: string;
  keys: Keys<Private>;
  options: object;
  /** Whether decryption must be told the public key, as a batch key must. */
  addressed?: boolean;
}

export function importCode(family: string): string[] {
  return [`import { ${family} } from "trapdoor-wasm";`, ""];
}

/** The lines that give a program these keys: as `publicKey` and `privateKey`, or within `owner`. */
export function keyCode(family: string, keys: Keys<AnyPrivateKey>, owner?: string): string[] {
  const { options, privateKey } = keys;
  const pair = owner ?? "{ publicKey, privateKey }";
  if (options) return [`const ${pair} = await ${family}.generateKeyPair(${optionsCode(options)});`];
  const [pem, key] = owner
    ? [`${owner}Pem`, `${owner}Key`]
    : ["pem", privateKey ? "privateKey" : "publicKey"];
  const halves = privateKey
    ? `privateKey: ${key}, publicKey: ${key}.publicKey`
    : `publicKey: ${key}`;
  return [
    `declare const ${pem}: string; // the key that you loaded`,
    `const ${key} = await ${family}.import${privateKey ? "Private" : "Public"}Key(${pem});`,
    ...(owner
      ? [`const ${owner} = { ${halves} };`]
      : privateKey
        ? ["const { publicKey } = privateKey;"]
        : []),
  ];
}

/** Declares `message`: this text or, with none, a file's bytes. */
export function messageDeclaration(text: string | undefined): string[] {
  if (text === undefined)
    return ["declare const file: File;", "const message = await file.arrayBuffer();"];
  if (text.length > 1000) return ["declare const message: string; // your text"];
  return [`const message = ${JSON.stringify(text)};`];
}

function preamble({ family, keys }: Usage): string[] {
  return [...importCode(family), ...keyCode(family, keys), ""];
}

export function messageCode(usage: Usage, text: string | undefined): CodeLines {
  const { keys, options, addressed } = usage;
  const rest = optionsCode(options, ", ");
  const input = addressed ? "{ ciphertext, publicKey }" : "ciphertext";
  return [
    ...preamble(usage),
    ...messageDeclaration(text),
    `const ciphertext = await publicKey.encrypt(message${rest});`,
    keys.privateKey && `const opened = await privateKey.decrypt(${input}${rest});`,
    keys.privateKey && text !== undefined && "console.log(new TextDecoder().decode(opened));",
  ];
}

export function streamCode(usage: Usage): CodeLines {
  const { keys, options, addressed } = usage;
  const sending = optionsCode(options);
  const receiving = addressed ? sending.replace("{", "{ publicKey,") : sending;
  return [
    ...preamble(usage),
    "declare const file: File;",
    `const sealed = file.stream().pipeThrough(publicKey.encryptStream(${sending}));`,
    keys.privateKey && `const opened = sealed.pipeThrough(privateKey.decryptStream(${receiving}));`,
    `const result = await new Response(${keys.privateKey ? "opened" : "sealed"}).blob();`,
  ];
}
