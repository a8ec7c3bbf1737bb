import type { Case } from "../case.js";
import { cramerShoupCases } from "./cramer-shoup.js";
import { elgamalCases } from "./elgamal.js";
import { powerCases } from "./powers.js";
import { signcryptCases } from "./signcrypt.js";
import { streamCases } from "./streams.js";

export const cases: Case[] = [
  ...powerCases,
  ...elgamalCases,
  ...cramerShoupCases,
  ...signcryptCases,
  ...streamCases,
];
