/** Runs TypeDoc on every module that package.json exports. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Application, Comment, Converter, ReflectionKind, TypeScript } from "typedoc";
import { load, MarkdownPageEvent } from "typedoc-plugin-markdown";
import { entries } from "../entries.js";
import { root } from "../shell.js";
import { CompactTheme } from "./theme.js";

/** @type {import("typedoc").TypeDocOptions & import("typedoc-plugin-markdown").PluginOptions} */
const options = {
  name: "API reference",
  entryPoints: Object.values(entries()),
  tsconfig: join(root, "web/lib/tsconfig.json"),
  // tsc checks the types, and this needs no build.
  skipErrorChecking: true,
  logLevel: "Warn",
  requiredToBeDocumented: ["Module", "Class", "Function", "Method", "Variable"],
  validation: { notExported: true, notDocumented: true, invalidLink: true },
  intentionallyNotExported: ["Rules"],
  excludeProtected: true,
  excludeExternals: true,
  disableSources: true,
  sort: ["source-order"],
  sortEntryPoints: false,
  groupOrder: ["Functions", "Variables", "Classes", "Properties", "Accessors", "Methods", "*"],
  plugin: [load],
  theme: "compact",
  router: "module",
  readme: "none",
  flattenOutputFiles: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  indexFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  parametersFormat: "none",
  tableColumnSettings: {
    hideDefaults: true,
    hideInherited: true,
    hideOverrides: true,
    hideModifiers: true,
  },
  pageTitleTemplates: {
    module: ({ rawName }) => `trapdoor-wasm${rawName === "index" ? "" : `/${rawName}`}`,
  },
};

/**
 * Fails if a public call has no comment, or names a type that is not exported.
 * @param {string} out
 */
export async function generate(out) {
  const app = await Application.bootstrapWithPlugins({ ...options, out }, []);
  app.renderer.defineTheme("compact", CompactTheme);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, tidy);
  app.renderer.on(MarkdownPageEvent.END, (page) => {
    // Nothing links to a row of a table.
    page.contents = page.contents?.replace(/<a id="property-.*?<\/a> | +$/gm, "");
  });
  const project = await app.convert();
  if (project) app.validate(project);
  if (project) await app.generateOutputs(project);
  if (app.logger.hasErrors() || app.logger.hasWarnings()) throw new Error("TypeDoc found faults.");
}

/** @param {import("typedoc").Context} context */
function tidy(context) {
  const { project } = context;
  // TypeDoc takes a class that is exported as a type for an interface.
  for (const item of project.getReflectionsByKind(ReflectionKind.Interface)) {
    const flags = context.getSymbolFromReflection(item)?.flags ?? 0;
    if (flags & TypeScript.SymbolFlags.Class) item.kind = ReflectionKind.Class;
  }
  // Users construct nothing, and each family's namespace repeats its own page.
  const { Constructor, Namespace, Reference } = ReflectionKind;
  for (const item of project.getReflectionsByKind(Constructor | Namespace | Reference))
    project.removeReflection(item);
  for (const module of project.children ?? []) {
    const source = readFileSync(String(entries()[module.name]), "utf8");
    const text = source.match(/^\/\*\*(.*?)\*\/\n\n/s)?.[1]?.replaceAll("\n *", "");
    if (text) module.comment = new Comment([{ kind: "text", text: text.trim() }]);
  }
  // An overloaded call has one comment, on its first signature.
  for (const item of project.getReflectionsByKind(ReflectionKind.Method)) {
    const [first, ...rest] = (item.isDeclaration() && item.signatures) || [];
    for (const signature of rest) signature.comment ??= first?.comment?.clone();
  }
}
