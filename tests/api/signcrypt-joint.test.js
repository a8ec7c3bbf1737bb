import { signcrypt } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import * as reference from "../reference/signcrypt.js";
import { expectBytes, expectError, flipped, seededBigint } from "../support/helpers.js";
import { badPoints, badScalars, label, message, people } from "../support/signcrypt.js";

const JOINT_KIND = "trapdoor signcrypt joint public key";

describe.each(["ristretto255", "e521"])("%s", async (name) => {
  const suite = reference.SUITES[name];
  const k = suite.bytes;
  const [alice, bob] = await people(2, name);
  const [outsider, ...team] = await people(4, name, signcrypt.generateJointKeyPair);
  const [first] = team;
  const members = team.map((member) => member.publicKey);
  const points = team.map((member) => member.key.point);
  const theirs = reference.jointly(suite, points, label);
  const [r, t] = ["r", "t"].map((seed) => seededBigint(600, seed) % suite.q);
  const from = alice.publicKey;
  const seal = (list = members) => alice.privateKey.signcryptJointly(message, list, { label });
  const share = (bytes, member = first) => member.privateKey.share(bytes, members, { label });
  const sharesOf = (bytes) => Promise.all(team.map((member) => share(bytes, member)));
  const box = await seal();
  const shares = await sharesOf(box);
  const open = (given, options, bytes = box) =>
    signcrypt.openJointly(bytes, members, given, { from, label, ...options });

  test("boxes and shares agree with the reference, in both directions", async () => {
    expect([box.length, shares[0].length]).toEqual([7 + 5 * k + message.length, 7 + 4 * k]);
    const opened = theirs.open(box, shares);
    expectBytes(opened.message, message);
    expectBytes((await open(shares)).signature, opened.signature);

    const other = theirs.signcrypt(alice.key, r, t, message);
    const made = team.map((member) => theirs.share(member.key, t, other));
    for (const given of [made, await sharesOf(other)]) {
      const { message: found, sender, signature } = await open(given, { from: "anyone" }, other);
      expectBytes(found, message);
      expect(sender.fingerprint).toBe(from.fingerprint);
      expect(await from.verify(message, signature, { label })).toBe(true);
    }
  });

  test("members and shares come in any order, and every member is needed", async () => {
    const given = [shares[1], ...shares];
    const opened = await signcrypt.openJointly(box, members.toReversed(), given, { from, label });
    expectBytes(opened.message, message);
    await expectError(open(shares.with(1, shares[0])), "INVALID_ARGUMENT", /members\[1\]/);
    await expectError(open([]), "INVALID_ARGUMENT", /members\[0\]/);
    await expectError(open(shares, { from: bob.publicKey }), "DECRYPTION_FAILED");
  });

  test("a false, changed or replayed share is named", async () => {
    const good = shares[2];
    const spliced = (start, piece) =>
      Buffer.concat([good.subarray(0, start), piece, good.subarray(start + k)]);
    const bad = [
      theirs.share(team[2].key, t, box, 1n),
      theirs.share(outsider.key, t, box),
      await share(await seal(), team[2]),
      ...[0, 5, 6, 8, 8 + k, 8 + 2 * k, -1].map((index) => flipped(good, index)),
      ...[0, 7, 7 + 2 * k, 8 + 2 * k, 7 + 3 * k, -1].map((end) => good.subarray(0, end)),
      Uint8Array.of(...good, 0),
      ...badPoints(suite, good.subarray(7 + k, 7 + 2 * k)).map((point) => spliced(7 + k, point)),
      ...[7 + 2 * k, 7 + 3 * k].flatMap((start) =>
        badScalars(suite, good.subarray(start, start + k)).map((value) => spliced(start, value)),
      ),
    ];
    for (const each of bad)
      await expectError(open(shares.with(2, each)), "INVALID_CIPHERTEXT", /shares\[2\]/);
    await expectError(open(shares.with(2, good.with(4, 2))), "UNSUPPORTED_VERSION");
  });

  test("no share is given for a changed box, or under another label or list", async () => {
    for (const index of box.keys()) {
      const code = index === 4 ? "UNSUPPORTED_VERSION" : "INVALID_CIPHERTEXT";
      await expectError(share(flipped(box, index)), code);
      await expectError(share(box.subarray(0, index)), "INVALID_CIPHERTEXT");
    }
    await expectError(first.privateKey.share(box, members), "INVALID_CIPHERTEXT", /proof/);
    const fewer = members.slice(0, 2);
    await expectError(first.privateKey.share(box, fewer, { label }), "INVALID_CIPHERTEXT", /proof/);
    await expectError(share(box, outsider), "INVALID_ARGUMENT", /not among/);
  });

  test("no share is given for a blinded or copied R", async () => {
    const R = suite.decode(box.subarray(7, 7 + k));
    const front = (point) =>
      Buffer.concat([box.subarray(0, 7), suite.encode(point), box.subarray(7 + k, -2 * k)]);
    await share(theirs.proven(front(suite.times(suite.generator, r)), r, t));
    for (const point of [suite.times(R, r), suite.add(R, suite.times(suite.generator, r))]) {
      const keptProof = Buffer.concat([front(point), box.subarray(-2 * k)]);
      for (const blinded of [keptProof, theirs.proven(front(point), r, t)])
        await expectError(share(blinded), "INVALID_CIPHERTEXT", /proof/);
    }
    await expectError(share(theirs.proven(front(R), r, t)), "INVALID_CIPHERTEXT", /proof/);
    await expectError(share(theirs.proven(front(suite.identity), 0n, t)), "INVALID_CIPHERTEXT");
  });

  test("a rogue key, which makes the plain sum its own, does not open the box", async () => {
    const rest = points.map(suite.decode).reduce(suite.add);
    const rogue = suite.encode(suite.add(suite.times(suite.generator, r), rest.negate()));
    const key = await signcrypt.importJointPublicKey(writeContainer(JOINT_KIND, [name, rogue]));
    const sealed = await seal([...members, key]);
    const alone = suite.times(suite.decode(sealed.subarray(7, 7 + k)), suite.cofactor * r);
    const { openWith } = reference.jointly(suite, [...points, rogue], label);
    expect(() => openWith(sealed, alone)).toThrow(/the signature/);
  });

  test("joint keys and boxes do not mix with the others", async () => {
    const { privateKey } = alice;
    await expectError(privateKey.signcrypt("x", members), "INVALID_KEY", /recipients\[0\]/);
    await expectError(seal([first.publicKey, from]), "INVALID_KEY", /members\[1\]/);
    await expectError(seal([...members, members[0]]), "INVALID_ARGUMENT", /twice/);
    await expectError(seal([]), "INVALID_ARGUMENT", /empty/);
    await expectError(seal(new Array(1001).fill(members[0])), "LIMIT_EXCEEDED", /1000/);
    await expectError(bob.privateKey.open(box, { from }), "INVALID_CIPHERTEXT", /openJointly/);
    await expectError(share(await privateKey.signcrypt("x", from)), "INVALID_CIPHERTEXT");
    const [joint, single] = [await first.privateKey.export(), await privateKey.export()];
    await expectError(signcrypt.importPrivateKey(joint), "INVALID_KEY", /found a signcrypt joint/);
    await expectError(signcrypt.importJointPrivateKey(single), "INVALID_KEY");
    const copy = { privateKey: await signcrypt.importJointPrivateKey(joint) };
    expectBytes((await open(shares.with(0, await share(box, copy)))).message, message);
  });
});

test("the Kummer line has no joint keys", async () => {
  const suite = "e521-kummer";
  await expectError(signcrypt.generateJointKeyPair({ suite }), "INVALID_ARGUMENT", /Use e521/);
  const { publicKey } = await signcrypt.generateKeyPair({ suite });
  const key = writeContainer(JOINT_KIND, readContainer(await publicKey.export("der")).fields);
  await expectError(signcrypt.importJointPublicKey(key), "INVALID_KEY", /Use e521/);
});
