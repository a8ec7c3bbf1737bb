/** Uses every family once. Each runtime and bundler runs this same module, and reports its result. */

/** Each family's export, and its subpath. */
export const FAMILIES = {
  cramerShoup: "cramer-shoup",
  rsa: "rsa",
  signcrypt: "signcrypt",
  paillier: "paillier",
  election: "election",
  verifiable: "verifiable",
  elgamal: "elgamal",
};

const MESSAGE = "— € 😀 漢字";

function check(condition, what) {
  if (!condition) throw new Error(`Smoke test: ${what}`);
}

const text = (bytes) => new TextDecoder().decode(bytes);

async function refused(library, promise) {
  const error = await promise.then(
    () => undefined,
    (reason) => reason,
  );
  check(error instanceof library.TrapdoorError, `expected a TrapdoorError, but got ${error}`);
}

const damaged = (bytes) =>
  bytes.map((byte, index) => (index === bytes.length - 1 ? byte ^ 1 : byte));

/** A message, a batch and a stream of several slabs. */
async function encryption(library, { publicKey, privateKey }, options = {}) {
  const sealed = await publicKey.encrypt(MESSAGE, options);
  check(text(await privateKey.decrypt(sealed, options)) === MESSAGE, "one message");
  await refused(library, privateKey.decrypt(damaged(sealed), options));

  const batch = await publicKey.encryptMany(["a", "b", "c"], options);
  const opened = await privateKey.decryptMany(batch, options);
  check(opened.map(({ value }) => text(value)).join("") === "abc", "a batch");

  const long = MESSAGE.repeat(120_000);
  const stream = new Blob([long])
    .stream()
    .pipeThrough(publicKey.encryptStream())
    .pipeThrough(privateKey.decryptStream());
  check((await new Response(stream).text()) === long, "a stream");
}

/** Small moduli keep the prime searches short. */
const WEAK = { allowWeak: true };

export const trials = {
  async elgamal(library, report) {
    const made = await library.elgamal.generateKeyPair({ bits: 512, parts: 2, ...WEAK });
    const privateKey = await library.elgamal.importPrivateKey(await made.privateKey.export(), WEAK);
    await encryption(library, { publicKey: made.publicKey, privateKey });
    const onPart = ({ worker }) => report.threads.push(worker);
    await privateKey.decrypt(await made.publicKey.encrypt(MESSAGE), { onPart });
    report.threads.sort();
  },
  async cramerShoup(library) {
    await encryption(library, await library.cramerShoup.generateKeyPair());
  },
  async rsa(library) {
    const made = await library.rsa.generateKeyPair({ bits: 1024, primes: 3, ...WEAK });
    const privateKey = await library.rsa.importPrivateKey(await made.privateKey.export(), WEAK);
    await encryption(library, { publicKey: made.publicKey, privateKey });
    check(await made.publicKey.verify(MESSAGE, await privateKey.sign(MESSAGE)), "a signature");
  },
  async signcrypt(library) {
    const { publicKey: from, privateKey } = await library.signcrypt.generateKeyPair({
      suite: "e521",
    });
    // Enough recipients for the workers to share them.
    const box = await privateKey.signcrypt(MESSAGE, new Array(20).fill(from));
    const { message, signature } = await privateKey.open(box, { from });
    check(text(message) === MESSAGE && (await from.verify(message, signature)), "a broadcast");
    await refused(library, privateKey.open(damaged(box), { from }));
  },
  async paillier(library) {
    const { publicKey, privateKey } = await library.paillier.generateKeyPair({
      bits: 512,
      ...WEAK,
    });
    const total = await publicKey.sum(await publicKey.encryptMany(["19.99", -5], { decimals: 2 }));
    const record = await total.multiply(3).export();
    check((await privateKey.decryptDecimal(record)) === "44.97", "a sum");
    await refused(library, privateKey.decryptDecimal(damaged(record)));
  },
  async election(library) {
    const rules = { title: MESSAGE, candidates: ["a", "b"], trustees: 1, threshold: 1 };
    const { election, shares } = await library.election.create({ ...rules, bits: 512, ...WEAK });
    const entries = [{ voter: "x", ballot: await election.cast("x", "b") }];
    const tally = await election.tally(entries);
    const part = await shares[0].decryptTally(entries, { closingHash: tally.closingHash });
    const { transcript } = await election.reveal(tally, [part]);
    check((await library.election.verify(transcript, WEAK)).counts[1].votes === 1, "an election");
  },
  async verifiable(library) {
    const { publicKey, privateKey } = await library.verifiable.generateKeyPair({
      bits: 512,
      ...WEAK,
    });
    const { id, rows } = await privateKey.encryptDataset([5, 4]);
    const query = { dataset: id, weights: [10, -2] };
    const result = await publicKey.evaluate(rows, query.weights);
    check((await privateKey.decrypt(result, query)) === 42n, "a verifiable sum");
    await refused(library, privateKey.decrypt(damaged(result), query));
  },
};

/** `threads` lists who computed one ElGamal decryption: workers by number, or null for the caller. */
export async function smoke(library, configuration = {}) {
  library.configure({ workers: 2, ...configuration });
  const report = { threads: [], families: [] };
  for (const name of Object.keys(FAMILIES)) {
    // The earlier families load their own parts. This one needs both workers to be ready.
    if (name === "elgamal") Object.assign(report, await library.engine());
    await trials[name](library, report);
    report.families.push(name);
  }
  return report;
}
