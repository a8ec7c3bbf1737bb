/** workerd compiles no WebAssembly from bytes, so it is handed the module. */

import * as library from "./node_modules/trapdoor-wasm/dist/index.js";
import wasm from "./node_modules/trapdoor-wasm/dist/portable.wasm";
import { smoke } from "./smoke.js";

export default {
  async test() {
    console.log(JSON.stringify(await smoke(library, { wasm })));
  },
};
