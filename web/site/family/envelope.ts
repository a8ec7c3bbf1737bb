/** The cipher of every family that streams: a key encapsulation, and then the envelope. */

import type { Bytes } from "../ui/bytes.js";
import { optionsCode } from "../ui/code.js";
import { formatBytes } from "../ui/format.js";
import type { Job } from "../ui/task.js";
import type { Part } from "./anatomy.js";
import type { Cipher } from "./cipher-panels.js";
import type { AnyPrivateKey, Keys } from "./key-family.js";
import { keyCode, privateHalf } from "./key-panel.js";

const PREFIX_BYTES = 8;

type Transform = ReadableWritablePair<Bytes, Bytes>;

interface StreamingKey extends AnyPrivateKey {
  publicKey: AnyPrivateKey["publicKey"] & { encryptStream(options: object): Transform };
  decryptStream(options: object): Transform;
}

/** `encapsulation` lists the parts between the envelope's prefix and its body. */
export function envelopeCipher(
  family: string,
  keys: Keys<StreamingKey>,
  options: { label: string | undefined },
  encapsulation: Part[],
  decryptOptions: () => object = () => ({}),
): Cipher {
  return {
    encrypt: (message, job) => pipe(message, keys.publicKey.encryptStream(options), job),
    async decrypt(sealed, job) {
      const stream = privateHalf(keys).decryptStream({ ...options, ...decryptOptions() });
      return { message: await pipe(sealed, stream, job) };
    },
    parts(total, messageBytes) {
      const header = [{ name: "Format and version", bytes: PREFIX_BYTES }, ...encapsulation];
      const body = header.reduce((rest, { bytes }) => rest - bytes, total);
      // Past one chunk, the tags are spread through the message.
      if (messageBytes === 0 || body - messageBytes > 16)
        return [...header, { name: "Message and its tags", bytes: body }];
      return [...header, { name: "Message", bytes: messageBytes }, { name: "Tag", bytes: 16 }];
    },
    code: (text) =>
      text === undefined
        ? streamCode(family, keys, options)
        : messageCode(family, keys, options, text),
  };
}

/** Each piece goes into a Blob at once, which the browser may keep on disk. */
async function pipe(input: Blob, through: Transform, { signal, report }: Job): Promise<Blob> {
  const pieces: Blob[] = [];
  let done = 0;
  const write = (piece: Bytes): void => {
    pieces.push(new Blob([piece]));
    done = Math.min(input.size, done + piece.length);
    report(`${formatBytes(done)} of ${formatBytes(input.size)}`, done / input.size);
  };
  await input.stream().pipeThrough(through).pipeTo(new WritableStream({ write }), { signal });
  return new Blob(pieces);
}

function preamble(family: string, keys: Keys<AnyPrivateKey>): string[] {
  return [`import { ${family} } from "trapdoor-wasm";`, "", ...keyCode(family, keys), ""];
}

/** A program that encrypts some text, or with none a file, in one call. */
export function messageCode(
  family: string,
  keys: Keys<AnyPrivateKey>,
  options: object,
  text: string | undefined,
): ReturnType<Cipher["code"]> {
  const rest = optionsCode(options, ", ");
  return [
    ...preamble(family, keys),
    ...messageDeclaration(text),
    `const sealed = await publicKey.encrypt(message${rest});`,
    keys.privateKey && `const opened = await privateKey.decrypt(sealed${rest});`,
    keys.privateKey && "console.log(new TextDecoder().decode(opened));",
  ];
}

export function messageDeclaration(text: string | undefined): string[] {
  if (text === undefined)
    return ["declare const file: File;", "const message = await file.arrayBuffer();"];
  if (text.length > 1000) return ["declare const message: string; // your text"];
  return [`const message = ${JSON.stringify(text)};`];
}

function streamCode(
  family: string,
  keys: Keys<AnyPrivateKey>,
  options: object,
): ReturnType<Cipher["code"]> {
  const settings = optionsCode(options);
  return [
    ...preamble(family, keys),
    "declare const file: File;",
    `const sealed = file.stream().pipeThrough(publicKey.encryptStream(${settings}));`,
    keys.privateKey && `const opened = sealed.pipeThrough(privateKey.decryptStream(${settings}));`,
    `const result = await new Response(${keys.privateKey ? "opened" : "sealed"}).blob();`,
  ];
}
