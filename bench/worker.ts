/** The suite in a worker of its own, so that a slow peer cannot freeze the page. */

import type { Host } from "./case.js";
import { type Request, runSuite } from "./suite.js";

self.onmessage = ({ data }: MessageEvent<Request & { hostUrl?: string }>) => {
  const host: Host = async (...task) => {
    const response = await fetch(String(data.hostUrl), {
      method: "POST",
      body: JSON.stringify(task),
    });
    return response.json();
  };
  // A rejection alone would not reach the page.
  runSuite(data, data.hostUrl ? host : undefined, (event) => self.postMessage(event)).catch(
    reportError,
  );
};
