import { preview } from "vite";

/** Serves a folder's files as they are, on an origin of its own. */
export async function serve(folder, { base = "/", headers = {}, plugins = [] } = {}) {
  const server = await preview({
    configFile: false,
    root: folder,
    base,
    appType: "mpa",
    logLevel: "error",
    plugins,
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0, cors: false, headers },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
