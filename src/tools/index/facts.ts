// The private tool `facts`: what the index knows of one file, for people who add a language or a framework.
import { formatConstant, formatContents, type Constant } from '../../frameworks/wiring/constant';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { CallFact } from '../../graph/resolution/written-facts';
import { modifierNames } from '../../syntax/modifiers';
import type { SymbolFact } from '../../syntax/symbols';
import { indexedFile, pathParameter } from '../lookup';
import { defineTool } from '../tool';

export interface SymbolRow {
  line: number;
  kind: string;
  name: string;
  modifiers: string[];
  /** The folded value of a variable that keeps the one it is declared with. */
  value: string | undefined;
}

export interface CallRow {
  line: number;
  name: string;
  is_decorator: boolean;
  /** The API paths of the callee. */
  paths: string[];
  arguments: string[];
}

type SiteRow = Pick<SiteOutcome, 'line' | 'kind' | 'name' | 'state'> & { targets: string[] };

export const facts = defineTool({
  name: 'facts',
  description: "A file's symbols, its calls with their arguments, and what each name that it uses resolves to.",
  isPrivate: true,
  set: 'all',
  waits: 'query',
  input: { file: pathParameter },
  freshness: ({ file }) => ({ files: [file] }),
  run({ file }, { engine }) {
    const { path } = indexedFile(engine, file);
    const view = engine.graph.view();
    const constants = view.constantsIn(path);
    const sites = view
      .outcomesIn(path)
      .filter(isWorthShowing)
      .toSorted((a, b) => a.offset - b.offset);
    return {
      file: path,
      symbols: view.symbolsIn(path).map((symbol) => describeSymbol(symbol, constants.get(symbol.key))),
      calls: view.callsIn(path).map(describeCall),
      sites: sites.map(describeSite),
    };
  },
});

function describeSymbol(symbol: SymbolFact, value: Constant | undefined): SymbolRow {
  return {
    line: symbol.lineStart,
    kind: symbol.kind,
    name: symbol.qualifiedName,
    modifiers: [...(symbol.exported ? ['exported'] : []), ...modifierNames(symbol)],
    value: value && formatConstant(value),
  };
}

function describeCall({ call, line, isDecorator }: CallFact): CallRow {
  return {
    line,
    name: call.name,
    is_decorator: isDecorator,
    paths: call.paths,
    arguments: formatContents(call.arguments),
  };
}

/** Most keywords name a parameter, and not a field. */
function isWorthShowing({ kind, state, origins }: SiteOutcome): boolean {
  return kind !== 'keyword' || state !== 'outside' || origins !== undefined;
}

function describeSite({ line, kind, name, state, targets, origins = [] }: SiteOutcome): SiteRow {
  const symbols = [...targets, ...origins.map(({ symbol }) => symbol)];
  return { line, kind, name, state, targets: symbols.map(({ id }) => id) };
}
