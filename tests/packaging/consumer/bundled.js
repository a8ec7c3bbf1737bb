import * as library from "trapdoor-wasm";
import { report } from "./report.js";
import { smoke } from "./smoke.js";

report(smoke(library));
