/** Published private keys, so that demos and benchmarks need not wait for primes. They protect nothing. */

const files = import.meta.glob<string>("./*.pem", { query: "?raw", import: "default" });

export async function sampleKey(name: string): Promise<string> {
  const load = files[`./${name}.pem`];
  if (!load) throw new Error(`There is no sample key named ${name}.`);
  return load();
}

/** The PEM text of each trustee's share. */
export async function sampleShares(name: string): Promise<string[]> {
  return (await sampleKey(name)).split(/^(?=-----BEGIN)/m);
}
