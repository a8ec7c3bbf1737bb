/** workerd compiles no WebAssembly from bytes, so it is handed the module. */

import * as library from "./node_modules/trapdoor-wasm/dist/index.js";
import wasm from "./node_modules/trapdoor-wasm/dist/portable.wasm";
import { smoke } from "./smoke.js";

export default {
  fetch: async () => Response.json(await smoke(library, { wasm })),

  /** workerd drops what a request leaves scheduled, and the next request must not wait for that. */
  async test(_, { self }) {
    const request = async () => (await self.fetch("http://smoke/")).text();
    await Promise.all([request(), request()]);
    await scheduler.wait(50);
    console.log(await request());
  },
};
