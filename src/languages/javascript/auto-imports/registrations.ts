// Records what code registers with a Vue application, and where it asks for that by a string.
//
// Which object a method is called on is not known here, so each registration is listed with that object, and resolution
// drops those that are not Vue's. See "Application API" in Vue's reference, and "plugins" and `definePageMeta` in Nuxt's.
import { kebabCaseOf, pascalCaseOf } from '../../../base/name-case';
import { Flag, ReverseIndex, UNKNOWN, make, member, named, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { SyntaxNode } from '../../../syntax/tree';
import { registrySpecifier } from '../../auto-imports';
import { pathValue } from '../references';
import { isFunction, keyText, unwrapped, type JsWalk } from '../state';
import { globalProperties, registeredComponent, registeredDirective } from '../vue/registered';
import { ANY_NAME, ANY_PROVIDED, entryOf, type PagePart, type Registry } from './specifiers';

interface VisitedCall {
  walk: JsWalk;
  /** The object that the method is called on. */
  receiver: Expression;
  given: readonly SyntaxNode[];
  values: readonly Expression[];
}

/** Returns a value that the call's result also has the members of. */
type CallReader = (call: VisitedCall) => Expression | void;

interface Registration {
  registry: Registry;
  /** The name by which it is looked up. */
  name: string;
  /** The name of the symbol that it gets if it is written in place. */
  word: Word;
  receiver: Expression;
  node: SyntaxNode;
  value: Expression;
}

const METHODS = new Map<string, CallReader>([
  ['component', (call) => registerAsset('component', call)],
  ['directive', (call) => registerAsset('directive', call)],
  ['provide', provideToNuxt],
]);

const FUNCTIONS = new Map<string, CallReader>([
  ['defineNuxtPlugin', listProvided],
  ['useNuxtApp', globalProperties],
  ['resolveComponent', (call) => resolveAsset('component', call)],
  ['resolveDirective', (call) => resolveAsset('directive', call)],
  ['definePageMeta', readPageMeta],
  ['setPageLayout', ({ walk, given }) => importPagePart(walk, 'layouts', given[0])],
]);

/** How many nodes above a registration the loop that makes it is looked for. */
const MAX_LOOP_DISTANCE = 10;
/** How many variables before that loop its array is looked for, and how many items of it are read. */
const MAX_DECLARATION_DISTANCE = 100;
const MAX_LISTED = 500;

/** Reads a call whose arguments have been visited. Returns a value whose members its result has too, if there is one. */
export function noteRegistration(
  walk: JsWalk,
  node: SyntaxNode,
  callee: Expression,
  call: Expression,
): Expression | undefined {
  const read = (callee.op === 'member' ? METHODS : FUNCTIONS).get(callee.name);
  if (!read) return undefined;
  const given = node.field('arguments')?.children.map(unwrapped) ?? [];
  const values = call.of.slice(1).map((each) => (each.op === 'late' ? each.of[0]! : each));
  return read({ walk, receiver: callee.of[0] ?? UNKNOWN, given, values }) ?? undefined;
}

/** Reads `app.config.globalProperties.$name = value`, and Vue 2's `Vue.prototype.$name = value`. */
export function noteGlobalProperty(walk: JsWalk, left: SyntaxNode, right: SyntaxNode, value: Expression): void {
  const [holder, word] = [left.field('object'), left.field('property')];
  if (!holder || !word) return;
  const holderName = (holder.field('property') ?? holder).text;
  const isOnVue = holderName === 'prototype' && holder.field('object')?.text === 'Vue';
  if (!isOnVue && holderName !== 'globalProperties') return;
  const receiver = isOnVue ? pathValue(walk, holder.field('object')) : UNKNOWN;
  register(walk, { registry: 'property', name: word.text, word, receiver, node: unwrapped(right), value });
}

/** `<NuxtLayout name="wide">` loads a layout as a page's `layout` does. */
export function importLayout({ facts }: JsWalk, name: Word): void {
  facts.importSite(name, named('module', registrySpecifier('layouts', name.text)), Flag.Lazy);
}

/** Lists an object, whose members are then found under the entry. */
export function listObject({ facts }: JsWalk, entry: string, object: Expression, receiver = UNKNOWN): void {
  facts.addToReverseIndex(ReverseIndex.registrations, entry, make('tuple', receiver, object));
}

/** Vue calls components and directives assets. Without a second argument, the call only reads one. */
function registerAsset(registry: 'component' | 'directive', { walk, receiver, given, values }: VisitedCall): void {
  const [key, node, value] = [given[0], given[1], values[1]];
  if (!key || !node || !value) return;
  const add = (written: Word, asset: SyntaxNode, assetValue: Expression): void => {
    const word = registry === 'directive' ? { start: written.start, text: `v-${kebabCaseOf(written.text)}` } : written;
    register(walk, {
      registry,
      name: assetNameOf(registry, written.text),
      word,
      receiver,
      node: asset,
      value: assetValue,
    });
  };
  const literal = literalOf(key);
  if (literal) return add(literal, node, value);
  const subject = subjectOfLoopAround(key);
  // In `component(Card.name, Card)`, the component is taken to be named like its variable.
  if (key.text === `${node.text}.name`) {
    const assets = subject ? itemsOfArray(walk, subject) : [node];
    for (const each of assets.filter(({ type }) => type === 'identifier')) add(each, each, walk.facts.name(each));
  } else if (subject) {
    const isListing = /^Object\.(entries|keys)$/.test(subject.field('function')?.text ?? '');
    const object = isListing
      ? subject.field('arguments')?.children[0]
      : subject.parent?.has('in')
        ? subject
        : undefined;
    if (object) listObject(walk, entryOf('registration', registry, ANY_NAME), pathValue(walk, object), receiver);
  }
}

function assetNameOf(registry: 'component' | 'directive', written: string): string {
  return (registry === 'directive' ? 'v' : '') + pascalCaseOf(written);
}

function register(walk: JsWalk, registration: Registration): void {
  const { registry, name, receiver, node, value } = registration;
  const shape = make('shape');
  const scope = walk.facts.newScope('members', shape);
  const isNamed = node.type === 'identifier' || node.type === 'member_expression';
  const target = isNamed ? value : lazyComponentIn(node);
  if (target) walk.facts.declare(name, target, { flags: Flag.Alias }, scope);
  else walk.facts.declare(name, value, { symbol: symbolInPlace(walk, registration) }, scope);
  listObject(walk, entryOf('registration', registry, name), shape, receiver);
}

/** A value that is written in place needs a symbol, so that a change of its code reaches the templates that use it. */
function symbolInPlace({ facts }: JsWalk, { word, node }: Registration): number {
  const [symbols, outer] = [facts.symbols.facts, facts.position.symbol];
  const firstInner = symbols.findLastIndex(({ nameStart }) => nameStart < word.start) + 1;
  if (symbols[firstInner]?.nameStart === word.start) return firstInner;
  const inner = symbols.slice(firstInner);
  const span = { start: word.start, end: node.end };
  const symbol = facts.symbol({
    kind: 'field',
    name: word.text,
    nameStart: word.start,
    span,
    head: span,
    exported: true,
  });
  for (const site of facts.sites.slice(facts.sites.findLastIndex(({ offset }) => offset < node.start) + 1))
    if (site.source === outer && site.kind !== 'import') site.source = symbol;
  for (const [index, { name, nameStart, parent }] of inner.entries()) {
    if (parent !== outer) continue;
    const hook = facts.declare(name, UNKNOWN, { symbol: firstInner + index }, facts.newScope('members'));
    facts.site('use', { text: '', start: nameStart }, hook, symbol);
  }
  return symbol;
}

/** The default export that `() => import('./Card.vue')` loads, with or without `defineAsyncComponent` around it. */
function lazyComponentIn(node: SyntaxNode): Expression | undefined {
  const argument = node.field('function')?.text === 'defineAsyncComponent' && node.field('arguments')?.children[0];
  const loader = argument ? (optionIn(argument, 'loader') ?? argument) : node;
  const body = isFunction(loader) ? loader.field('body') : undefined;
  const specifier = body?.field('function')?.type === 'import' && literalOf(body.field('arguments')?.children[0]);
  return specifier ? member(named('module', specifier.text), 'default') : undefined;
}

/** The `all` of an enclosing `for (… of all)`, `for (… in all)` or `all.forEach(…)`. */
function subjectOfLoopAround(key: SyntaxNode): SyntaxNode | undefined {
  let node = key.parent;
  for (let distance = 0; node && distance < MAX_LOOP_DISTANCE; distance++, node = node.parent) {
    if (node.type === 'for_in_statement') return node.field('right');
    const callee = node.field('function');
    if (/^(forEach|map)$/.test(callee?.field('property')?.text ?? '')) return callee?.field('object');
  }
  return undefined;
}

/** The items of an array literal, or of the one that a variable of the file is declared with. */
function itemsOfArray({ facts }: JsWalk, subject: SyntaxNode): SyntaxNode[] {
  const recent = facts.initialValues.initializers.slice(-MAX_DECLARATION_DISTANCE);
  const array = recent.findLast(({ binding }) => binding.name === subject.text)?.node ?? subject;
  return array.type === 'array' ? array.children.slice(0, MAX_LISTED) : [];
}

/** Vue's own `app.provide` takes a key for `inject`, and makes no property. */
function provideToNuxt({ walk, receiver, given: [key, node], values: [, value] }: VisitedCall): void {
  const written = /^nuxt(App)?$/.test(receiver.name) ? literalOf(key) : undefined;
  if (!written || !node || !value) return;
  const word = { ...written, text: `$${written.text}` };
  register(walk, { registry: 'property', name: word.text, word, receiver: UNKNOWN, node, value });
}

/** A plugin is a function, or an object with one called `setup`. Its result may have a `provide`. */
function listProvided({ walk, given: [node], values: [plugin] }: VisitedCall): void {
  if (!node || !plugin) return;
  const result = make('await', make('call', node.type === 'object' ? member(plugin, 'setup') : plugin));
  listObject(walk, entryOf('registration', 'property', ANY_PROVIDED), member(result, 'provide'));
}

function resolveAsset(registry: 'component' | 'directive', { walk, given }: VisitedCall): void {
  const written = literalOf(given[0]);
  if (!written) return;
  const name = assetNameOf(registry, written.text);
  const lookUp = registry === 'component' ? registeredComponent(name) : registeredDirective(name);
  walk.facts.site('use', { text: name, start: written.start }, lookUp);
}

function readPageMeta({ walk, given: [meta] }: VisitedCall): void {
  const [layout, middleware] = [optionIn(meta, 'layout'), optionIn(meta, 'middleware')];
  importPagePart(walk, 'layouts', optionIn(layout, 'name') ?? layout);
  for (const each of middleware?.type === 'array' ? middleware.children : [middleware])
    importPagePart(walk, 'middleware', each);
}

function importPagePart({ facts }: JsWalk, part: PagePart, node: SyntaxNode | undefined): void {
  const name = literalOf(node);
  if (name) facts.importSite(name, named('module', registrySpecifier(part, name.text)), Flag.Lazy);
}

function optionIn(object: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const pairs = object?.type === 'object' ? object.childrenOf('pair') : [];
  const value = pairs.find((pair) => keyText(pair.field('key') ?? pair) === name)?.field('value');
  return value && unwrapped(value);
}

/** The contents of a string that has no computed part. */
function literalOf(node: SyntaxNode | undefined): Word | undefined {
  const isLiteral = node?.type === 'string' || (node?.type === 'template_string' && !node.has('template_substitution'));
  return isLiteral && node.text.length > 2 ? { text: node.text.slice(1, -1), start: node.start + 1 } : undefined;
}
