// Recognises the object in which code gives props to a component file, as a test does when it mounts one:
// `mount(Card, { props: { title } })`, `new Card({ props: { title } })` or `h(Card, { title })`.
import { at, type Expression } from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import type { JsWalk } from '../state';

const PROPS_OPTION = /^(props|propsData)$/;
const COMPONENT_FILE = /\.(vue|svelte|astro)$/;
/** How many nodes up from the object the call may be. A project's own helper may wrap the options. */
const MAX_DISTANCE = 8;

/** The props that the keys of an object literal set. Undefined if it is given to no component. */
export function propsSetBy(walk: JsWalk, object: SyntaxNode): Expression | undefined {
  const { parent } = object;
  const isOption = parent?.type === 'pair' && PROPS_OPTION.test(parent.field('key')?.text ?? '');
  if (!isOption && parent?.type !== 'arguments') return undefined;
  let around: SyntaxNode | undefined = parent;
  for (let distance = isOption ? MAX_DISTANCE : 1; around && distance > 0; around = around.parent, distance--) {
    const candidates = around.type === 'arguments' ? [around.children[0], around.parent?.field('constructor')] : [];
    const component = candidates.find((each) => each?.type === 'identifier' && isComponentImport(walk, each.text));
    if (component) return at('given', 0, walk.facts.name(component));
  }
  return undefined;
}

function isComponentImport({ facts }: JsWalk, name: string): boolean {
  const module = facts.top.declarations.get(name)?.[0]?.binding.of[0]?.of[0];
  return module?.op === 'module' && COMPONENT_FILE.test(module.name);
}
