// A box as real buttons, which the keyboard and a screen reader can reach, as they cannot reach a canvas.
import type { Box } from '../../../graph/pictures/picture';
import type { Choice } from '../messages';
import { button, element } from './elements';

/** `isMirrored` if arrows point leftwards. */
export function card(box: Box, isMirrored: boolean, choose: (choice: Choice) => void): HTMLElement {
  const { id, kind, label, caption, tooltip, site, fold } = box;
  const control = (
    type: 'open' | 'toggle' | 'centre',
    title: string,
    ...children: (Node | string)[]
  ): HTMLButtonElement => button(`${type} ${id}`, type, title, () => choose({ type, id }), ...children);

  const open = control('open', tooltip, element('span', 'label', label), element('span', 'caption', caption));
  open.disabled = !site && kind !== 'module' && kind !== 'more';
  const made = element('div', 'card', open);
  made.dataset.kind = kind;
  made.classList.toggle('subject', box.isSubject === true);
  made.classList.toggle('aside', box.isAside === true);
  if (fold) {
    const title = `${fold.isOpen ? 'Collapse' : 'Expand'} ${label}`;
    const toggle = Object.assign(control('toggle', title, fold.isOpen ? '−' : `+${fold.count}`), { ariaLabel: title });
    toggle.ariaExpanded = String(fold.isOpen);
    if ((fold.direction === 'incoming') === isMirrored) made.append(toggle);
    else made.prepend(toggle);
  }
  if (site && !box.isSubject) made.append(control('centre', `Center on ${label}`));
  return made;
}
