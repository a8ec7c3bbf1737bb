/** A build loads in parts. Each test has a process of its own, so that it starts with none. */

import { expect, test } from "vitest";
import { runModule } from "../support/processes.js";

const kernel = process.env.TRAPDOOR_KERNEL;
const otherKernel = kernel === "fma" ? "portable" : "fma";

/** Runs `body` where `compiled` lists the bytes of every module so far, and `use` tries a family. */
function inFreshProcess(body) {
  return runModule(`
    import assert from "node:assert/strict";
    import { readFileSync } from "node:fs";
    import * as library from "trapdoor-wasm";
    import { trials } from "./tests/packaging/consumer/smoke.js";
    const { configure, cramerShoup, engine, paillier, rsa } = library;
    const [{ compile }, compiled] = [WebAssembly, []];
    // Node compiles a small module of its own for Response.
    WebAssembly.compile = (bytes) => (bytes.length > 1e5 && compiled.push(bytes), compile(bytes));
    const whole = readFileSync("dist/${kernel}.wasm");
    const use = (family) => trials[family](library, { threads: [] });
    const WEAK = { bits: 512, allowWeak: true };
    configure({ kernel: "${kernel}", workers: 2 });
    ${body}
    console.log("done");`).then((printed) => expect(printed).toBe("done"));
}

test("all the parts together are the raw file", () =>
  inFreshProcess(`
    await engine();
    assert.deepEqual(compiled.map((bytes) => whole.equals(bytes)), [true]);`));

test.each([
  ["cramerShoup", 0.45],
  ["signcrypt", 0.55],
  ["elgamal", 0.6],
  ["rsa", 0.8],
  ["paillier", 0.8],
  ["election", 0.8],
  ["verifiable", 0.8],
])("%s alone loads once, and at most %f of the build", (family, share) =>
  inFreshProcess(`
    await use("${family}");
    assert.equal(compiled.length, 1);
    assert.ok(compiled[0].length < ${share} * whole.length);`),
);

test("the arithmetic loads its own part", () =>
  inFreshProcess(`
    const { powers } = await import("trapdoor-wasm/math");
    assert.deepEqual(await powers([{ base: 2n, exponent: 5n, modulus: 7n }]), [4n]);
    assert.equal(compiled.length, 1);`));

test("families may start together", () =>
  inFreshProcess(`
    await Promise.all(["rsa", "paillier", "signcrypt", "cramerShoup"].map(use));
    assert.ok(compiled.length <= 4);
    assert.ok(whole.equals(compiled.at(-1)));`));

test.each([0, 2])("families join while %i workers are busy, and none restarts", (workers) =>
  inFreshProcess(`
    configure({ workers: ${workers} });
    let [started, isBusy] = [0, true];
    process.on("worker", () => started++);
    const { publicKey, privateKey } = await cramerShoup.generateKeyPair({ group: "ffdhe2048" });
    const sealed = await publicKey.encryptMany(["a", "b", "c", "d"]);
    const work = (async () => {
      while (isBusy) {
        const opened = await privateKey.decryptMany(sealed);
        assert.equal(Buffer.concat(opened.map(({ value }) => value)).toString(), "abcd");
      }
    })();
    for (const family of ["signcrypt", "elgamal", "rsa", "paillier"]) await use(family);
    isBusy = false;
    await work;
    assert.deepEqual([compiled.length, started], [5, ${workers}]);
    assert.ok(whole.equals(compiled.at(-1)));`),
);

test.each([
  ["a new part", "await rsa.generateKeyPair(WEAK);"],
  // The batch goes on in the old build, and so decodes the key there again.
  ["another build", `configure({ kernel: "${otherKernel}" }); await batch; await engine();`],
])("the memory that %s replaces is wiped", (_, change) =>
  inFreshProcess(`
    const memories = [];
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...args) {
        super(...args);
        memories.push(this.exports.memory);
      }
    };
    configure({ workers: 0 });
    const { publicKey, privateKey } = await cramerShoup.generateKeyPair({ group: "ffdhe3072" });
    const batch = privateKey.decryptMany(await publicKey.encryptMany(["a", "b", "c", "d"]));
    await new Promise(setImmediate);
    ${change}
    const inUse = memories.filter(({ buffer }) => new Uint8Array(buffer).some(Boolean));
    assert.ok(memories.length > 1);
    assert.equal(inUse.length, 1);`),
);

test("a key's part stays when another family reloads the build", () =>
  inFreshProcess(`
    const { publicKey, privateKey } = await paillier.generateKeyPair(WEAK);
    const sealed = await publicKey.encrypt(6);
    configure({ kernel: "${otherKernel}" });
    await cramerShoup.generateKeyPair();
    assert.equal(await privateKey.decrypt(sealed.multiply(-7)), -42n);
    assert.equal(compiled.length, 2);`));

test("a part that is slow to compile or fails holds up no loaded family, and is tried again", () =>
  inFreshProcess(`
    await use("cramerShoup");
    let fail;
    const asked = new Promise((resolve) => {
      WebAssembly.compile = () => new Promise((_, reject) => resolve((fail = reject)));
    });
    const attempt = rsa.generateKeyPair(WEAK);
    await asked;
    await use("cramerShoup");
    fail(new Error("No."));
    await assert.rejects(attempt, { code: "UNSUPPORTED_RUNTIME" });
    await use("cramerShoup");
    WebAssembly.compile = compile;
    await use("rsa");`));
