/** Numbers as people read them. */

export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 10_000) return formatCount(bytes, "byte");
  if (bytes < 1e6) return `${formatNumber(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${formatNumber(bytes / 1e6)} MB` : `${formatNumber(bytes / 1e9)} GB`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds < 1000) return `${formatNumber(milliseconds)} ms`;
  if (milliseconds < 120_000) return `${formatNumber(milliseconds / 1000)} s`;
  return `${Math.round(milliseconds / 60_000)} min`;
}

export function describeEngine({ kernel, workers }: { kernel: string; workers: number }): string {
  return `The ${kernel} build, ${workers ? formatCount(workers, "worker") : "one thread"}`;
}
