// Compares two versions of a file to find alterations. An alteration is a change to a declaration that can break a user
// which the graph does not know: the declaration is removed, is no longer exported, loses the decorator that registered
// it, or has parameters that no longer accept the same arguments.
import { groupBy } from '../../base/collections';
import { languageOf } from '../../languages/registry';
import type { SymbolFact } from '../../syntax/symbols';
import type { GraphSymbol } from '../model';
import type { TextAndSymbols } from '../queries/edited-symbols';
import { isDeclaredFunction } from '../symbol-kinds';
import { registeringDecorators } from './mentions/target';

export interface Alteration {
  /** The new version of the symbol if its parameters have changed, and else the old version. */
  symbol: GraphSymbol;
  /** `hidden` means no longer exported, and `unregistered` that it has lost its registering decorator. */
  how: 'removed' | 'hidden' | 'unregistered' | 'parameters';
  /** Whether the class or object that held the symbol is removed too. */
  isOwnerRemoved: boolean;
  /** The symbol that replaces a removed one: the same declaration in another file, or the member of a renamed class. */
  successor?: GraphSymbol | undefined;
}

export interface VersionPair {
  file: string;
  before: TextAndSymbols;
  after: TextAndSymbols;
}

/** How many characters after a function's name are searched for its parameters. */
const LONGEST_HEAD = 4000;
const DEFAULT_EXPORT = /\b(export|as) default\b/;
const OPENING = '([{<';
const CLOSING = ')]}>';

/** Takes all changed files at once, so that a symbol which has moved from one to another is given its successor. */
export function alterationsOf(versions: readonly VersionPair[]): Alteration[] {
  const added = groupBy(versions.flatMap(symbolsAddedIn), ({ name }) => name);
  return versions.flatMap(alterationsOfFile).map((alteration) => {
    const { symbol, how, isOwnerRemoved } = alteration;
    const isSuccessor = ({ qualifiedName }: GraphSymbol): boolean =>
      isOwnerRemoved || qualifiedName === symbol.qualifiedName;
    return { ...alteration, successor: how === 'removed' ? added.get(symbol.name)?.find(isSuccessor) : undefined };
  });
}

/** The symbols that only the new version of the file has. */
export function symbolsAddedIn({ file, before, after }: VersionPair): GraphSymbol[] {
  const old = new Set(before.symbols.map(({ qualifiedName }) => qualifiedName));
  return after.symbols
    .filter(({ qualifiedName }) => !old.has(qualifiedName))
    .map((symbol) => toGraphSymbol(file, after, symbol));
}

function toGraphSymbol(file: string, { text }: TextAndSymbols, symbol: SymbolFact): GraphSymbol {
  return { ...symbol, file, language: languageOf(file, text)?.id ?? '', id: `${file}::${symbol.key}` };
}

/** A declaration that still exists can have several alterations. All are listed, since each breaks different users. */
function alterationsOfFile({ file, before, after }: VersionPair): Alteration[] {
  const present = groupBy(after.symbols, ({ qualifiedName }) => qualifiedName);
  // An `@override` decorator registers nothing.
  const isRegistered = (symbol: SymbolFact): boolean =>
    isDeclaredFunction(symbol) &&
    registeringDecorators(toGraphSymbol(file, before, symbol)).some((name) => !/override$/i.test(name));
  return before.symbols.flatMap((was): Alteration[] => {
    if (isNested(was, before.symbols)) return [];
    const namesakes = present.get(was.qualifiedName);
    const owner = before.symbols[was.parent];
    const isOwnerRemoved = owner !== undefined && !present.has(owner.qualifiedName);
    // `parent` is cleared, since it is an index into the old list of symbols, which the graph does not have.
    const asItWas = { symbol: { ...toGraphSymbol(file, before, was), parent: -1 }, isOwnerRemoved };
    if (!namesakes) return [{ ...asItWas, how: 'removed' }];
    const found: Alteration[] = [];
    if (isHidden(was, namesakes, before.text, after.text)) found.push({ ...asItWas, how: 'hidden' });
    if (isRegistered(was) && !namesakes.some(isRegistered)) found.push({ ...asItWas, how: 'unregistered' });
    if (isDeclaredFunction(was) && takesOtherArguments(was, namesakes, before.text, after.text))
      found.push({ symbol: toGraphSymbol(file, after, namesakes[0]!), how: 'parameters', isOwnerRemoved });
    return found;
  });
}

function takesOtherArguments(was: SymbolFact, namesakes: SymbolFact[], before: string, after: string): boolean {
  const parameters = parametersOf(was, before);
  return !namesakes.some((is) => acceptsOldCalls(parametersOf(is, after), parameters));
}

/** A default export is imported without its name, so it is lost even if the name is still exported. */
function isHidden(was: SymbolFact, namesakes: SymbolFact[], before: string, after: string): boolean {
  const wasDefault = /^export default\b/.test(before.slice(was.start, was.nameStart).trimStart());
  return (was.exported && !namesakes.some(({ exported }) => exported)) || (wasDefault && !DEFAULT_EXPORT.test(after));
}

/** No other file can name what is declared inside a function, unless it is a field that the function sets. */
function isNested(symbol: SymbolFact, symbols: readonly SymbolFact[]): boolean {
  const parent = symbols[symbol.parent];
  return symbol.kind !== 'field' && parent !== undefined && (isDeclaredFunction(parent) || isNested(parent, symbols));
}

interface Parameter {
  /** The text before the parameter's default value or type annotation. */
  name: string;
  isOptional: boolean;
}

/** Whether every call that fitted the old parameters, `was`, also fits the new ones. */
function acceptsOldCalls(is: Parameter[], was: Parameter[]): boolean {
  const isKept = ({ name, isOptional }: Parameter, index: number): boolean =>
    is[index]?.name === name && (is[index].isOptional || !isOptional);
  return was.every(isKept) && is.slice(was.length).every(({ isOptional }) => isOptional);
}

function parametersOf({ nameStart, end }: SymbolFact, text: string): Parameter[] {
  const head = text.slice(nameStart, Math.min(end, nameStart + LONGEST_HEAD));
  const list = /^[^({\n]*\(/.exec(head)?.[0];
  return (list === undefined ? [] : itemsOf(head.slice(list.length))).map((item) => ({
    // A destructured parameter is named by its bracket alone. A change of its keys is noticed only at calls that are
    // resolved.
    name: /^[{[]|^[^:=?]*/
      .exec(item)![0]
      .replace(/@[\w.]+[()]*|\bfinal\b/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
    // Optional are `*args`, `...rest`, `name?` and any parameter with a default value.
    isOptional: /^(\*|\.\.\.|\w+\?)|=(?!>)/.test(item),
  }));
}

/**
 * Splits a list at its commas, given the text after its opening bracket. Strings, comments and nested text are dropped.
 */
function itemsOf(text: string): string[] {
  const items = [''];
  let depth = 0;
  // Arrows (`=>` and `->`) are removed too, since their `>` would count as a closing bracket.
  for (const character of text.replace(/"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|(#|\/\/).*|\/\*[^]*?\*\/|[=-]>/g, '')) {
    if (CLOSING.includes(character) && depth-- === 0) break;
    if (character === ',' && depth === 0) items.push('');
    else if (depth === 0) items[items.length - 1] += character;
    if (OPENING.includes(character)) depth++;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}
