import { paillier, TrapdoorError } from "trapdoor-wasm";
import { expect, test } from "vitest";
import { file, WEAK } from "../fixtures/catalogue/common.js";
import { FIXTURES } from "../fixtures/catalogue/index.js";
import { EFFORT } from "./support/effort.js";
import { changeText, dice, mutate } from "./support/mutations.js";

/** The result, or `false` after a typed error. A trap or any other error fails the test. */
function unlessRefused(call, place) {
  return call.catch((error) => {
    if (error instanceof TrapdoorError && error.code !== "INTERNAL") return false;
    throw new Error(`${place}: ${error}`, { cause: error });
  });
}

/** No fuzz target reaches what TypeScript parses, so those files get more seeds. */
function seedsFor(name) {
  if (/ffdhe[34]|encrypted/.test(name)) return 1;
  return /\.(json|txt)$|vector/.test(name) ? 60 : 10;
}

test.each(FIXTURES)("a changed $name is refused or read soundly", async ({ name, read, guard }) => {
  for (let seed = 0; seed < EFFORT * seedsFor(name); seed++) {
    const { bytes, repaired } = mutate(dice(`${name} ${seed}`), file(name));
    const found = await unlessRefused(read(bytes), `seed ${seed}`);
    if (found !== false && (guard === "proof" || (guard === "checksum" && !repaired)))
      expect(found, `seed ${seed}`).toEqual(await read(file(name)));
  }
});

/** Hundredths, by another route than the library's. Nothing for what is not a plain decimal. */
function cents(amount) {
  const [whole, fraction = "", extra] = amount.trim().replace(/^[+-]/, "").split(".");
  const digits = [...whole, ...fraction];
  const isPlain = extra === undefined && digits.every((digit) => "0123456789".includes(digit));
  if (!isPlain || digits.length === 0 || amount.length > 10_000) return undefined;
  const [scaled, unit] = [BigInt(whole + fraction) * 100n, 10n ** BigInt(fraction.length)];
  if (scaled % unit !== 0n || scaled / unit > 2n ** 128n) return undefined;
  return (amount.trim()[0] === "-" ? -scaled : scaled) / unit;
}

test("a changed amount is refused, or means exactly what it says", async () => {
  const key = await paillier.importPrivateKey(file("paillier.private.pem"), WEAK);
  for (let seed = 0; seed < EFFORT * 400; seed++) {
    const roll = dice(`amount ${seed}`);
    let amount = roll.pick(["-19.99", "+0.5", "9007199254740993", ".10", "7."]);
    for (let count = roll.below(2); count >= 0; count--) amount = changeText(roll, amount);
    const sealed = await unlessRefused(key.publicKey.encrypt(amount, { decimals: 2 }), amount);
    const found = sealed && BigInt((await key.decryptDecimal(sealed)).replace(".", ""));
    expect(found, JSON.stringify(amount)).toBe(cents(amount) ?? false);
  }
});
