// Makes the page's elements. Strings become text nodes, so a name from the code can never be markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** `name` tells it from the page's other controls, so that it gets the focus back when the page is drawn anew. */
export function button(
  name: string,
  className: string,
  title: string,
  onClick: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = Object.assign(element('button', className, ...children), { name, title });
  made.addEventListener('click', onClick);
  return made;
}

export function keepingFocus(redraw: () => void): void {
  const name = document.hasFocus() && document.activeElement?.getAttribute('name');
  redraw();
  if (name) document.getElementsByName(name)[0]?.focus({ preventScroll: true });
}
