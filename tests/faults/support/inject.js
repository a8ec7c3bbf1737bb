/** Makes a chosen WebAssembly call fail, on whichever thread it runs. Every thread loads this file. */

import {
  getEnvironmentData,
  isMainThread,
  setEnvironmentData,
  threadId,
} from "node:worker_threads";

const KINDS = ["trap", "exit", "random"];
const [KIND, COUNTDOWN, WATCHING] = [0, 1, 2];

if (isMainThread) setEnvironmentData("faults", new Int32Array(new SharedArrayBuffer(12)));
const state = getEnvironmentData("faults");

/** From now, call number `count` traps, or its worker exits, or that draw of randomness fails. */
export function arm(kind, count) {
  Atomics.store(state, KIND, KINDS.indexOf(kind));
  Atomics.store(state, COUNTDOWN, count);
}

/** Returns whether the fault happened. */
export function disarm() {
  return Atomics.exchange(state, COUNTDOWN, 0) <= 0;
}

function isDue(kind) {
  return KINDS[Atomics.load(state, KIND)] === kind && Atomics.sub(state, COUNTDOWN, 1) === 1;
}

const getRandomValues = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (bytes) => {
  if (isDue("random")) throw new Error("No entropy.");
  return getRandomValues(bytes);
};

const channel = new BroadcastChannel("memories");
channel.unref();

/** Destroys a key, and returns the WebAssembly memory of this thread and then of each worker. */
export async function memoriesAfterDestroying(key, threads) {
  const [memories, listener] = [new Map(), new BroadcastChannel("memories")];
  Atomics.store(state, WATCHING, 1);
  await new Promise((resolve) => {
    listener.onmessage = ({ data }) => {
      if (memories.set(data.threadId, Buffer.from(data.memory)).size === threads) resolve();
    };
    key.destroy();
  });
  Atomics.store(state, WATCHING, 0);
  listener.close();
  return [...memories].sort(([x], [y]) => x - y).map(([, memory]) => memory);
}

const { Instance } = WebAssembly;
WebAssembly.Instance = class {
  constructor(module, imports) {
    const { exports } = new Instance(module, imports);
    const faulty =
      (name) =>
      (...args) => {
        const result = exports[name](...args);
        if (isDue("trap")) throw new WebAssembly.RuntimeError("unreachable");
        if (!isMainThread && isDue("exit")) process.exit(1);
        if (name === "forget_key" && Atomics.load(state, WATCHING))
          channel.postMessage({ threadId, memory: exports.memory.buffer.slice(0) });
        return result;
      };
    const isOurs = (name) => /^[a-z]+\d*_/.test(name) && name !== "usable_kernel";
    this.exports = Object.fromEntries(
      Object.entries(exports).map(([name, value]) => [name, isOurs(name) ? faulty(name) : value]),
    );
  }
};
