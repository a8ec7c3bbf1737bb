import "./inject.js";
import "../../../dist/worker.js";
