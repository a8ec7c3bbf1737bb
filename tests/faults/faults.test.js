import { configure, cramerShoup, engine, TrapdoorError } from "trapdoor-wasm";
import { beforeEach, describe, expect, test } from "vitest";
import { runModule } from "../support/processes.js";
import { EFFORT } from "./support/effort.js";
import { arm, disarm } from "./support/inject.js";
import { KEYS, keys, OPERATIONS } from "./support/operations.js";

const workerUrl = new URL("./support/worker.js", import.meta.url);
beforeEach(() => configure({ workerUrl }));

/** Calls `attempt` with 1, 2, 3 and so on in growing steps, until it says that nothing happened. */
async function sweep(attempt) {
  let at = 1;
  while (at < 200 && (await attempt(at))) at += Math.ceil(at / EFFORT);
  expect(at).toBeGreaterThan(1);
}

/** A right result, or a typed error with one of these codes. Gives the code. */
function outcomeOf(call, codes) {
  return call.then(
    () => "right",
    (error) => {
      if (error instanceof TrapdoorError && codes.includes(error.code)) return error.code;
      throw error;
    },
  );
}

describe.each(Object.entries(OPERATIONS))("%s", (name, operation) => {
  async function under(kind, at, codes) {
    arm(kind, at);
    const outcome = outcomeOf(operation({}), codes);
    await outcome.catch(() => {});
    const happened = disarm();
    await outcome;
    return happened;
  }

  test("a trap, failed randomness or a dead worker at any stage gives its own error", async () => {
    await sweep((at) => under("trap", at, ["INTERNAL"]));
    if (!/powers/.test(name)) await sweep((at) => under("random", at, ["NO_RANDOMNESS"]));
    // A job is tried again, unless its data went down with the worker.
    const codes = /long message|stream/.test(name) ? ["WORKER_FAILED"] : [];
    if (EFFORT > 1) await sweep((at) => under("exit", at, codes));
    else expect(await under("exit", 1, codes)).toBe(true);
    await operation({});
    expect((await engine()).workers).toBe(2);
  });

  test("cancelling at any stage rejects with the reason, and ends the reports", async () => {
    const reason = new Error("Cancelled.");
    await expect(operation({ signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    let late = 0;
    await sweep(async (at) => {
      const controller = new AbortController();
      let reports = 0;
      const onProgress = () => {
        if (controller.signal.aborted) late++;
        if (++reports === at) controller.abort(reason);
      };
      const outcome = await operation({ signal: controller.signal, onProgress }).catch((e) => e);
      expect(outcome).toBe(reports >= at ? reason : undefined);
      return reports >= at;
    });
    // Between reports too, such as while a job waits or runs.
    await sweep(async (turns) => {
      const controller = new AbortController();
      const outcome = operation({ signal: controller.signal }).catch((error) => error);
      for (let turn = 1; turn < turns ** 2; turn++) await new Promise(setImmediate);
      controller.abort(reason);
      expect([reason, undefined]).toContain(await outcome);
      return (await outcome) === reason;
    });
    const onProgress = () => {
      throw reason;
    };
    await expect(operation({ onProgress })).rejects.toBe(reason);
    await operation({});
    expect(late).toBe(0);
  });
});

test("where workers are forbidden, every call runs inline", async () => {
  configure({ workerUrl: new URL("./support/missing.js", import.meta.url) });
  await Promise.all(Object.values(OPERATIONS).map((operation) => operation({})));
  expect((await engine()).workers).toBe(0);
});

test("1,000 mixed calls at once all settle, while some fail and a worker dies", async () => {
  const reason = new Error("Cancelled.");
  const controller = new AbortController();
  const calls = [
    ...Object.entries(KEYS).map(([name, { use }]) => [() => use(keys[name]), undefined]),
    [() => OPERATIONS["elgamal batch"]({}), undefined],
    [() => OPERATIONS["paillier sums"]({ signal: controller.signal }), reason],
    [() => keys.paillier.decrypt("junk").catch(({ code }) => code), "INVALID_CIPHERTEXT"],
    [() => cramerShoup.importPublicKey("junk").catch(({ code }) => code), "INVALID_KEY"],
  ];
  const chosen = Array.from({ length: 1000 }, (_, at) => calls[at % calls.length]);
  arm("exit", 100);
  const outcomes = Promise.all(chosen.map(([call]) => call().catch((error) => error)));
  await new Promise(setImmediate);
  controller.abort(reason);
  expect(await outcomes).toEqual(chosen.map(([, expected]) => expected));
  expect(disarm()).toBe(true);
});

test("with no random generator at all, nothing is encrypted until it is back", async () => {
  const printed = await runModule(`
    import { configure } from "trapdoor-wasm";
    import { OPERATIONS } from "./tests/faults/support/operations.js";
    configure({ workers: 0 });
    const { crypto } = globalThis;
    delete globalThis.crypto;
    for (const [name, operation] of Object.entries(OPERATIONS))
      await operation({}).then(() => console.log(name), ({ code }) => code === "NO_RANDOMNESS" || console.log(code));
    globalThis.crypto = crypto;
    await OPERATIONS["cramer-shoup batch"]({});`);
  expect(printed).toBe("powers");
});

test.each([0, 2])("out of memory on %i workers, a call fails and the next works", async (count) => {
  const source = `
    import { configure } from "trapdoor-wasm";
    import { KEYS, keys } from "./tests/faults/support/operations.js";
    configure({ workers: ${count} });
    await keys.signcrypt.sign(new Uint8Array(20 << 20)).catch(({ code }) => console.log(code));
    for (const [name, { use }] of Object.entries(KEYS)) await use(keys[name]);`;
  expect(await runModule(source, ["--wasm-max-mem-pages=256"])).toBe("INTERNAL");
});
