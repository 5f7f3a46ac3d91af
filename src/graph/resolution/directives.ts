// Finds the directives that apply to an element of a template, and what they offer to its attributes.
//
// Each directive is listed under the keys of its selectors, so an element reads only the lists for its own tag and
// attributes. Of those that match, only the ones in the template's scope apply. That scope is what the component imports,
// or else what the module that declares it imports and declares, with all that the modules among those export. If a part
// of the scope cannot be followed, any directive that matches may be in it.
import { keysOfElement, matchesSelector, parseSelectors, type SelectableElement } from '../../languages/selectors';
import { ANY_CLASS, Flag, Protocol, ReverseIndex } from '../../syntax/expressions';
import type { Node } from './code';
import { elementOf } from './containers';
import type { Context } from './context';
import { anyOf, FOUND_UNKNOWN, foundOutside, isDefinite, type LookUpResult } from './look-up-result';
import { listedNodes, ownBindings } from './modules';
import { NO_ENV, UNKNOWN, type Value } from './values';

/** Lists may be nested, but hardly deeper than this. */
const MAX_NESTING = 6;

/** Evaluates a `directives` look-up. An element without any is taken to be the browser's or a library's. */
export function findDirectives(context: Context, node: Node): LookUpResult {
  const owners = classesIn(context, context.evaluate(node.operand)).members;
  if (owners.length === 0) return foundOutside();
  const element = JSON.parse(node.name) as SelectableElement;
  const matching = keysOfElement(element)
    .flatMap((key) => listedNodes(context, ReverseIndex.directives, key, node.file.semantics))
    .filter(({ name }) => parseSelectors(name).some((selector) => matchesSelector(element, selector)));
  if (matching.length === 0) return foundOutside();
  const found = anyOf(owners.map((owner) => visibleAmong(context, matching, owner.node)));
  return found.members.length > 0 ? found : foundOutside();
}

/** Evaluates a `directiveMember` look-up. What no directive of the workspace offers is outside. */
export function findDirectiveMember(context: Context, node: Node): LookUpResult {
  const { members, isUncertain } = context.find(node.operand);
  const query = { name: node.name, space: Flag.Value, from: node.file.semantics };
  const offered = members.map((each) => context.member(context.evaluate(each.node), query)).filter(isDefinite);
  const found = anyOf(offered);
  return offered.length > 0 ? { ...found, isUncertain: isUncertain === true && offered.length > 1 } : foundOutside();
}

/** Each of `listed` has a selector as its name, and a class as its operand. */
function visibleAmong(context: Context, listed: readonly Node[], owner: Node): LookUpResult {
  const scope = context.lookUps(owner).get('template scope', () => scopeOf(context, owner));
  const sure = listed.filter(({ operand }) => scope.members.some(({ node }) => node === operand));
  const isTaken = (among: readonly Node[], { name }: Node): boolean => among.some((each) => each.name === name);
  const possible = scope.otherValues.length > 0 ? listed.filter((each) => !isTaken(sure, each)) : [];
  // A test declares its stand-ins beside the component that uses them, and does not export them.
  const near = possible.filter(({ file }) => file === owner.file);
  const far = possible.filter((each) => each.operand.symbol?.exported && !isTaken(near, each));
  const classes = new Set([...sure, ...near, ...far].map(({ operand }) => operand));
  return {
    members: [...classes].map((node) => ({ node, env: NO_ENV })),
    otherValues: [],
    isUncertain: far.some((one) => far.some((other) => other.name === one.name && other.operand !== one.operand)),
  };
}

/** The classes that a component's template can use. An unknown value among them says that there may be more. */
function scopeOf(context: Context, component: Node): LookUpResult {
  const isStandalone = ownBindings(context, component, Protocol.imports, Flag.Value).length > 0;
  const holders = isStandalone ? [component] : modulesDeclaring(context, component);
  if (holders.length === 0) return FOUND_UNKNOWN;
  const lists = holders.flatMap((each) =>
    [Protocol.imports, Protocol.declarations].map((name) => listOf(context, each, name)),
  );
  const classes = new Set([component]);
  // The loop also visits the lists that it adds.
  for (const { members } of lists) {
    for (const { node } of members) {
      if (!classes.has(node)) lists.push(listOf(context, node, Protocol.exports));
      classes.add(node);
    }
  }
  return resultOf(
    [...classes],
    lists.every(({ otherValues }) => otherValues.length === 0),
  );
}

/** A module is listed under each name in its declarations. All are searched only if that name is a list's or an alias. */
function modulesDeclaring(context: Context, component: Node): Node[] {
  const under = (key: string): Node[] =>
    listedNodes(context, ReverseIndex.modules, key, component.file.semantics).filter((module) =>
      listOf(context, module, Protocol.declarations).members.some(({ node }) => node === component),
    );
  const named = under(component.name);
  return named.length > 0 ? named : under(ANY_CLASS);
}

function listOf(context: Context, shape: Node, name: string): LookUpResult {
  return context.lookUps(shape).get(`list ${name}`, () => {
    const parts = ownBindings(context, shape, name, Flag.Value).map((each) => context.evaluate(each));
    return classesIn(context, { kind: 'tuple', parts });
  });
}

/** The workspace's classes in a value that may be a list of lists. */
function classesIn(context: Context, value: Value): LookUpResult {
  const itemsOf = (each: Value, depth: number): Value[] => {
    if (depth > MAX_NESTING) return [UNKNOWN];
    const isArray = each.kind === 'instance' && each.shape.file.isPrelude;
    const parts = isArray
      ? [elementOf(context, each, each.shape.file.semantics)]
      : 'parts' in each
        ? each.parts
        : undefined;
    return parts?.flatMap((part) => itemsOf(part, depth + 1)) ?? [each];
  };
  const items = itemsOf(value, 0).filter(({ kind }) => kind !== 'outside');
  const shapes = items.flatMap((each) =>
    each.kind === 'class' && each.instance.kind === 'instance' ? each.instance.shape : [],
  );
  return resultOf(shapes, shapes.length === items.length);
}

function resultOf(shapes: readonly Node[], isComplete: boolean): LookUpResult {
  return { members: shapes.map((node) => ({ node, env: NO_ENV })), otherValues: isComplete ? [] : [UNKNOWN] };
}
