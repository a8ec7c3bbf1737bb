/** The cipher of every family that streams: a key encapsulation, and then the envelope. */

import type { Bytes } from "../ui/bytes.js";
import { formatBytes } from "../ui/format.js";
import type { Job } from "../ui/task.js";
import type { Part } from "./anatomy.js";
import type { Cipher } from "./cipher-panels.js";
import type { AnyPrivateKey } from "./key-family.js";
import { privateHalf } from "./key-panel.js";
import { messageCode, streamCode, type Usage } from "./programs.js";

const PREFIX_BYTES = 8;

type Transform = ReadableWritablePair<Bytes, Bytes>;

interface StreamingKey extends AnyPrivateKey {
  publicKey: AnyPrivateKey["publicKey"] & { encryptStream(options: object): Transform };
  decryptStream(options: object): Transform;
}

/** `encapsulation` lists the parts between the envelope's prefix and its body. */
export function envelopeCipher(
  usage: Usage<StreamingKey>,
  encapsulation: Part[],
  decryptOptions: () => object = () => ({}),
): Cipher {
  const { keys, options } = usage;
  return {
    encrypt: (message, job) => pipe(message, keys.publicKey.encryptStream(options), job),
    async decrypt(sealed, job) {
      const stream = privateHalf(keys).decryptStream({ ...options, ...decryptOptions() });
      return { message: await pipe(sealed, stream, job) };
    },
    parts({ size: total }, messageBytes) {
      const header = [{ name: "Format and version", bytes: PREFIX_BYTES }, ...encapsulation];
      const body = header.reduce((rest, { bytes }) => rest - bytes, total);
      // Past one chunk, the tags are spread through the message.
      if (messageBytes === 0 || body - messageBytes > 16)
        return [...header, { name: "Message and its tags", bytes: body }];
      return [...header, { name: "Message", bytes: messageBytes }, { name: "Tag", bytes: 16 }];
    },
    code: (text) => (text === undefined ? streamCode(usage) : messageCode(usage, text)),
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
