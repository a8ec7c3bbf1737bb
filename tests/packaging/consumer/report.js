/** Sends a smoke test's result to the page's own server, so that any browser can run it. */
export async function report(running) {
  const result = await running.catch((error) => ({ error: `${error}\n${error.stack}` }));
  await fetch("/result", { method: "POST", body: JSON.stringify(result) });
}
