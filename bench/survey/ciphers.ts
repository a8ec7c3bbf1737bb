/** The survey of RSA, ElGamal and Cramer-Shoup. */

import { cramerShoup, elgamal, rsa } from "trapdoor-wasm";
import { pipe, randomBytes } from "../inputs.js";
import { loadSodium } from "../peers/sodium.js";
import { copies, importKey, type Peer, privateText, type Survey } from "./script.js";
import type { Operation } from "./stopwatch.js";

const message = randomBytes(32);

type Cipher = Pick<cramerShoup.PrivateKey, "decrypt" | "decryptMany" | "decryptStream"> & {
  publicKey: Pick<cramerShoup.PublicKey, "encrypt" | "encryptMany" | "encryptStream">;
};

/** For a message, the peers that encrypt it and decrypt it. */
type Peers = (data: Uint8Array<ArrayBuffer>) => Promise<Peer[]>;

const noPeers: Peers = async () => [];

/** The peer's call, many times at once. */
function atOnce(count: number, peer: Peer | undefined): Peer | undefined {
  return peer && [peer[0], () => Promise.all(copies(count, peer[1]).map((run) => run()))];
}

async function shortMessages(survey: Survey, key: Cipher, peers = noPeers): Promise<void> {
  const [{ time, scale }, [sealer, opener]] = [survey, await peers(message)];
  const sealed = await time("encrypt", () => key.publicKey.encrypt(message), sealer);
  await time("decrypt", () => key.decrypt(sealed), opener);
  await scale("encryptMany of #", [16, 256], (count) => [
    () => key.publicKey.encryptMany(copies(count, message)),
    atOnce(count, sealer),
  ]);
  await scale("decryptMany of #", [16, 256], (count) => [
    () => key.decryptMany(copies(count, sealed)),
    atOnce(count, opener),
  ]);
}

async function longMessages(
  { scale, thorough }: Survey,
  key: Cipher,
  peers = noPeers,
  options = {},
): Promise<void> {
  const { publicKey } = key;
  const seal = (data: Uint8Array): Promise<Uint8Array> => publicKey.encrypt(data, options);
  await scale("encrypt # MiB", [1, 32], async (count) => {
    const data = randomBytes(count << 20);
    return [() => seal(data), (await peers(data))[0]];
  });
  await scale("decrypt # MiB", [1, 32], async (count) => {
    const data = randomBytes(count << 20);
    const sealed = await seal(data);
    return [() => key.decrypt(sealed, options), (await peers(data))[1]];
  });
  for (const size of thorough ? [1 << 16, 256] : [1 << 16]) {
    const pieces = (count: number): Uint8Array[] => copies(count, randomBytes(size));
    const counts: [number, number] = size > 256 ? [16, 512] : [512, 8192];
    await scale(`encryptStream of # x ${size} bytes`, counts, (count) => {
      const input = pieces(count);
      return () => pipe(input, publicKey.encryptStream());
    });
    await scale(`decryptStream of # x ${size} bytes`, counts, async (count) => {
      const sealed = await seal(randomBytes(count * size));
      const input = Array.from({ length: Math.ceil(sealed.length / size) }, (_, at) =>
        sealed.subarray(at * size, (at + 1) * size),
      );
      return () => pipe(input, key.decryptStream());
    });
  }
}

export async function surveyElgamal(survey: Survey): Promise<void> {
  const generate = (): Promise<elgamal.KeyPair> => elgamal.generateKeyPair({ bits: survey.bits });
  const key = await importKey(survey, elgamal, await survey.key(() => privateText(generate())));
  await shortMessages(survey, key);
  await longMessages(survey, key);
  if (survey.thorough) await survey.time("generateKeyPair", generate);
}

export async function surveyCramerShoup(survey: Survey, group: cramerShoup.Group): Promise<void> {
  const { time } = survey;
  const generate = (): Promise<cramerShoup.KeyPair> => cramerShoup.generateKeyPair({ group });
  const key = await importKey(survey, cramerShoup, await survey.key(() => privateText(generate())));
  const peers = group === "ristretto255" ? sealedBoxes : noPeers;
  await shortMessages(survey, key, peers);
  await longMessages(survey, key, peers);
  const element = await time("randomElement", () => key.publicKey.randomElement());
  const sealed = await time("encryptElement", () => key.publicKey.encryptElement(element));
  await time("decryptElement", () => key.decryptElement(sealed));
  if (group.startsWith("ffdhe")) {
    const embedded = await time("bytesToElement", () => key.publicKey.bytesToElement(message));
    await time("elementToBytes", () => key.publicKey.elementToBytes(embedded));
  }
  await time("generateKeyPair", generate);
}

async function sealedBoxes(data: Uint8Array): Promise<Peer[]> {
  const sodium = await loadSodium();
  const { publicKey, privateKey } = sodium.crypto_box_keypair();
  const seal = (): Uint8Array => sodium.crypto_box_seal(data, publicKey);
  const box = seal();
  return [
    ["libsodium.js", seal],
    ["libsodium.js", () => sodium.crypto_box_seal_open(box, publicKey, privateKey)],
  ];
}

export async function surveyRsa(survey: Survey): Promise<void> {
  const { time, scale, bits } = survey;
  const { subtle } = crypto;
  const native = (run: Operation): Peer => ["WebCrypto", run];
  const generate = (): Promise<rsa.KeyPair> => rsa.generateKeyPair({ bits });
  const key = await importKey(survey, rsa, await survey.key(() => privateText(generate())));
  const { publicKey } = key;

  const [pkcs8, spki] = [await key.export("der"), await publicKey.export("der")];
  const load = (name: string, use: KeyUsage): Promise<CryptoKey> => {
    const [format, der] = ["sign", "decrypt"].includes(use)
      ? (["pkcs8", pkcs8] as const)
      : (["spki", spki] as const);
    return subtle.importKey(format, der, { name, hash: "SHA-256" }, true, [use]);
  };
  const [sealer, opener] = [await load("RSA-OAEP", "encrypt"), await load("RSA-OAEP", "decrypt")];
  const [signer, verifier] = [await load("RSA-PSS", "sign"), await load("RSA-PSS", "verify")];
  await time(
    "import PKCS#8",
    () => rsa.importPrivateKey(pkcs8),
    native(() => load("RSA-PSS", "sign")),
  );
  await time(
    "import SPKI",
    () => rsa.importPublicKey(spki),
    native(() => load("RSA-PSS", "verify")),
  );
  const jwk = await time(
    "export JWK",
    () => key.export("jwk"),
    native(() => subtle.exportKey("jwk", signer)),
  );
  await time("import JWK", () => rsa.importPrivateKey(jwk));
  await time("import JWK of n, e and d", () =>
    rsa.importPrivateKey({ kty: "RSA", n: jwk.n, e: jwk.e, d: jwk.d }),
  );

  await shortMessages(survey, key, async (data) => {
    const seal = (): Promise<ArrayBuffer> => subtle.encrypt("RSA-OAEP", sealer, data);
    const sealed = await seal();
    return [native(seal), native(() => subtle.decrypt("RSA-OAEP", opener, sealed))];
  });
  for (const padding of ["oaep+", "saep+", "react"] as const) {
    const sealed = await time(`encrypt ${padding}`, () => publicKey.encrypt(message, { padding }));
    await time(`decrypt ${padding}`, () => key.decrypt(sealed, { padding }));
  }
  await longMessages(survey, key, noPeers, { padding: "kem" });

  const pss = { name: "RSA-PSS", saltLength: 32 };
  await scale("sign # KiB", [1, 16_384], (count) => {
    const data = randomBytes(count << 10);
    return [() => key.sign(data), native(() => subtle.sign(pss, signer, data))];
  });
  await scale("verify # KiB", [1, 16_384], async (count) => {
    const data = randomBytes(count << 10);
    const signature = await key.sign(data);
    return [
      () => publicKey.verify(data, signature),
      native(() => subtle.verify(pss, verifier, signature, data)),
    ];
  });
  if (survey.thorough) {
    const options = { passphrase: "survey" };
    const locked = await time("export with a passphrase", () => key.export("pem", options));
    await time("import with a passphrase", () => rsa.importPrivateKey(locked, options));
  }
  await time("generateKeyPair", generate);
}

export async function surveyRsaVariant(survey: Survey, variant: rsa.Variant): Promise<void> {
  const { time, scale, bits } = survey;
  const generate = (): Promise<rsa.KeyPair> => rsa.generateKeyPair({ bits, variant });
  const text = await survey.key(() => privateText(generate()));
  const key = await time("importPrivateKey", () => rsa.importPrivateKey(text));
  const der = await key.export("der");
  await time("importPrivateKey from DER", () => rsa.importPrivateKey(der));
  const { publicKey, publicKeys } = key;
  const ciphertext = await time("encrypt", () => publicKey.encrypt(message));
  await time("decrypt", () => key.decrypt({ ciphertext, publicKey }));
  const items = await Promise.all(
    publicKeys.map(async (each) => ({ ciphertext: await each.encrypt(message), publicKey: each })),
  );
  await scale(
    "decryptMany of #",
    [16, 128],
    (count) => () => key.decryptMany(copies(count / items.length, items).flat()),
  );
  if (survey.thorough) await time("generateKeyPair", generate);
}
