/** The survey of signcryption. */

import { signcrypt } from "trapdoor-wasm";
import { randomBytes } from "../inputs.js";
import { loadSodium } from "../peers/sodium.js";
import { copies, importKey, type Peer, privateText, type Survey } from "./script.js";
import type { Operation } from "./stopwatch.js";

export async function surveySigncrypt(survey: Survey, suite: signcrypt.Suite): Promise<void> {
  const { time, scale } = survey;
  const generate = (): Promise<signcrypt.KeyPair> => signcrypt.generateKeyPair({ suite });
  const alice = await importKey(survey, signcrypt, await survey.key(() => privateText(generate())));
  const [bob, from] = [await time("generateKeyPair", generate), { from: alice.publicKey }];
  const sodium = await loadSodium();
  const theirs = sodium.crypto_sign_keypair();
  const peer = (run: Operation): Peer | undefined =>
    suite === "ristretto255" ? ["libsodium.js", run] : undefined;

  const bySize = (
    name: string,
    prepare: (data: Uint8Array) => ReturnType<Parameters<Survey["scale"]>[2]>,
  ): Promise<void> =>
    scale(`${name} # KiB`, [1, 16_384], (count) => prepare(randomBytes(count << 10)));
  await bySize("sign", (data) => [
    () => alice.sign(data),
    peer(() => sodium.crypto_sign_detached(data, theirs.privateKey)),
  ]);
  await bySize("verify", async (data) => {
    const [signature, other] = [
      await alice.sign(data),
      sodium.crypto_sign_detached(data, theirs.privateKey),
    ];
    return [
      () => alice.publicKey.verify(data, signature),
      peer(() => sodium.crypto_sign_verify_detached(other, data, theirs.publicKey)),
    ];
  });
  await bySize("signcrypt", (data) => () => alice.signcrypt(data, bob.publicKey));
  await bySize("open", async (data) => {
    const box = await alice.signcrypt(data, bob.publicKey);
    return () => bob.privateKey.open(box, from);
  });

  const message = randomBytes(32);
  const crowd = async (count: number): Promise<signcrypt.PublicKey[]> => [
    ...(await Promise.all(
      copies(count - 1, generate).map(async (make) => (await make()).publicKey),
    )),
    bob.publicKey,
  ];
  await scale("signcrypt to #", [16, 1000], async (count) => {
    const keys = await crowd(count);
    return () => alice.signcrypt(message, keys);
  });
  await scale("open as one of #", [16, 1000], async (count) => {
    const box = await alice.signcrypt(message, await crowd(count));
    return () => bob.privateKey.open(box, from);
  });

  if (suite === "e521-kummer") return;
  const join = (): Promise<signcrypt.JointKeyPair> => signcrypt.generateJointKeyPair({ suite });
  const { privateKey } = await time("generateJointKeyPair", join);
  const [secret, text] = [await privateKey.export(), await privateKey.publicKey.export()];
  await time("importJointPrivateKey", () => signcrypt.importJointPrivateKey(secret));
  await time("importJointPublicKey", () => signcrypt.importJointPublicKey(text));
  for (const count of [4, 32]) {
    const others = await Promise.all(copies(count - 1, join).map((make) => make()));
    const keys = [privateKey, ...others.map((pair) => pair.privateKey)];
    const members = keys.map((key) => key.publicKey);
    const box = await time(`signcryptJointly to ${count}`, () =>
      alice.signcryptJointly(message, members),
    );
    await time(`share as one of ${count}`, () => privateKey.share(box, members));
    const shares = await Promise.all(keys.map((key) => key.share(box, members)));
    await time(`openJointly of ${count}`, () => signcrypt.openJointly(box, members, shares, from));
  }
}
