// Compares two versions of a file, to say which of its symbols an edit has touched.
import { groupBy } from '../../base/collections';
import type { Span, SymbolFact } from '../../syntax/symbols';
import { isImport } from '../edge-types';
import type { Graph } from '../graph';
import { nodesIn } from './blast-radius';
import { withContents } from './nesting';
import { wholeFile } from './nodes';
import { orphanedImportsOf, orphansOf } from './orphaned-references';
import type { ChangedNodes } from './traversal';

export interface TextAndSymbols {
  text: string;
  symbols: readonly SymbolFact[];
}

/** The key that stands for the text outside every symbol. */
const TOP_LEVEL = '';

/**
 * Describes the change from `before` to the indexed file, whose text is `text`. The file may have been deleted. An edit
 * outside every symbol may rebind any name, so it counts as an edit of the whole file, unless it only adds imports.
 */
export function changeOfFile(graph: Graph, file: string, before: TextAndSymbols, text: string): ChangedNodes {
  const symbols = graph.symbolsIn(file);
  const [was, is] = [ownLines(before), ownLines({ text, symbols })];
  const differs = (key: string): boolean => was.get(key)?.join('\n') !== is.get(key)?.join('\n');
  const removed = before.symbols.filter(({ key }) => !is.has(key));
  // Only the outermost removed symbols are passed: those whose parent still exists.
  const orphaned = orphansOf(
    graph,
    file,
    removed.filter(({ parent }) => is.has(before.symbols[parent]?.key ?? TOP_LEVEL)),
  );
  if (!graph.file(file)) return { edited: [], orphaned: [...orphaned, ...orphanedImportsOf(graph, file, orphaned)] };
  if (differs(TOP_LEVEL) && !onlyAddsImports(was.get(TOP_LEVEL)!, is.get(TOP_LEVEL)!, importLines(graph, file, text))) {
    return { edited: nodesIn(graph, file), orphaned };
  }
  // Calls of a method that is gone may now reach an inherited one, so its owner counts as edited.
  const ownersOfRemoved = new Set(removed.map(({ parent }) => before.symbols[parent]?.key));
  const edited = symbols.flatMap((symbol) => {
    if (differs(symbol.key)) return withContents(graph, symbol);
    return ownersOfRemoved.has(symbol.key) ? symbol : [];
  });
  // A test file that has only lost something should still be run.
  const isTestCode = graph.file(file)?.sourceKind === 'test';
  return { edited: isTestCode && edited.length === 0 ? [wholeFile(file)] : edited, orphaned };
}

/** The symbols of either version whose own lines differ. Of one that was added or removed, the members are left out. */
export function differingSymbols(before: TextAndSymbols, after: TextAndSymbols): SymbolFact[] {
  const [was, is] = [ownLines(before), ownLines(after)];
  const inBoth = ({ symbols }: TextAndSymbols, at: number): boolean =>
    [was, is].every((lines) => lines.has(symbols[at]?.key ?? TOP_LEVEL));
  return [
    ...after.symbols.filter(
      ({ key, parent }) => inBoth(after, parent) && was.get(key)?.join('\n') !== is.get(key)?.join('\n'),
    ),
    ...before.symbols.filter(({ key, parent }) => inBoth(before, parent) && !is.has(key)),
  ];
}

/** Each symbol's lines, with its doc comment, but without the symbols in it and without blank lines. */
function ownLines({ text, symbols }: TextAndSymbols): Map<string, string[]> {
  const spanOf = ({ start, end, doc }: SymbolFact): Span => ({ start: Math.min(start, doc?.start ?? start), end });
  const children = groupBy(symbols, ({ parent }) => symbols[parent]?.key ?? TOP_LEVEL);
  const linesOf = (key: string, { start, end }: Span): [string, string[]] => {
    const pieces: string[] = [];
    let position = start;
    for (const hole of (children.get(key) ?? []).map(spanOf).sort((a, b) => a.start - b.start)) {
      pieces.push(text.slice(position, Math.min(hole.start, end)));
      position = Math.max(position, hole.end);
    }
    const lines = [...pieces, text.slice(position, end)].join('\n').split(/\r\n?|\n/);
    return [key, lines.map((line) => line.replace('\uFEFF', '').trimEnd()).filter((line) => !/^\s*[,;]?$/.test(line))];
  };
  return new Map([
    linesOf(TOP_LEVEL, { start: 0, end: text.length }),
    ...symbols.map((each) => linesOf(each.key, spanOf(each))),
  ]);
}

function importLines(graph: Graph, file: string, text: string): Set<string> {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const imports = graph.referencesIn(file).filter(({ type }) => isImport(type));
  return new Set(imports.map(({ line }) => lines[line - 1]?.trimEnd() ?? ''));
}

/**
 * An import that gains a name shows as a removed and an added line. That counts as an addition if the added line has
 * all the words of the removed one.
 */
function onlyAddsImports(was: string[], is: string[], imports: Set<string>): boolean {
  const [before, after] = [new Set(was), new Set(is)];
  const added = is.filter((line) => !before.has(line));
  const wordsOf = (line: string): string[] => line.split(/[\s,;{}()]+/).filter(Boolean);
  const addedWords = added.map((line) => new Set(wordsOf(line)));
  const isExtended = (line: string): boolean =>
    addedWords.some((words) => wordsOf(line).every((word) => words.has(word)));
  return (
    added.length > 0 &&
    added.every((line) => imports.has(line)) &&
    was.every((line) => after.has(line) || isExtended(line))
  );
}
