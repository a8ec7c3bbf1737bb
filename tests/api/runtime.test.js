import { readFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { configure, elgamal, engine } from "trapdoor-wasm";
import { expect, test } from "vitest";
import { expectBytes, expectError, flipped, utf8 } from "../support/helpers.js";
import { runModule } from "../support/processes.js";

const { publicKey, privateKey } = await elgamal.generateKeyPair({ bits: 512, allowWeak: true });
const sealed = await publicKey.encrypt("hello");
const built = (name) => new URL(`../../dist/${name}`, import.meta.url);

async function expectWorking() {
  const [{ value }] = await privateKey.decryptMany([sealed]);
  for (const opened of [value, await privateKey.decrypt(sealed)])
    expectBytes(opened, utf8("hello"));
}

test("importing does no work, and finished work does not keep Node alive", async () => {
  const printed = await runModule(`
    const { compile } = WebAssembly;
    let compiled = 0;
    WebAssembly.compile = (bytes) => (compiled++, compile(bytes));
    const { engine, elgamal } = await import("trapdoor-wasm");
    await new Promise((resolve) => setTimeout(resolve, 50));
    console.log(compiled);
    await Promise.all([engine(), engine()]);
    await elgamal.generateKeyPair({ bits: 512, allowWeak: true });
    console.log(compiled);`);
  expect(printed).toBe("0\n1");
});

test("brief calls start workers only when they pile up", async () => {
  const printed = await runModule(`
    const { configure, cramerShoup } = await import("trapdoor-wasm");
    configure({ workers: 1 });
    let started = 0;
    process.on("worker", () => started++);
    const { publicKey } = await cramerShoup.generateKeyPair();
    for (let count = 0; count < 500; count++) await publicKey.encrypt("hello");
    console.log(started);
    await Promise.all(Array.from({ length: 1000 }, () => publicKey.encrypt("hello")));
    console.log(started);`);
  expect(printed).toBe("0\n1");
});

test("settings can change while calls are under way", async () => {
  const calls = [];
  for (const settings of [
    { workers: 1 },
    { kernel: "portable" },
    { workers: 0 },
    { kernel: "fma", workers: 3 },
  ]) {
    calls.push(expectWorking(), expectWorking());
    await new Promise(setImmediate);
    configure(settings);
  }
  await Promise.all(calls);
  expect(await engine()).toEqual({ kernel: "fma", workers: 3 });
});

test("takes the raw wasm and worker files", async () => {
  const bytes = readFileSync(built("portable.wasm"));
  for (const wasm of [bytes, new WebAssembly.Module(bytes)]) {
    configure({ wasm, kernel: "auto", workerUrl: built("worker.js") });
    expect(await engine()).toEqual({ kernel: "portable", workers: 2 });
    await expectWorking();
  }
});

test("says why a build did not load, and recovers", async () => {
  configure({ wasm: utf8("<!doctype html>") });
  await expectError(engine(), "UNSUPPORTED_RUNTIME", /configured wasm did not load/);
  configure({ wasm: readFileSync(built("portable.wasm")), kernel: "fma" });
  await expectError(engine(), "UNSUPPORTED_RUNTIME", /is the portable build/);
  configure({ wasm: undefined });
  await expectWorking();
});

test("runs inline when no worker can start", async () => {
  configure({ workerUrl: built("missing.js") });
  await expectWorking();
  expect((await engine()).workers).toBe(0);
});

test.each([
  { workers: -1 },
  { workers: 65 },
  { workers: 1.5 },
  { kernel: "fast" },
  { worker: 2 },
  { wasm: 5 },
  null,
])("configure refuses %j", async (settings) => {
  await expectError(() => configure(settings), "INVALID_ARGUMENT");
  expect((await engine()).workers).toBe(2);
});

test.each([0, 2])("a flood of calls on %i workers lets the event loop turn", async (workers) => {
  configure({ workers });
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  for (let count = 0; count < 1500; count++) await publicKey.encrypt("");
  delays.disable();
  expect(delays.count).toBeGreaterThan(2);
});

test("thousands of failures leave the library working", async () => {
  const bad = flipped(sealed, -1);
  const results = await Promise.allSettled(
    Array.from({ length: 3000 }, (_, index) =>
      index % 2 ? privateKey.decrypt(bad) : elgamal.importPublicKey("junk"),
    ),
  );
  expect(new Set(results.map((result) => result.reason.code))).toEqual(
    new Set(["DECRYPTION_FAILED", "INVALID_KEY"]),
  );
  await expectWorking();
});
