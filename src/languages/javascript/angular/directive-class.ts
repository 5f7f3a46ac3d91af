// Records what Angular's decorators make of a class: how templates select it, what it offers to them, what its own
// template can use, and the code in its inline templates.
import { posix } from 'node:path';
import {
  ANY_CLASS,
  Expression,
  Flag,
  make,
  member,
  named,
  Protocol,
  ReverseIndex,
  UNKNOWN,
} from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import { keyOfSelector, parseSelectors } from '../../selectors';
import { pathValue } from '../references';
import { unwrapped, type JsWalk } from '../state';
import { nameInAngular } from './imported-names';
import { BindingDeclarer } from './inputs';
import { inlineTemplatesOf, metadataOf, wordOf, type Metadata } from './metadata';
import { Offer, selectorOfPipe } from './offers';
import { walkTemplate } from './template-walker';

type DeclareStatic = (name: string, value: Expression, flags?: number) => void;

/** Does nothing for a class without one of Angular's decorators. */
export function declareAngularClass(walk: JsWalk, declaration: SyntaxNode, shape: Expression): void {
  const metadata = metadataOf(declaration);
  if (!metadata) return;
  const { facts } = walk;
  const scope = facts.newScope('members', shape);
  const declare: DeclareStatic = (name, value, flags = 0) =>
    void facts.declare(name, value, { flags: flags | Flag.OnClass }, scope);
  declareTemplateScope(walk, metadata, shape, declare);
  if (metadata.kind === 'NgModule') return;
  declareSelectors(walk, metadata, shape, declare);
  new BindingDeclarer(walk, shape, declare).declareAll(declaration, metadata);
  const url = wordOf(metadata.options.get('templateUrl'))?.text;
  if (url)
    facts.addToReverseIndex(ReverseIndex.templateOwners, posix.join(posix.dirname(walk.state.path ?? ''), url), shape);
  for (const { nodes, host } of inlineTemplatesOf(metadata)) {
    const regions = new Map(host.childrenOf('template_substitution').map((each) => [each.start, each.children]));
    walkTemplate(walk, nodes, (region) => regions.get(region?.start ?? -1) ?? [], shape);
  }
}

function declareSelectors(walk: JsWalk, { kind, options }: Metadata, shape: Expression, declare: DeclareStatic): void {
  const written = wordOf(options.get(kind === 'Pipe' ? 'name' : 'selector'))?.text.trim();
  const selectors = written && (kind === 'Pipe' ? selectorOfPipe(written) : written);
  for (const key of new Set(selectors ? parseSelectors(selectors).map(keyOfSelector) : [])) {
    walk.facts.addToReverseIndex(ReverseIndex.directives, key, named('named', selectors!, shape));
    if (kind !== 'Component') declare(Offer.directive(key), shape, Flag.Alias);
  }
  if (kind === 'Component') declare(Offer.component, shape, Flag.Alias);
  if (kind === 'Pipe') declare(Offer.transform, member(make('instance', shape), 'transform'), Flag.Alias);
  for (const name of wordOf(options.get('exportAs'))?.text.split(',') ?? [])
    declare(Offer.exported(name.trim()), make('instance', shape));
}

/** A component with neither `imports` nor `standalone: true` takes the scope of the module that declares it, if any does. */
function declareTemplateScope(walk: JsWalk, metadata: Metadata, shape: Expression, declare: DeclareStatic): void {
  const { kind, options, isComplete } = metadata;
  const listOf = (option: string): Expression[] => [
    ...itemsOf(walk, options.get(option)),
    ...(isComplete ? [] : [UNKNOWN]),
  ];
  const isStandalone = kind === 'Component' && (options.has('imports') || options.get('standalone')?.type === 'true');
  if (isStandalone || kind === 'NgModule') declare(Protocol.imports, new Expression('tuple', listOf('imports')));
  if (kind !== 'NgModule') return;
  const declarations = listOf('declarations');
  declare(Protocol.declarations, new Expression('tuple', declarations));
  declare(Protocol.exports, new Expression('tuple', listOf('exports')));
  for (const name of new Set([ANY_CLASS, ...declarations.map((each) => each.name)]))
    walk.facts.addToReverseIndex(ReverseIndex.modules, name, shape);
}

/** The look-ups of the classes and lists that a list names. `Shared.forRoot()` stands for `Shared`. */
function itemsOf(walk: JsWalk, written: SyntaxNode | undefined): Expression[] {
  const node = written && unwrapped(written);
  if (!node) return [];
  if (walk.isTooDeep(node)) return [UNKNOWN];
  if (node.type === 'array' || node.type === 'spread_element')
    return node.children.flatMap((each) => itemsOf(walk, each));
  if (node.type === 'shorthand_property_identifier') return [walk.facts.name(node)];
  if (node.type !== 'call_expression') return [pathValue(walk, node)];
  const callee = node.field('function');
  const isForward = nameInAngular(callee) === 'forwardRef';
  return [pathValue(walk, isForward ? node.field('arguments')?.children[0]?.field('body') : callee?.field('object'))];
}
