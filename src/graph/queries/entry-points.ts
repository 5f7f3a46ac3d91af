// Finds the entry points of a workspace: where its programs start, and what its packages offer for import.
import { compareText } from '../../base/compare-text';
import { conventionsFor } from '../../frameworks/registry';
import type { DeclaredEntryPoint } from '../../languages/conventions';
import { LANGUAGES } from '../../languages/registry';
import { isUse } from '../edge-types';
import type { Graph } from '../graph';
import { perRevision } from '../per-revision';
import { isProduction } from './file-selection';
import { linksAt, wholeFile, type GraphNode } from './nodes';

export interface EntryPoint extends GraphNode, Pick<DeclaredEntryPoint, 'kind' | 'name'> {}

const MAIN_NAMES = ['main', 'Main'];

/**
 * Entry points in production code come first, and then those with the fewest path segments, which are the main ones.
 */
export const entryPoints = perRevision((graph): EntryPoint[] => {
  const unique = new Map<string, EntryPoint>();
  const keyOf = ({ kind, id }: EntryPoint): string => `${kind} ${id}`;
  for (const entry of declaredEntryPoints(graph)) if (!unique.has(keyOf(entry))) unique.set(keyOf(entry), entry);
  // A program is listed once. A manifest's entry is preferred to a `main` function, and that to a script.
  const programs = new Set([...unique.values()].flatMap(({ kind, file }) => (kind === 'program' ? file : [])));
  for (const entry of [...mainFunctions(graph), ...scriptEntryPoints(graph)]) {
    if (!programs.has(entry.file)) unique.set(keyOf(entry), entry);
    programs.add(entry.file);
  }
  const depth = ({ name, file }: EntryPoint): number => (name ?? file).split('/').length;
  return [...unique.values()].sort(
    (a, b) =>
      Number(isProduction(graph, b.file)) - Number(isProduction(graph, a.file)) ||
      depth(a) - depth(b) ||
      compareText(a.id, b.id) ||
      compareText(a.kind, b.kind),
  );
});

function declaredEntryPoints(graph: Graph): EntryPoint[] {
  const project = graph.project();
  return [...new Set(LANGUAGES.map(({ conventions }) => conventions))]
    .flatMap((conventions) => conventions?.entries?.(project) ?? [])
    .filter(({ path }) => graph.file(path))
    .map(({ kind, path, symbol, name }) => {
      const id = graph.symbolsIn(path).find(({ qualifiedName }) => qualifiedName === symbol)?.id ?? path;
      return { id, file: path, kind, name };
    });
}

function mainFunctions(graph: Graph): EntryPoint[] {
  return MAIN_NAMES.flatMap((name) => graph.symbolsNamed(name))
    .filter(
      (symbol) => (symbol.kind === 'function' || symbol.kind === 'method') && conventionsFor(symbol).isMain?.(symbol),
    )
    .map(({ id, file }) => ({ id, file, kind: 'program' }));
}

/** Finds the files that are run as scripts. Only files whose top-level code uses something are read to check that. */
function scriptEntryPoints(graph: Graph): EntryPoint[] {
  const project = graph.project();
  return graph
    .files()
    .filter(
      (file) => (file.sourceKind === 'production' || file.sourceKind === 'example') && conventionsFor(file).isScript,
    )
    .filter((file) => runsCode(graph, file.path) && conventionsFor(file).isScript?.(project.read(file.path) ?? ''))
    .map(({ path }) => ({ ...wholeFile(path), kind: 'program' }));
}

function runsCode(graph: Graph, file: string): boolean {
  return linksAt(graph, wholeFile(file), 'outgoing').some(({ type }) => isUse(type));
}
