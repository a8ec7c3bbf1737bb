/** Numbers as people read them. */

export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Exact decimal text, with its thousands grouped. */
export function formatDecimal(text: string): string {
  return text.replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}

/** A visitor's text in quotes, cut short if it is long. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 10_000) return formatCount(bytes, "byte");
  if (bytes < 1e6) return `${formatNumber(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${formatNumber(bytes / 1e6)} MB` : `${formatNumber(bytes / 1e9)} GB`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds < 1000) return `${formatNumber(milliseconds)}\u00a0ms`;
  if (milliseconds < 120_000) return `${formatNumber(milliseconds / 1000)}\u00a0s`;
  return `${Math.round(milliseconds / 60_000)} min`;
}

export function describeEngine({ kernel, workers }: { kernel: string; workers: number }): string {
  return `The ${kernel} build, ${workers ? formatCount(workers, "worker") : "one thread"}`;
}
