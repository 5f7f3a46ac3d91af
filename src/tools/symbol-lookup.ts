// Finds the one symbol that a call names, or lists the candidates, or says what was probably meant.
import path from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../base/errors';
import { nearestNames } from '../base/nearest-names';
import { counted } from '../base/plural';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { isProduction } from '../graph/queries/file-selection';
import { symbolOnLine, symbolsMatchingName } from '../graph/queries/find-symbols';
import { wholeFile, type GraphNode } from '../graph/queries/nodes';
import { languageOfFile } from '../index/probe';
import type { Language } from '../languages/language';
import type { Engine } from '../services/engine';
import { SYMBOL_KINDS, type SymbolKind } from '../syntax/symbols';
import { entryAt } from '../workspace/files';
import { isWithin, workspacePath } from '../workspace/paths';
import { indexedFile } from './lookup';
import { handlerNamedBy, refuseUnnamedHandler } from './route-lookup';

const LONGEST_NAME = 5000;
const MOST_CANDIDATES = 12;

/** The schema of a parameter that names a symbol. */
export const symbolParameter = z.string().trim().min(1).max(LONGEST_NAME);

export interface SymbolScope {
  /** The file that declares the symbol, or else one that refers to it. The path is as the caller gave it. */
  file?: string | undefined;
  /** A symbol in this folder wins over its namesakes elsewhere. */
  folder?: string;
  kinds?: readonly SymbolKind[];
  /** Whether two candidates count as the same symbol, as the getter and the setter of a property do for a rename. */
  areOne?: ((a: GraphSymbol, b: GraphSymbol) => boolean) | undefined;
}

/** `given` is an id, a qualified or simple name, `<file>:<line>`, `<file>:<name>`, or a request such as `GET /a`. */
export function findSymbol(engine: Engine, given: string, scope: SymbolScope = {}): GraphSymbol {
  const { graph } = engine;
  const exact = graph.symbol(given);
  if (exact) return exact;
  const handler = handlerNamedBy(graph, given);
  if (handler) return graph.symbol(handler.id) ?? refuseUnnamedHandler(given, handler.id);
  const { file: prefix, rest } = splitOffFile(given, (file) => graph.languageOf(file));
  const named = prefix ?? scope.file;
  const file = named === undefined ? undefined : indexedFile(engine, named).path;
  if (file !== undefined && /^\d+(:\d+)?$/.test(rest)) return symbolAtLine(graph, file, parseInt(rest));

  const found = withoutPrototypes(graph, candidates(graph, rest, file, scope.kinds ?? SYMBOL_KINDS));
  const inFolder = found.filter((symbol) => isWithin(scope.folder ?? '', symbol.file));
  const [first, ...others] = withoutGeneratedCopies(graph, inFolder.length > 0 ? inFolder : found);
  if (!first) throw notFound(graph, rest, file);
  if (!others.every((other) => scope.areOne?.(first, other))) throw ambiguous(graph, given, [first, ...others]);
  return first;
}

/** Finds a symbol as `findSymbol` does, or else the node of the file that `given` names. */
export function findNode(engine: Engine, given: string, scope: SymbolScope = {}): GraphNode {
  const handler = handlerNamedBy(engine.graph, given);
  if (handler) return handler;
  const languageAt = (file: string): Language | undefined => engine.graph.languageOf(file);
  const looksLikeFile = languageAt(given) !== undefined && splitOffFile(given, languageAt).file === undefined;
  const isFile =
    looksLikeFile && (/[\\/]/.test(given) || symbolsMatchingName(engine.graph, given, () => true).length === 0);
  return isFile ? wholeFile(indexedFile(engine, given).path) : findSymbol(engine, given, scope);
}

/** The existing source file that `given` is or begins with (`cart.py::total`), for a tool's `freshness`. */
export function fileNamedBy(root: string, given: string): string | undefined {
  const languageAt = (file: string): Language | undefined => languageOfFile(root, file);
  const { file = given } = splitOffFile(given, languageAt);
  return languageAt(file) && entryAt(path.join(root, workspacePath(root, file))) ? file : undefined;
}

/** Splits off a leading file name. That it is source code is what tells `cart.py::total` from `Cart::total`. */
function splitOffFile(
  given: string,
  languageAt: (file: string) => Language | undefined,
): { file?: string; rest: string } {
  for (const { index, 0: colons } of given.matchAll(/::?/g)) {
    const file = given.slice(0, index);
    if (languageAt(file)) return { file, rest: given.slice(index + colons.length) };
  }
  return { rest: given };
}

function candidates(graph: Graph, name: string, file: string | undefined, kinds: readonly SymbolKind[]): GraphSymbol[] {
  const search = (accepts: (symbol: GraphSymbol) => boolean): GraphSymbol[] =>
    symbolsMatchingName(graph, name, (symbol) => kinds.includes(symbol.kind) && accepts(symbol));
  if (file === undefined) return search(() => true);
  // The name may be the rest of an id, with or without the suffix that tells overloads apart.
  const byKey = graph
    .symbolsIn(file)
    .filter(({ key, kind, qualifiedName }) => [key, `${kind}::${qualifiedName}`].includes(name));
  const declared = byKey.length > 0 ? byKey : search((symbol) => symbol.file === file);
  if (declared.length > 0) return declared;
  const used = new Set(graph.links(file, 'outgoing').map(({ target }) => target));
  return search(({ id }) => used.has(id));
}

/**
 * Drops each C-style function prototype whose definition is among the symbols too, since the caller means the
 * definition. In the graph, the name in a prototype is a reference to its definition.
 */
function withoutPrototypes(graph: Graph, symbols: GraphSymbol[]): GraphSymbol[] {
  if (symbols.length < 2) return symbols;
  const ids = new Set(symbols.map(({ id }) => id));
  const isPrototype = ({ id, file, nameStart }: GraphSymbol): boolean =>
    graph.languageOf(file)?.semantics?.strategies.linkage === 'prototypes' &&
    graph
      .referencesFrom(id)
      .some((it) => it.type === 'uses' && it.offset === nameStart && it.target !== id && ids.has(it.target));
  return symbols.filter((symbol) => !isPrototype(symbol));
}

/** Drops each generated symbol that is the compiled form of another: the two have one name, and so do their files. */
function withoutGeneratedCopies(graph: Graph, symbols: GraphSymbol[]): GraphSymbol[] {
  const isGenerated = ({ file }: GraphSymbol): boolean => graph.file(file)?.sourceKind === 'generated';
  const keyOf = ({ file, qualifiedName }: GraphSymbol): string =>
    `${path.posix.basename(file).split('.')[0]} ${qualifiedName}`;
  const written = new Set(symbols.filter((each) => !isGenerated(each)).map(keyOf));
  return symbols.filter((each) => !isGenerated(each) || !written.has(keyOf(each)));
}

function symbolAtLine(graph: Graph, file: string, line: number): GraphSymbol {
  const symbol = symbolOnLine(graph, file, line);
  if (symbol) return symbol;
  const distance = ({ lineStart, lineEnd }: GraphSymbol): number => Math.max(lineStart - line, line - lineEnd);
  const nearest = graph.symbolsIn(file).toSorted((a, b) => distance(a) - distance(b));
  throw new PlumblineError(
    'SYMBOL_NOT_FOUND',
    `Line ${line} of ${file} lies in no symbol. Give a line of a declaration.`,
    {
      suggestions: nearest.slice(0, 3).map(({ id }) => id),
    },
  );
}

function notFound(graph: Graph, written: string, file: string | undefined): PlumblineError {
  const name = written.replace(new RegExp(`^(${SYMBOL_KINDS.join('|')})::`), '');
  const simpleName = name.split(/\.|::/).at(-1)!;
  const own = file === undefined ? [] : graph.symbolsIn(file);
  const nearNames = nearestNames(simpleName, graph.symbolNames());
  const nearSymbols = nearNames.flatMap((each) => graph.symbolsNamed(each));
  const qualified = (symbols: readonly GraphSymbol[]): string[] => symbols.map(({ qualifiedName }) => qualifiedName);
  // The first of these lists that is not empty is suggested: similar names in the file, the same name in other files,
  // similar names anywhere, and symbols whose last name part is similar.
  const choices = [
    nearestNames(name, name === simpleName ? own.map((symbol) => symbol.name) : qualified(own)),
    file === undefined ? [] : symbolsMatchingName(graph, name, () => true).map(({ id }) => id),
    name === simpleName ? nearNames : nearestNames(name, qualified(nearSymbols)),
    [...new Set(qualified(nearSymbols))],
  ];
  return new PlumblineError(
    'SYMBOL_NOT_FOUND',
    `There is no symbol ${written.slice(0, 200)} in ${file ?? 'the workspace'}. Local variables, parameters and outside packages have none; query_code searches by words.`,
    { suggestions: choices.find((names) => names.length > 0)?.slice(0, MOST_CANDIDATES) ?? [] },
  );
}

function ambiguous(graph: Graph, given: string, symbols: GraphSymbol[]): PlumblineError {
  // Production code comes first, and within each group the exported symbols.
  const rank = (symbol: GraphSymbol): number =>
    2 * Number(!isProduction(graph, symbol.file)) + Number(!symbol.exported);
  const shown = symbols.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_CANDIDATES);
  return new PlumblineError(
    'AMBIGUOUS_SYMBOL',
    `${given.slice(0, 200)} names ${counted(symbols.length, 'symbol')}. Give the id of one, a qualified name, or file:line.`,
    {
      suggestions: shown.map(({ id }) => id),
      details: {
        total: symbols.length,
        candidates: shown.map(({ id, file, lineStart }) => ({ id, file, line: lineStart })),
      },
    },
  );
}
