/** The Markdown theme, with each call as one block, and without the internal base classes. */

import { makeRecursiveVisitor } from "typedoc";
import { MarkdownTheme } from "typedoc-plugin-markdown";

/** @typedef {import("typedoc").SignatureReflection} Signature */

export class CompactTheme extends MarkdownTheme {
  /** @override @type {MarkdownTheme["getRenderContext"]} */
  getRenderContext(page) {
    const context = super.getRenderContext(page);
    const { partials } = context;
    const { memberWithGroups } = partials;
    partials.inheritance = () => "";
    partials.memberWithGroups = (model, options) => {
      delete model.typeHierarchy;
      delete model.implementedTypes;
      return memberWithGroups(model, options);
    };
    partials.signatures = ({ signatures = [] }) => describe(context, signatures);
    partials.accessor = ({ getSignature }) => describe(context, getSignature ? [getSignature] : []);
    return context;
  }
}

/**
 * The overloads, their comment, and links to the types that they name.
 * @param {import("typedoc-plugin-markdown").MarkdownThemeContext} context
 * @param {Signature[]} signatures
 */
function describe(context, signatures) {
  const blocks = signatures.map((signature) =>
    signature.parent.getSignature
      ? `\`\`\`ts\nreadonly ${signature.name}: ${signature.type};\n\`\`\``
      : context.partials.signatureTitle(signature),
  );
  const links = new Set();
  const visitor = makeRecursiveVisitor({
    reference({ name, reflection }) {
      if (reflection) links.add(`[\`${name}\`](${context.urlTo(reflection)})`);
    },
  });
  for (const signature of signatures)
    for (const { type } of [...(signature.parameters ?? []), signature]) type?.visit(visitor);
  const comment = signatures[0]?.comment;
  return [
    blocks.join("\n").replaceAll("```\n```ts\n", ""),
    comment && context.partials.comment(comment),
    links.size > 0 && `Types: ${[...links].join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
