/** Times every public operation once over, to find what the benchmark cases do not look at. */

import { configure, engine } from "trapdoor-wasm";
import type { Host } from "../case.js";
import type { Request, SuiteEvent } from "../suite.js";
import { surveyCramerShoup, surveyElgamal, surveyRsa, surveyRsaVariant } from "./ciphers.js";
import { surveyMath, surveyPaillier, surveyPaillierSigning } from "./paillier.js";
import { surveyElection, surveyThreshold, surveyVerifiable } from "./protocols.js";
import type { Peer, Survey } from "./script.js";
import { surveySigncrypt } from "./signcrypt.js";
import { type Operation, type Timing, timeOperation, timeWarm } from "./stopwatch.js";

const SIZES = [2048, 2560, 3072, 4096];
const BLOCK_MILLISECONDS = 50;
/** How far a time may exceed what a smaller job's predicts. Less than this is noise. */
const GROWTH = 2;

export interface Line extends Timing {
  id: string;
  peer?: { name: string; warm: number } | undefined;
  flags: string[];
}

interface Part {
  family: string;
  bits: number;
  script(survey: Survey): Promise<void>;
}

function sized(family: string, script: Part["script"]): Part[] {
  return SIZES.map((bits) => ({ family, bits, script }));
}

const parts: Part[] = [
  ...sized("rsa", surveyRsa),
  ...(["multi-prime", "multi-power", "rebalanced", "batch", "rabin"] as const).flatMap((variant) =>
    sized(`rsa-${variant}`, (survey) => surveyRsaVariant(survey, variant)),
  ),
  ...sized("elgamal", surveyElgamal),
  ...(["ristretto255", "e521", "ffdhe2048", "ffdhe3072", "ffdhe4096"] as const).map((group) => ({
    family: `cramer-shoup/${group}`,
    bits: 0,
    script: (survey: Survey) => surveyCramerShoup(survey, group),
  })),
  ...(["ristretto255", "e521", "e521-kummer"] as const).map((suite) => ({
    family: `signcrypt/${suite}`,
    bits: 0,
    script: (survey: Survey) => surveySigncrypt(survey, suite),
  })),
  ...sized("paillier", surveyPaillier),
  ...sized("paillier-signing", surveyPaillierSigning),
  ...sized("threshold", surveyThreshold),
  ...sized("election", surveyElection),
  ...sized("verifiable", surveyVerifiable),
  ...sized("math", surveyMath),
];

export async function runSurvey(
  { filter, kernel = "auto" }: Request,
  host: Host,
  emit: (event: SuiteEvent) => void,
): Promise<void> {
  /** Each operation's warm time at the smallest size of key. */
  const smallest = new Map<string, { bits: number; warm: number }>();

  /** A change of build empties every thread's cache. */
  async function restart(): Promise<void> {
    configure({ kernel: kernel === "auto" ? "portable" : "auto" });
    configure({ kernel });
    await engine();
  }

  for (const { family, bits, script } of parts) {
    const id = bits ? `${family}/${bits}` : family;
    if (!new RegExp(filter).test(id)) continue;
    const thorough = bits === SIZES[0] || family.endsWith("ristretto255");

    async function record<T>(
      name: string,
      run: Operation<T>,
      rival?: Peer,
      linear = Number.POSITIVE_INFINITY,
    ): Promise<[Timing, T]> {
      const [timing, result] = await timeOperation(run);
      const { warm, block } = timing;
      const peer = rival && { name: rival[0], warm: await timeWarm(rival[1]) };
      const base = smallest.get(family + name) ?? { bits, warm };
      smallest.set(family + name, base);
      const cubic = name.startsWith("generate") ? warm : base.warm * (bits / base.bits) ** 3;
      const flags = [
        peer && peer.warm < warm && "the peer is faster",
        warm > GROWTH * linear && "grows faster than the input",
        warm > GROWTH * cubic && warm > 1 && "grows faster than the cube of the key's length",
        block > BLOCK_MILLISECONDS && "blocks",
      ].filter((flag) => typeof flag === "string");
      emit({ type: "line", line: { id: `${id} ${name}`, ...timing, peer, flags } });
      return [timing, result];
    }

    await restart();
    await script({
      bits,
      thorough,
      time: async (name, run, peer) => (await record(name, run, peer))[1],
      async scale(name, counts, prepare) {
        let each = Number.POSITIVE_INFINITY;
        for (const count of counts.slice(0, thorough ? 2 : 1)) {
          const prepared = await prepare(count);
          const [run, peer] = Array.isArray(prepared) ? prepared : [prepared];
          const [{ warm }] = await record(name.replace("#", `${count}`), run, peer, each * count);
          each = warm / count;
        }
      },
      async key(make) {
        const kept = await host<string | null>("loadKey", id);
        if (kept) return kept;
        const text = await make();
        await host("saveKey", id, text);
        await restart();
        return text;
      },
    });
  }
}
