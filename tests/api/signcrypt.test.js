import { configure, signcrypt } from "trapdoor-wasm";
import { describe, expect, test, vi } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import { toBigint, toBytes } from "../reference/numbers.js";
import * as reference from "../reference/signcrypt.js";
import {
  expectBytes,
  expectError,
  flipped,
  seededBigint,
  seededBytes,
} from "../support/helpers.js";
import {
  badPoints,
  badScalars,
  label,
  message,
  ORDER_FOUR,
  people,
  REFUSED,
} from "../support/signcrypt.js";

const { BROADCAST, DETACHED, PLAIN, SINGLE, SUITES } = reference;

describe.each(Object.keys(SUITES))("%s", async (name) => {
  const suite = SUITES[name];
  const k = suite.bytes;
  const [alice, bob, carol, dave] = await people(4, name);
  const from = alice.publicKey;
  const r = seededBigint(600, name) % suite.q;
  const single = await alice.privateKey.signcrypt(message, bob.publicKey, { label });
  const list = [bob.publicKey, carol.publicKey];
  const broadcast = await alice.privateKey.signcrypt(message, list, { label });
  const open = (box, options) => bob.privateKey.open(box, { from, label, ...options });
  const verify = (signature, options) => from.verify(message, signature, { label, ...options });

  /** Bob's boxes, in both modes, round a signature that need not be honest. */
  const boxesRound = (sender, signature) =>
    [SINGLE, BROADCAST].map((type) =>
      reference.assemble(sender, type, r, signature, [bob.key.point], message),
    );

  test("keys and signatures agree with the reference", async () => {
    expect(from.suite).toBe(name);
    expectBytes(alice.key.point, reference.makeKey(suite, alice.key.secret).point);
    for (let round = 1n; round <= 4n; round++) {
      const ours = await alice.privateKey.sign(message, { label });
      expect(ours.length).toBe(7 + 2 * k);
      expect(reference.verify(alice.key, message, ours, label)).toBe(true);
      expect(reference.verify(alice.key, message, ours, "other")).toBe(false);
      expect(await verify(reference.sign(alice.key, r * round, message, label))).toBe(true);
    }
  });

  test("the reference opens our boxes, and detaches the same signature", async () => {
    expect(single.length).toBe(7 + 3 * k + message.length);
    expect(broadcast.length).toBe(43 + 2 * k + 2 * (16 + k) + message.length);
    for (const [box, reader] of [
      [single, bob],
      [broadcast, bob],
      [broadcast, carol],
    ]) {
      const theirs = reference.open(reader.key, box, label);
      const ours = await reader.privateKey.open(box, { from, label });
      expectBytes(theirs.message, message);
      expectBytes(theirs.sender, alice.key.point);
      expectBytes(ours.message, message);
      expectBytes(ours.signature, theirs.signature);
      expect(ours.sender).toBe(from);
    }
  });

  test.each([0, 135, 136, 1000])("we open the reference's boxes of %i bytes", async (length) => {
    const data = seededBytes(length);
    for (const [type, readers] of [
      [SINGLE, [bob]],
      [BROADCAST, [carol, bob]],
    ]) {
      const points = readers.map((reader) => reader.key.point);
      const box = reference.signcrypt(alice.key, type, r, points, data, label);
      const opened = await open(box, { from: "anyone" });
      expectBytes(opened.message, data);
      expect(opened.sender.fingerprint).toBe(from.fingerprint);
      expect(await opened.sender.verify(data, opened.signature, { label })).toBe(true);
    }
  });

  test("a broadcast that workers share reaches everyone, once each", async () => {
    const readers = await people(40, name);
    const keys = readers.map((reader) => reader.publicKey);
    const progress = [];
    const options = { label, onProgress: (event) => progress.push(event) };
    const box = await alice.privateKey.signcrypt(message, [...keys, keys[0]], options);
    expect(progress.at(-1)).toEqual({ done: 41, total: 41 });
    expect(box.length).toBe(broadcast.length + 38 * (16 + k));
    expectBytes(reference.open(readers[39].key, box, label).message, message);
    for (const { privateKey } of readers)
      expectBytes((await privateKey.open(box, { from, label })).message, message);
  });

  test("a signature holds for one message, label, key and kind", async () => {
    const plain = await alice.privateKey.sign(message, { label });
    const { signature: detached } = await open(single);
    for (const [signature, kind, other] of [
      [plain, "plain", "detached"],
      [detached, "detached", "plain"],
    ]) {
      expect(await verify(signature, { kind })).toBe(true);
      expect(await verify(signature, { kind: other })).toBe(false);
      expect(await verify(signature.with(6, 3 - signature[6]))).toBe(false);
      expect(await verify(signature, { label: "" })).toBe(false);
      expect(await from.verify(flipped(message, 0), signature, { label })).toBe(false);
      expect(await bob.publicKey.verify(message, signature, { label })).toBe(false);
    }
    const reused = reference.respond(alice.key, PLAIN, r, message, label);
    for (const box of boxesRound(alice.key, reused))
      await expectError(open(box), "DECRYPTION_FAILED");
  });

  test("a changed, cut-off or extended signature is false", async () => {
    const signature = await alice.privateKey.sign(message, { label });
    for (const index of signature.keys()) {
      if (index !== 4) expect(await verify(flipped(signature, index))).toBe(false);
      expect(await verify(signature.subarray(0, index))).toBe(false);
    }
    const padded = [...signature.subarray(0, 7 + k), 0, ...signature.subarray(7 + k)];
    for (const longer of [[...signature, 0], padded, [...signature, ...seededBytes(999)]])
      expect(await verify(Uint8Array.from(longer))).toBe(false);
    await expectError(verify(signature.with(4, 2)), "UNSUPPORTED_VERSION");
  });

  test("z + n, n - z and a spare bit are refused", async () => {
    const { R, z } = reference.respond(alice.key, DETACHED, r, message, label);
    for (const box of boxesRound(alice.key, { R, z })) await open(box);
    for (const bad of badScalars(suite, z)) {
      expect(await verify(reference.encodeSignature(suite, DETACHED, { R, z: bad }))).toBe(false);
      for (const box of boxesRound(alice.key, { R, z: bad }))
        await expectError(open(box), "DECRYPTION_FAILED");
    }
  });

  test("a point that is not of prime order is refused as a key, as R and as the sender", async () => {
    const { kind, fields } = readContainer(await from.export("der"));
    for (const point of badPoints(suite, alice.key.point)) {
      const key = writeContainer(kind, fields.with(1, point));
      await expectError(signcrypt.importPublicKey(key), "INVALID_KEY", /prime order/);
      // These verify if the point is read as Alice's or, with the secret 0, as the identity.
      for (const secret of [alice.key.secret, 0n]) {
        const sender = { suite, point, secret };
        const signature = reference.respond(sender, DETACHED, r, message, label);
        for (const box of boxesRound(sender, signature))
          await expectError(open(box, { from: "anyone" }), "DECRYPTION_FAILED");
      }
    }
    for (const R of badPoints(suite, reference.makeKey(suite, r).point)) {
      for (const nonce of [r, 0n]) {
        const signature = reference.respond(alice.key, DETACHED, nonce, message, label, R);
        expect(await verify(reference.encodeSignature(suite, DETACHED, signature))).toBe(false);
        for (const box of boxesRound(alice.key, signature))
          await expectError(open(box), "INVALID_CIPHERTEXT");
      }
    }
  });

  test("a box that names another sender is refused, though the expected one signed it", async () => {
    const sender = { ...alice.key, point: dave.key.point };
    for (const box of boxesRound(sender, reference.respond(sender, DETACHED, r, message, label)))
      await expectError(open(box), "DECRYPTION_FAILED");
  });

  test.runIf(k === 66)("a sender of mixed order is refused though its equation holds", async () => {
    const point = suite.encode(suite.decode(alice.key.point).add(ORDER_FOUR.double()));
    const sender = { ...alice.key, point };
    // The small part drops out for one parity of h, so some of these meet the equation.
    for (let nonce = r; nonce < r + 8n; nonce++) {
      const box = reference.signcrypt(sender, SINGLE, nonce, [bob.key.point], message, label);
      await expectError(open(box, { from: "anyone" }), "DECRYPTION_FAILED");
    }
  });

  test("a wrong sender, label or recipient gives one and the same error", async () => {
    const texts = new Set();
    for (const box of [single, broadcast]) {
      for (const attempt of [
        () => open(box, { from: carol.publicKey }),
        () => open(box, { label: undefined }),
        () => open(box, { from: "anyone", label: "form 8" }),
        () => dave.privateKey.open(box, { from, label }),
        () => alice.privateKey.open(box, { from: "anyone", label }),
      ])
        texts.add((await expectError(attempt, "DECRYPTION_FAILED")).message);
    }
    expect(texts.size).toBe(1);
  });

  test("every changed, cut-off or extended box is refused", async () => {
    for (const box of [single, broadcast]) {
      for (const index of box.keys()) {
        const code = index === 4 ? "UNSUPPORTED_VERSION" : REFUSED;
        await expectError(open(flipped(box, index), index % 2 ? {} : { from: "anyone" }), code);
        await expectError(open(box.subarray(0, index)), REFUSED);
      }
      await expectError(open(Uint8Array.of(...box, 0)), REFUSED);
    }
  });

  test("slots cannot be dropped, added, reordered or resent as a single box", async () => {
    const [start, size] = [11 + k, 16 + k];
    const [a, b] = [0, 1].map((index) =>
      broadcast.subarray(start + index * size).subarray(0, size),
    );
    const [head, body] = [broadcast.subarray(0, 7 + k), broadcast.subarray(start + 2 * size, -32)];
    const front = (slots) => Buffer.concat([head, toBytes(slots.length, 4), ...slots, body]);
    for (const slots of [[], [a], [b], [Buffer.alloc(size), a, b]]) {
      const box = Buffer.concat([front(slots), broadcast.subarray(-32)]);
      await expectError(open(box), "DECRYPTION_FAILED");
    }
    const z = (await open(broadcast)).signature.subarray(-k);
    expectBytes(reference.tagged(suite, z, front([a, b])), broadcast);
    for (const slots of [
      [b, a],
      [a, a, b],
    ])
      await expectError(open(reference.tagged(suite, z, front(slots))), "INVALID_CIPHERTEXT");
    for (const slot of [a, b]) {
      const box = Buffer.concat([head.with(6, SINGLE), slot.subarray(16), body]);
      await expectError(open(box), "DECRYPTION_FAILED");
    }
    const huge = Buffer.from(broadcast).fill(255, 7 + k, start);
    await expectError(open(huge), "INVALID_CIPHERTEXT");
  });

  test("a stuck random generator still gives distinct nonces", async ({ onTestFinished }) => {
    configure({ workers: 0 });
    const stuck = vi.spyOn(crypto, "getRandomValues").mockImplementation((array) => array.fill(7));
    onTestFinished(() => stuck.mockRestore());
    const { privateKey } = alice;
    const nonceOf = async (result) => toBigint((await result).subarray(7, 7 + k));
    expect(await nonceOf(privateKey.sign("a"))).toBe(await nonceOf(privateKey.sign("a")));
    const crowd = new Array(20).fill(bob.publicKey);
    const results = [
      privateKey.sign("a"),
      privateKey.sign("b"),
      privateKey.sign("a", { label }),
      privateKey.sign("", { label: "a" }),
      bob.privateKey.sign("a"),
      privateKey.signcrypt("a", bob.publicKey),
      privateKey.signcrypt("b", bob.publicKey),
      privateKey.signcrypt("a", bob.publicKey, { label }),
      privateKey.signcrypt("a", carol.publicKey),
      privateKey.signcrypt("a", [bob.publicKey]),
      privateKey.signcrypt("a", list),
      privateKey.signcrypt("a", crowd),
      privateKey.signcrypt("a", [...crowd, carol.publicKey]),
    ];
    expect(new Set(await Promise.all(results.map(nonceOf))).size).toBe(results.length);
  });

  test("a private key is imported only if its secret is in range and matches", async () => {
    const der = await bob.privateKey.export("der");
    const copy = await signcrypt.importPrivateKey(der);
    expectBytes((await copy.open(single, { from, label })).message, message);
    const { kind, fields } = readContainer(der);
    const withSecret = (value) => fields.with(2, toBytes(value, k));
    for (const [bad, reason] of [
      [withSecret(0n), /not match/],
      [withSecret(alice.key.secret), /not match/],
      [withSecret(bob.key.secret + suite.q), /range/],
      [fields.with(2, []), /range/],
      [fields.with(0, "p256"), /suite/],
      [fields.slice(0, 2), /fields/],
      [[], /fields/],
    ])
      await expectError(
        signcrypt.importPrivateKey(writeContainer(kind, bad)),
        "INVALID_KEY",
        reason,
      );
  });
});
