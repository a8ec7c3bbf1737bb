/** Rejects as soon as `signal` aborts, without waiting for the job that a worker is busy with. */
export async function cancellable<T>(
  signal: AbortSignal | undefined,
  task: () => Promise<T>,
): Promise<T> {
  if (!signal) return task();
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const work = task();
    work.then(resolve, reject).finally(onAbort(signal, reject));
  });
}

/** One event listener per signal: Node warns of a leak from the eleventh on. */
const listeners = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/** Calls `listener` when `signal` aborts, or at once if it has. Returns a function that stops that. */
export function onAbort(
  signal: AbortSignal | undefined,
  listener: (reason: unknown) => void,
): () => void {
  if (signal?.aborted) listener(signal.reason);
  if (!signal || signal.aborted) return () => {};
  const waiting = listeners.get(signal) ?? new Set();
  if (!listeners.has(signal)) {
    listeners.set(signal, waiting);
    signal.addEventListener("abort", () => {
      for (const each of waiting) each(signal.reason);
    });
  }
  waiting.add(listener);
  return () => void waiting.delete(listener);
}
