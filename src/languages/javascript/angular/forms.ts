// Records that `form.patchValue(user)` reads the members of `user` that are named like the form's controls. Which form it
// is cannot be told, so the controls of all groups in the file count.
import { member, type Expression } from '../../../syntax/expressions';
import { rootOf, type SyntaxNode, type SyntaxTree } from '../../../syntax/tree';
import type { JsWalk } from '../state';
import { importsPackage } from './imported-names';
import { entriesOf } from './metadata';

const SETTERS = new Set(['patchValue', 'setValue', 'reset']);
const MAKES_GROUP = /^((Untyped)?FormGroup|group)$/;
/** Each call gets a site for each control, so their number has to be bounded. */
const MAX_CONTROLS = 100;

const controlsByTree = new WeakMap<SyntaxTree, string[]>();

/** `call` has its arguments already. No word spells such a member, so its site is at the method's name. */
export function noteFormValue({ facts }: JsWalk, node: SyntaxNode, callee: Expression, call: Expression): void {
  if (callee.op !== 'member' || !SETTERS.has(callee.name) || !importsPackage(node, '@angular/forms')) return;
  const [given, start] = [call.of[1], node.field('function')?.field('property')?.start];
  if (!given || start === undefined) return;
  // The keys that an object spells are the controls' own, so only what is spread into it counts.
  const values = given.op === 'shape' ? given.of.flatMap(({ op, of }) => (op === 'open' ? of : [])) : [given];
  for (const value of values)
    for (const name of controlsIn(node.tree))
      facts.site('attribute', { text: `${name}FormControl`, start }, member(value, name));
}

function controlsIn(tree: SyntaxTree): string[] {
  const known = controlsByTree.get(tree);
  if (known) return known;
  const names = rootOf(tree)
    .descendants()
    .flatMap((node) => {
      const maker = node.field('constructor') ?? node.field('function')?.field('property');
      const isGroup = maker?.type.endsWith('identifier') && MAKES_GROUP.test(maker.text);
      return isGroup ? [...entriesOf(node.field('arguments')?.children[0]).keys()] : [];
    });
  const controls = [...new Set(names)].slice(0, MAX_CONTROLS);
  controlsByTree.set(tree, controls);
  return controls;
}
