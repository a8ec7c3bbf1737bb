import { runInNewContext } from "node:vm";
import { configure, elgamal } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import * as reference from "../reference/elgamal.js";
import { sealChunk } from "../reference/envelope.js";
import {
  cut,
  expectBytes,
  expectError,
  flipped,
  pipe,
  sampleKey,
  seededBytes,
  utf8,
} from "../support/helpers.js";

const CHUNK = 65_536;
const { privateKey, publicKey } = await elgamal.generateKeyPair({ bits: 512, allowWeak: true });
const numbers = reference.readKey(await privateKey.export("der"));
const REFUSED = /DECRYPTION_FAILED|INVALID_CIPHERTEXT|UNSUPPORTED_VERSION/;

describe.each([0, 2])("with %i workers", (workers) => {
  const lengths = [
    0,
    1,
    63,
    64,
    257,
    CHUNK - 1,
    CHUNK,
    CHUNK + 1,
    16 * CHUNK,
    16 * CHUNK + 1,
    50 * CHUNK + 7,
  ];

  test.each(lengths)(
    "%i bytes agree with the reference, in one call and as a stream",
    async (length) => {
      configure({ workers });
      const [message, label] = [seededBytes(length), "label"];
      for (const sealed of [
        await publicKey.encrypt(message, { label }),
        await pipe(cut(message, 50_000), publicKey.encryptStream({ label })),
      ]) {
        expect(sealed.length).toBe(
          publicKey.headerBytes + length + 16 * Math.max(1, Math.ceil(length / CHUNK)),
        );
        expectBytes(reference.decrypt(numbers, sealed, label), message);
        expectBytes(await privateKey.decrypt(sealed, { label }), message);
        for (const size of [length > 300 ? 70_001 : 1, Infinity]) {
          expectBytes(
            await pipe(
              size === Infinity ? [sealed] : cut(sealed, size),
              privateKey.decryptStream({ label }),
            ),
            message,
          );
        }
      }
    },
  );

  test("a batch keeps its order, and a bad item fails alone", async () => {
    configure({ workers });
    const messages = Array.from({ length: 301 }, (_, index) =>
      seededBytes(index === 5 ? 3 << 20 : index, index),
    );
    const progress = [];
    const sealed = await publicKey.encryptMany(messages.values(), {
      onProgress: ({ done, total }) => progress.push([done, total]),
    });
    expect(progress).toEqual(messages.map((_, index) => [index + 1, 301]));
    const bad = {
      3: [flipped(sealed[3], -1), "DECRYPTION_FAILED"],
      4: [null, "INVALID_ARGUMENT"],
      300: ["", "INVALID_CIPHERTEXT"],
    };
    const results = await privateKey.decryptMany(
      sealed.map((each, index) => (bad[index] ? bad[index][0] : each)),
    );
    expect(results).toHaveLength(301);
    for (const [index, result] of results.entries()) {
      if (bad[index])
        expect(result).toMatchObject({ status: "rejected", reason: { code: bad[index][1] } });
      else expectBytes(result.value, messages[index]);
    }
    expect([await publicKey.encryptMany([]), await privateKey.decryptMany([])]).toEqual([[], []]);
  });

  test("every long call can be cancelled", async () => {
    configure({ workers });
    const [long, many] = [new Uint8Array(40 << 20), new Array(500).fill("x")];
    const [sealed, batch] = [await publicKey.encrypt(long), await publicKey.encryptMany(many)];
    for (const start of [
      (options) => publicKey.encrypt(long, options),
      (options) => privateKey.decrypt(sealed, options),
      (options) => publicKey.encryptMany(many, options),
      (options) => privateKey.decryptMany(batch, options),
      (options) => pipe([long], publicKey.encryptStream(options)),
      (options) => pipe([sealed], privateKey.decryptStream(options)),
    ]) {
      const controller = new AbortController();
      await expect(
        start({ signal: controller.signal, onProgress: () => controller.abort("stop") }),
      ).rejects.toBe("stop");
      await expect(start({ signal: controller.signal })).rejects.toBe("stop");
    }
  });
});

describe("messages", () => {
  const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6);
  const shared = new Uint8Array(new SharedArrayBuffer(2)).fill(7);

  test.each([
    ["text", "— € 😀 漢字", utf8("— € 😀 漢字")],
    ["a pooled Buffer", Buffer.from("abc"), utf8("abc")],
    ["a subarray", bytes.subarray(2, 5), [3, 4, 5]],
    ["an ArrayBuffer", bytes.buffer, bytes],
    ["a DataView", new DataView(bytes.buffer, 4), [5, 6]],
    ["a Uint16Array", new Uint16Array(bytes.buffer, 2, 1), [3, 4]],
    ["shared memory", shared, [7, 7]],
    ["another realm's buffer", runInNewContext("Uint8Array.of(9).buffer"), [9]],
  ])("%s comes back exactly, in a buffer of its own", async (_, message, expected) => {
    const opened = await privateKey.decrypt(await publicKey.encrypt(message));
    expectBytes(opened, Uint8Array.from(expected));
    expect(opened.buffer.byteLength).toBe(opened.length);
  });

  test.each([
    [5],
    [5n],
    [{}],
    [[1, 2]],
    [null],
    [undefined],
    [new Blob([])],
    [Promise.resolve("")],
  ])("%o is refused", async (message) => {
    await expectError(
      publicKey.encrypt(message),
      "INVALID_ARGUMENT",
      /Expected the message to be a string/,
    );
    await expectError(publicKey.encryptMany(["a", message]), "INVALID_ARGUMENT", /messages\[1\]/);
    await expectError(privateKey.decrypt(message), "INVALID_ARGUMENT");
    await expectError(pipe([0].values(), publicKey.encryptStream()), "INVALID_ARGUMENT", /piece/);
  });

  test("data that would be changed silently is refused", async () => {
    await expectError(publicKey.encrypt("😀".slice(0, 1)), "INVALID_ARGUMENT", /surrogate/);
    const detached = new Uint8Array(4);
    structuredClone(detached, { transfer: [detached.buffer] });
    await expectError(publicKey.encrypt(detached), "INVALID_ARGUMENT", /detached/);
    for (const list of ["abc", bytes])
      await expectError(publicKey.encryptMany(list), "INVALID_ARGUMENT", /an array/);
    await expectError(publicKey.encrypt("a", { lable: "x" }), "INVALID_ARGUMENT", /"lable"/);
    await expectError(() => publicKey.encryptStream({ label: null }), "INVALID_ARGUMENT", /label/);
  });

  test("limits are stated", async () => {
    await expectError(
      publicKey.encrypt(new Uint8Array(2 ** 30 + 1)),
      "LIMIT_EXCEEDED",
      /encryptStream/,
    );
    await expectError(
      publicKey.encrypt("", { label: new Uint8Array(65_537) }),
      "LIMIT_EXCEEDED",
      /65536/,
    );
    await expectError(publicKey.encryptMany(new Array(1_000_001)), "LIMIT_EXCEEDED", /1000000/);
  });

  test("the caller may change its buffers after the call, and later calls change no result", async () => {
    const original = seededBytes(3 << 20);
    const [message, label] = [original.slice(), utf8("label")];
    const sealing = [
      publicKey.encrypt(message, { label }),
      publicKey.encryptMany([message], { label }),
    ];
    message.fill(0);
    label.fill(0);
    const [sealed, [second]] = await Promise.all(sealing);
    const opening = [
      privateKey.decrypt(sealed, { label: "label" }),
      privateKey.decryptMany([second], { label: "label" }),
    ];
    sealed.fill(0);
    second.fill(0);
    const [opened, [{ value }]] = await Promise.all(opening);
    await (await elgamal.importPrivateKey(sampleKey("elgamal-4096-4"))).publicKey.encrypt(message);
    for (const result of [opened, value]) expectBytes(result, original);
  });
});

describe("damaged ciphertexts", async () => {
  const short = await publicKey.encrypt("hello");
  const long = await publicKey.encrypt(seededBytes(40 * CHUNK));
  const [head, chunks] = [
    long.subarray(0, publicKey.headerBytes),
    [...cut(long.subarray(publicKey.headerBytes), CHUNK + 16)],
  ];

  test("any changed byte, and any other length", async () => {
    for (const index of short.keys()) {
      await expectError(privateKey.decrypt(flipped(short, index)), REFUSED);
      await expectError(privateKey.decrypt(short.subarray(0, index)), REFUSED);
      await expectError(pipe([short.subarray(0, index)], privateKey.decryptStream()), REFUSED);
    }
    await expectError(
      privateKey.decrypt(Buffer.concat([short, Buffer.of(0)])),
      "DECRYPTION_FAILED",
    );
  });

  test.each([
    ["the first chunk dropped", chunks.slice(1)],
    ["the last chunk dropped", chunks.slice(0, -1)],
    ["a cut at the end of a slab", chunks.slice(0, 32)],
    ["two chunks swapped", chunks.with(20, chunks[21]).with(21, chunks[20])],
    ["the last chunk repeated", [...chunks, chunks.at(-1)]],
  ])("%s", async (_, body) => {
    await expectError(privateKey.decrypt(Buffer.concat([head, ...body])), "DECRYPTION_FAILED");
    await expectError(pipe([head, ...body], privateKey.decryptStream()), "DECRYPTION_FAILED");
  });

  test("an empty last chunk is not a second encoding of a message", async () => {
    const { head, secret } = reference.session(numbers, reference.encapsulate(numbers, 12_345n));
    const body = [
      sealChunk(secret, Buffer.alloc(CHUNK), 0, false),
      sealChunk(secret, Buffer.alloc(0), 1, true),
    ];
    await expectError(privateKey.decrypt(Buffer.concat([head, ...body])), "DECRYPTION_FAILED");
  });

  test("the error names what anyone can see", async () => {
    const other = await elgamal.generateKeyPair({ bits: 512, allowWeak: true });
    await expectError(other.privateKey.decrypt(short), "DECRYPTION_FAILED", /key, the label/);
    await expectError(
      privateKey.decrypt(Buffer.from(short).toString("base64")),
      "INVALID_CIPHERTEXT",
      /base64/,
    );
    await expectError(privateKey.decrypt(short.with(4, 2)), "UNSUPPORTED_VERSION", /version 2/);
    await expectError(privateKey.decrypt(short.with(5, 2)), "INVALID_CIPHERTEXT", /another family/);
    await expectError(privateKey.decrypt(short.subarray(0, 20)), "INVALID_CIPHERTEXT", /cut off/);
  });
});

describe("streams", () => {
  test("stop pulling when nobody reads, and cancel their source", async () => {
    let pulled = 0;
    const cancelled = new Promise((cancel) => {
      const source = new ReadableStream({
        pull: (controller) => controller.enqueue(new Uint8Array(CHUNK).fill(pulled++)),
        cancel,
      });
      const output = source.pipeThrough(publicKey.encryptStream());
      setTimeout(() => output.cancel("done"), 500);
    });
    expect(await cancelled).toBe("done");
    expect(pulled * CHUNK).toBeLessThan(24 << 20);
  });

  test("put out whole chunks without waiting for more input", async () => {
    const { readable, writable } = publicKey.encryptStream();
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    await writer.write(new Uint8Array(CHUNK + 1));
    expect([(await reader.read()).value.length, (await reader.read()).value.length]).toEqual([
      publicKey.headerBytes,
      CHUNK + 16,
    ]);
    await writer.abort("gone");
    await expect(reader.read()).rejects.toBe("gone");
  });

  test("let the writer reuse its buffer", async () => {
    const { readable, writable } = publicKey.encryptStream();
    const opened = pipe(readable, privateKey.decryptStream());
    const [writer, buffer, message] = [
      writable.getWriter(),
      new Uint8Array(100_000),
      seededBytes(5_000_000),
    ];
    for (const piece of cut(message, buffer.length)) {
      buffer.set(piece);
      await writer.write(buffer);
    }
    await writer.close();
    expectBytes(await opened, message);
  });
});
