// Names what a directive offers to templates. Each is a static member that no code can spell, so it is inherited like any
// other. `directive-class.ts` declares them, and templates look them up on the directives of an element.
import { named, type Expression } from '../../../syntax/expressions';
import type { SelectableElement } from '../../selectors';

export const Offer = {
  /** The class itself, if it is a component. */
  component: 'as component',
  /** The class itself, if it is a plain directive that has a selector with this key. */
  directive: (key: string) => `as directive ${key}`,
  /** An instance, for a reference such as `#menu="appMenu"`. */
  exported: (name: string) => `exported as ${name}`,
  /** The member that is bound under a name. */
  input: (name: string) => `input ${name}`,
  output: (name: string) => `output ${name}`,
  /** The input that `model()` has made, whose output has `Change` after its name. */
  model: (name: string) => `model ${name}`,
  /** The type of what an input takes. */
  inputType: (name: string) => `input type ${name}`,
  /** A pipe's method `transform`. */
  transform: 'pipe transform',
} as const;

/** Follows the name of an input in that of its output, where both can be bound at once as `[(name)]`. */
export const CHANGE_SUFFIX = 'Change';

/** The directives that apply to an element in a template of the class `owner`. */
export function directivesOf(owner: Expression, element: SelectableElement): Expression {
  return named('directives', JSON.stringify(element), owner);
}

export function offeredBy(directives: Expression, offer: string): Expression {
  return named('directiveMember', offer, directives);
}

/** A pipe is found like a directive, as if it selected a tag that no element has. Its name may have dots. */
export function selectorOfPipe(name: string): string {
  return `--${name.replace(/[^-\w]/g, (letter) => `-${letter.charCodeAt(0)}-`)}`;
}
