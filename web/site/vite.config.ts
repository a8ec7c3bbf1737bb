import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Each page's file, and its name in the menu. */
const PAGES: Record<string, string> = {
  "index.html": "Home",
  "elgamal.html": "ElGamal",
  "rsa.html": "RSA",
  "cramer-shoup.html": "Cramer-Shoup",
  "signcrypt.html": "Signcryption",
  "paillier.html": "Paillier",
  "survey.html": "Survey",
  "election.html": "Election",
  "benchmarks.html": "Benchmarks",
};

/** A page's file holds only its own content. This puts layout.html around it. */
const layout: Plugin = {
  name: "layout",
  transformIndexHtml: {
    order: "pre",
    handler(content, { filename }) {
      const page = basename(filename);
      const menu = Object.entries(PAGES).map(
        ([file, name]) =>
          `<a href="./${file}"${file === page ? ' aria-current="page"' : ""}>${name}</a>`,
      );
      return readFileSync(join(import.meta.dirname, "layout.html"), "utf8")
        .replace("%TITLE%", String(PAGES[page]))
        .replace("%MENU%", menu.join(""))
        .replace("%CONTENT%", () => content);
    },
  },
};

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [layout],
  worker: { format: "es" },
  build: {
    // The benchmark's peers are large, and load only when a case needs them.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: Object.keys(PAGES).map((file) => join(import.meta.dirname, file)) },
  },
});
