/** The tarball in stock Firefox and WebKit. */

import { openFirefox, openWebKit } from "../../../web/tools/browsers.js";
import { STRICT, UNDER_STRICT } from "../support/policy.js";
import { expect, test } from "../support/project.js";
import { ON_WORKERS, reportOf } from "../support/reports.js";

const situations = [
  { name: "a module script", path: "unbundled.html", expected: ON_WORKERS },
  ...UNDER_STRICT.map((situation) => ({ ...situation, headers: STRICT })),
];

for (const [browserName, launch] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  async function open(url, received) {
    const { exited, close } = await launch(url);
    try {
      return await Promise.race([received, exited.then(() => ({ error: "The browser exited." }))]);
    } finally {
      await close();
    }
  }

  for (const { name, path, headers, expected } of situations) {
    test(`${browserName}: ${name}`, async ({ consumer }) => {
      const report = await reportOf(open, consumer, path, headers);
      expect(report).toEqual({ ...expected, kernel: expect.any(String) });
      console.log(`${browserName} took the ${report.kernel} build.`);
    });
  }
}
