/** Builds elements. Strings become text nodes, so nothing that a visitor supplies is read as HTML. */

export type Child = Node | string | false | undefined | Child[];

type Properties<E> = Partial<Omit<E, "style" | "innerHTML" | "outerHTML">> & {
  style?: Partial<CSSStyleDeclaration>;
};

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  { style, ...properties }: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  Object.assign(element.style, style);
  fill(element, children);
  return element;
}

/** Replaces an element's content. */
export function fill(element: Element, ...children: Child[]): void {
  const flatten = (child: Child): (Node | string)[] =>
    Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : [];
  element.replaceChildren(...flatten(children));
}

/** Fills the page's `#demo` element. */
export function mount(...children: Child[]): void {
  fill(document.getElementById("demo") as HTMLElement, children);
}

let ids = 0;

export function uniqueId(): string {
  return `id-${++ids}`;
}
