import { engine } from "trapdoor-wasm";
import type { Case } from "../case.js";

const SUMO_KILOBYTES = 188;
const MOST_KILOBYTES = 300;

export const firstVisitCases: Case[] = [
  {
    id: "first-visit/start-up",
    work: "From import to a new key's first encryption, in a fresh Chromium with a local server",
    peer: "libsodium.js, a key pair and a sealed box",
    must: 1,
    goal: 2,
    slowRounds: 9,
    needsHost: true,
    async prepare(host) {
      const { kernel } = await engine();
      const side = (name: string, program: string) => ({
        name,
        selfTimed: true,
        run: () => host("startUp", program, kernel),
      });
      return { ours: side("trapdoor-wasm", "trapdoor"), peers: [side("libsodium.js", "sodium")] };
    },
  },
  {
    id: "first-visit/download",
    work: "The gzipped download: every family, one build and the worker, bundled and minified",
    peer: "libsodium.js sumo, by its stated size",
    must: SUMO_KILOBYTES / MOST_KILOBYTES,
    goal: 1,
    slowRounds: 1,
    unit: "kB",
    needsHost: true,
    async prepare(host) {
      const { kernel } = await engine();
      return {
        ours: { name: "trapdoor-wasm", selfTimed: true, run: () => host("download", kernel) },
        peers: [
          { name: "libsodium.js sumo, as stated", selfTimed: true, run: () => SUMO_KILOBYTES },
        ],
      };
    },
  },
];
