import type { Case } from "../case.js";
import { cramerShoupCases } from "./cramer-shoup.js";
import { electionCases } from "./election.js";
import { elgamalCases } from "./elgamal.js";
import { firstVisitCases } from "./first-visit.js";
import { paillierCases } from "./paillier.js";
import { powerCases } from "./powers.js";
import { rsaCases } from "./rsa.js";
import { rsaPaperCases } from "./rsa-paper.js";
import { signcryptCases } from "./signcrypt.js";
import { streamCases } from "./streams.js";
import { verifiableCases } from "./verifiable.js";

export const cases: Case[] = [
  ...powerCases,
  ...elgamalCases,
  ...rsaCases,
  ...rsaPaperCases,
  ...signcryptCases,
  ...paillierCases,
  ...electionCases,
  ...verifiableCases,
  ...cramerShoupCases,
  ...streamCases,
  ...firstVisitCases,
];
