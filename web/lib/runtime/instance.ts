import { createBindings } from "../generated/factory.js";
import {
  type Arguments,
  type Call,
  epochTime,
  type Name,
  type Outcome,
  type Report,
  type Result,
  unwrap,
} from "./calls.js";
import type { ErrorCode } from "./errors.js";

/** WebAssembly's memory never shrinks, so an instance that one long input took past this is dropped. */
const MAX_KEPT_BYTES = 256 << 20;

interface Live {
  exports: Record<Name, (...args: unknown[]) => unknown>;
  memory: WebAssembly.Memory;
}

/** The WebAssembly module on one thread. It holds only caches, so after a trap it starts afresh. */
export class Instance {
  module: WebAssembly.Module;
  #live: Live | undefined;

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.#live = this.#instantiate();
  }

  call<N extends Name>(name: N, ...args: Arguments<N>): Result<N> {
    return unwrap(this.#attempt({ name, args }));
  }

  run<N extends Name>(calls: readonly Call<N>[]): Report<Result<N>> {
    const startedAt = epochTime();
    const outcomes = calls.map((call) => this.#attempt(call));
    const spare = calls.flatMap((call) => call.transfer ?? []);
    return { outcomes, spare, startedAt, milliseconds: epochTime() - startedAt };
  }

  /** Wipes this instance and takes over another, so that whoever holds this one runs the new module. */
  adopt(next: Instance): void {
    this.reset();
    [this.module, this.#live] = [next.module, next.#live];
  }

  /** Wipes the memory, with every cached key. The next call starts afresh. */
  reset(): void {
    if (this.#live) new Uint8Array(this.#live.memory.buffer).fill(0);
    this.#live = undefined;
  }

  #instantiate(): Live {
    const bindings = createBindings();
    const { memory } = bindings.initSync({ module: this.module });
    return { exports: bindings as unknown as Live["exports"], memory };
  }

  #attempt<N extends Name>({ name, args }: Call<N>): Outcome<Result<N>> {
    try {
      this.#live ??= this.#instantiate();
      return { value: this.#live.exports[name](...args) as Result<N> };
    } catch (thrown) {
      if (typeof thrown === "string") {
        const space = thrown.indexOf(" ");
        return { code: thrown.slice(0, space) as ErrorCode, message: thrown.slice(space + 1) };
      }
      this.reset();
      const message = `WebAssembly stopped (${thrown}), perhaps for lack of memory. It has been restarted and no key is lost; please report this if it happens again.`;
      return { code: "INTERNAL", message };
    } finally {
      if (this.#live && this.#live.memory.buffer.byteLength > MAX_KEPT_BYTES) this.reset();
    }
  }
}
