/** The page behind `npm run bench`. It reports to its own server, so any browser can run it. */

import { runInWorker } from "./client.js";

const request = JSON.parse(new URLSearchParams(location.search).get("request") ?? "{}");
let sent: Promise<unknown> = Promise.resolve();

function report(event: object): void {
  sent = sent.then(() => fetch("/event", { method: "POST", body: JSON.stringify(event) }));
}

runInWorker({ ...request, hostUrl: new URL("/host", location.href).href }, (event) => {
  if (event.type !== "round") report(event);
}).catch((error) => report({ type: "crash", message: String(error) }));
