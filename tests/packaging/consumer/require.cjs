const library = require("trapdoor-wasm");
const { smoke } = require("./smoke.js");

smoke(library).then((report) => console.log(JSON.stringify(report)));
