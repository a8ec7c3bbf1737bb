/** The tarball in Node. Each process must also exit by itself. */

import { expect, test } from "./support/project.js";
import { ON_WORKERS, printedReport } from "./support/reports.js";

for (const script of ["import.js", "require.cjs", "subpaths.js"]) {
  test(`Node runs ${script}`, async ({ consumer }) => {
    expect(await printedReport(consumer, [process.execPath, script])).toMatchObject(ON_WORKERS);
  });
}
