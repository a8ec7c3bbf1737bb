/** The library inside a worker of the user's own. */

new Worker(new URL("./bundled.js", import.meta.url), { type: "module" }).onerror = (event) => {
  throw new Error(event.message);
};
