// Handles what is particular to a Svelte component's own script: its props, and its reactive declarations.
//
// See "$props", "export let" and "Reactive $: statements" in Svelte's docs.
import { Flag, UNKNOWN, make, type Expression } from '../../../syntax/expressions';
import { keysExpression } from '../../../syntax/keys';
import type { SyntaxNode } from '../../../syntax/tree';
import { basicDraft } from '../../declarations';
import { HANDLERS } from '../extract';
import type { FileComponent, PropDeclaration } from '../markup/component';
import { propsLiteralHandler } from '../markup/props-type';
import { destructure } from '../patterns';
import { unwrapped, type JsHandlers, type JsWalk } from '../state';
import { isGivenBySvelte } from './given-props';

export function scriptHandlersOf(component: FileComponent): JsHandlers {
  return {
    object_type: propsLiteralHandler(component, ({ parent }) => isPropsCall(parent?.field('value'))),
    call_expression: (node, walk, expected) =>
      isPropsCall(node) ? declareProps(node, component, expected) : HANDLERS.call_expression!(node, walk, expected),
    labeled_statement: visitLabelled,
  };
}

/** Walks the script. What it exports is no export of the file, but a prop or a member of the instance. */
export function visitInstanceScript(walk: JsWalk, statements: readonly SyntaxNode[], component: FileComponent): void {
  const exported = make('shape');
  walk.facts.declare('$$props', make('shape', make('open', exported), make('open', UNKNOWN)));
  walk.withState({ exports: walk.facts.newScope('members', exported) }, () => {
    component.visitSetup(
      walk,
      statements,
      (value, name) => isPropsCall(value) && !isGivenBySvelte(name, component.path),
    );
  });
  component.instance.of.push(make('open', exported));
  component.props.of.push(exported);
  const props = statements.flatMap((each) =>
    each.field('declaration')?.has('let') ? each.field('declaration')!.children : [],
  );
  if (props.length === 0) return;
  const keys = new Map(props.map((each) => [each.field('name')?.text ?? '', each.field('value') === undefined]));
  component.checkedProps.of.push(make('shape', keysExpression('type', keys)));
  component.describeProps(`{ ${[...keys.keys()].join(', ')} }`);
}

function isPropsCall(node: SyntaxNode | undefined): boolean {
  return node?.type === 'call_expression' && node.field('function')?.text === '$props';
}

/** The props are those of the declared type. Without one they are the keys that the pattern takes. */
function declareProps(call: SyntaxNode, component: FileComponent, declared: Expression): Expression {
  component.notePropsCall(call);
  const [pattern, type] = [call.parent?.field('name'), call.parent?.field('type')?.children[0]];
  if (type) {
    component.addTypedProps(declared, type.text);
    return declared;
  }
  if (pattern?.type !== 'object_pattern') {
    component.props.of.push(UNKNOWN);
    return UNKNOWN;
  }
  const props = pattern.children.flatMap((node): PropDeclaration | [] => {
    const key = node.field('key') ?? node.field('left') ?? node;
    const isOwn = node.type !== 'rest_pattern' && !isGivenBySvelte(key.text, component.path);
    return !isOwn ? [] : { key, node, value: UNKNOWN, isRequired: !node.text.includes('=') };
  });
  return make('merged', component.declareProps(props, 'pattern'), UNKNOWN);
}

/** `$: total = a + b` declares `total`, unless the script has declared it. */
function visitLabelled(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const body = node.field('body');
  const isReactive = node.field('label')?.text === '$' && facts.scope === facts.top;
  const assignment = isReactive && body?.type === 'expression_statement' && body.children[0];
  const target =
    assignment && unwrapped(assignment).type === 'assignment_expression' && unwrapped(assignment).field('left');
  if (!target || !isUndeclared(target, walk)) return void walk.visit(body);
  const declare = (name: SyntaxNode): number =>
    facts.symbol({ ...basicDraft(facts, 'variable', name, node), exported: false });
  const symbol = target.type === 'identifier' ? declare(target) : -1;
  const value = facts.inSymbol(symbol, () => walk.visit(unwrapped(assignment).field('right')));
  destructure(walk, target, value, (name, part, isMember) => {
    facts.declare(name.text, part, { symbol, flags: isMember ? Flag.Alias : 0 });
  });
}

function isUndeclared(target: SyntaxNode, { facts }: JsWalk): boolean {
  if (target.type !== 'identifier') return target.type.endsWith('_pattern');
  return !target.text.startsWith('$') && !facts.top.declarations.has(target.text);
}
