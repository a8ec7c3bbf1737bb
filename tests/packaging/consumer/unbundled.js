/** No bundler: the query gives the library's address, and any configuration. */

import { report } from "./report.js";
import { smoke } from "./smoke.js";

const { from = "./node_modules/trapdoor-wasm/dist/index.js", ...configuration } =
  Object.fromEntries(new URLSearchParams(location.search));
report(import(from).then((library) => smoke(library, configuration)));
