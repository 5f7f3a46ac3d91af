// Reads constants in the ways that the rules of many frameworks need.
import { apiPathPattern } from '../../languages/api-path-patterns';
import { UNKNOWN_CONSTANT, type Call, type Callback, type Constant, type DeclaredSymbol } from './constant';

/** The argument that is passed under one of these names, or else at this position. */
export function argumentOf(call: Call, position: number, ...names: string[]): Constant | undefined {
  const { items, entries } = call.arguments;
  return names.map((name) => entries.get(name)).find(Boolean) ?? items[position];
}

/** The entry of an object of options, such as the `method` of `{ method: 'POST' }`. */
export function optionOf(options: Constant | undefined, name: string): Constant | undefined {
  const values = alternativesOf(options).flatMap((each) => {
    if (each.kind !== 'record') return [];
    return each.entries.get(name) ?? each.spreads.flatMap((spread) => optionOf(spread, name) ?? []);
  });
  return values.length > 1 ? { kind: 'unknown', values } : values[0];
}

/** Whether an object of options surely has no such entry. That is so if it is missing itself. */
export function lacksOption(options: Constant | undefined, name: string): boolean {
  return alternativesOf(options).every((each) => {
    if (each.kind !== 'record') return each.kind === 'scalar';
    return !each.entries.has(name) && each.spreads.every((spread) => lacksOption(spread, name));
  });
}

/** All that a value may be. Variables, choices and the results of the workspace's functions are followed. */
export function alternativesOf(value: Constant | undefined): Constant[] {
  // Values that are built from each other share their parts, so there can be exponentially many ways to one.
  const seen = new Set<Constant>();
  const visit = (each: Constant): Constant[] => {
    if (!('values' in each) || each.values.length === 0) return [each];
    if (seen.has(each)) return [];
    seen.add(each);
    return each.values.flatMap(visit);
  };
  return value ? visit(value) : [];
}

/** The items that a list may have. Any other value is its own only item. */
export function itemsOf(value: Constant | undefined): Constant[] {
  if (!value) return [];
  if (value.kind === 'list') return [...value.items, ...value.spreads.flatMap(itemsOf)];
  // The sum of two lists is taken for a text if neither is known to be a list.
  if (value.kind === 'text' && value.parts.length > 1 && value.parts.every((part) => typeof part !== 'string'))
    return value.parts.flatMap(itemsOf);
  const isList = value.kind === 'unknown' || alternativesOf(value).some(({ kind }) => kind === 'list');
  return isList && 'values' in value ? value.values.flatMap(itemsOf) : [value];
}

/** The string that a value surely is. */
export function wholeText(value: Constant | undefined): string | undefined {
  if (value?.kind !== 'text') return undefined;
  return value.parts.every((part) => typeof part === 'string') ? value.parts.join('') : undefined;
}

/** The whole strings that a value, or the items of a list, may be. */
export function stringsOf(value: Constant | undefined): string[] {
  return itemsOf(value)
    .flatMap(alternativesOf)
    .flatMap((each) => wholeText(each) ?? []);
}

export function isTrue(value: Constant | undefined): boolean {
  return value?.kind === 'scalar' && /^true$/i.test(value.text);
}

/** Whether a value is an element of JSX or of markup. Its arguments are a record of attributes, and then its children. */
export function isElement(value: Constant | undefined): boolean {
  return value?.kind === 'call' && value.name.startsWith('<');
}

export function textConstant(...parts: (string | Constant)[]): Constant {
  return { kind: 'text', parts };
}

/** The functions that a value may be. */
export function callbacksOf(value: Constant | undefined): Callback[] {
  return alternativesOf(value).filter((each) => each.kind === 'callback');
}

/** The workspace's symbols that a value names. For `new Guard()` or `limit(5)` these are the callee's. */
export function symbolsOf(value: Constant | undefined): readonly DeclaredSymbol[] {
  if (value?.kind === 'call')
    return value.variable ? [value.variable] : symbolsOf(value.name === 'bind' ? value.receiver : value.callee);
  if (value?.kind === 'reference' && value.symbols.length > 0) return value.symbols;
  return value && 'values' in value ? value.values.flatMap(symbolsOf) : [];
}

/**
 * The symbol that handles a route. It is the function or variable that is named, the function that a wrapper such as
 * `guarded(show)` is given, or else the function that makes the handler. Undefined for a function without a name.
 */
export function handlerOf(value: Constant = UNKNOWN_CONSTANT): DeclaredSymbol | undefined {
  if (value.kind !== 'call' || value.variable) return symbolsOf(value)[0];
  const wrapped = value.arguments.items.findLast((each) => each.kind === 'call' || callbacksOf(each).length > 0);
  return wrapped?.kind === 'callback' ? undefined : ((wrapped && handlerOf(wrapped)) ?? symbolsOf(value)[0]);
}

const patterns = new Map<string, RegExp>();

/** Whether a reference, or the callee of a call, has an API path that matches. `suffix` is added to each path. */
export function hasApiPath(value: Constant | undefined, pattern: string, suffix = ''): boolean {
  if (value?.kind !== 'call' && value?.kind !== 'reference') return false;
  const expression = patterns.get(pattern) ?? patterns.set(pattern, apiPathPattern(pattern)).get(pattern)!;
  return value.paths.some((path) => expression.test(path + suffix));
}
