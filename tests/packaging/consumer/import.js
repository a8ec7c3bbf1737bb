import * as library from "trapdoor-wasm";
import { smoke } from "./smoke.js";

console.log(JSON.stringify(await smoke(library)));
