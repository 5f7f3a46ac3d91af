// Describes a project's components, which are its larger folders and files of production code. The figures come from
// the graph, and the summaries from the code's own docs.
import { groupBy } from '../base/collections';
import { compareText } from '../base/compare-text';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { modulesOf, type Module } from '../graph/queries/modules';
import { linksAt } from '../graph/queries/nodes';
import { languageOf } from '../languages/registry';
import { folderOf } from '../workspace/paths';
import { linksFinder, type ComponentLinks } from './component-links';
import type { Anchors } from './memory/anchors';
import { docSummary, fileSummary } from './summaries';
import type { Component } from './workflows/records';

/** How many of each are listed for a component. */
const MOST_LISTED = { symbols: 5, packages: 5, tests: 3 };
/**
 * Shares of all production lines. A module with routes, middleware or models always has a page. Any other is a component
 * from the first share on, and has a page if it is used. From the second on, it also has one if it only uses others.
 */
const SHARE_OF_LINES = { component: 0.02, main: 0.3 };
/** Matches the files whose docs describe their whole folder. */
const FOLDER_FILE = /^(__init__\.py|index\.[cm]?[jt]sx?|mod\.rs|lib\.rs|doc\.go|package-info\.java)$/;

export function componentsOf(graph: Graph, anchors: Anchors): Omit<Component, 'is_new'>[] {
  const all = modulesOf(graph, graph.files(), '').filter(({ sourceKind }) => sourceKind === 'production');
  const total = all.reduce((sum, each) => sum + linesOf(each), 0);
  const linksOf = linksFinder(graph, all);
  const linked = all.map((module) => ({ module, links: linksOf(module) }));
  const usersOf = new Map(linked.map(({ module, links }) => [module.path, links.used_by.map(({ path }) => path)]));
  const modules = linked.filter(
    ({ module, links }) => isWired(links) || linesOf(module) >= SHARE_OF_LINES.component * total,
  );
  return modules.map(({ module, links }) => {
    const { path, files, dependencies, packages } = module;
    const symbols = mainSymbols(module, graph);
    const isMain = linesOf(module) >= SHARE_OF_LINES.main * total;
    return {
      path,
      files: files.map((file) => file.path),
      languages: [...new Set(files.map((file) => languageOf(file)!.title))].sort(compareText),
      summary: ownSummary(module, graph),
      parts: subfoldersOf(module),
      symbols: symbols.map((symbol) => ({
        id: symbol.id,
        name: symbol.qualifiedName,
        kind: symbol.kind,
        summary: symbolSummary(symbol, graph),
      })),
      uses: dependencies.flatMap(([used, references]) =>
        usersOf.get(used)?.includes(path) ? { path: used, references } : [],
      ),
      ...links,
      has_page: isWired(links) || links.used_by.length > 0 || (isMain && dependencies.length > 0),
      packages: packages.slice(0, MOST_LISTED.packages).map(([name]) => name),
      tests: testsOf(module, graph),
      anchors: [
        // A path such as `src/*` stands for a folder's own files. It is not on the disk, so it cannot be anchored.
        ...(path.endsWith('*') ? [] : [anchors.toPath(path)]),
        ...symbols.map((symbol) => anchors.toSymbol(symbol)),
      ],
    };
  });
}

function isWired({ routes, middleware, models }: ComponentLinks): boolean {
  return routes.length + middleware.length + models.length > 0;
}

/** Returns the first few key symbols. Among overloads, one that has docs is preferred. */
function mainSymbols({ keySymbols }: Module, graph: Graph): GraphSymbol[] {
  const worthNaming = keySymbols.filter((each) => isWorthNaming(each, graph));
  return [...groupBy(worthNaming, ({ qualifiedName }) => qualifiedName).values()]
    .slice(0, MOST_LISTED.symbols)
    .map((overloads) => overloads.find(({ doc }) => doc) ?? overloads[0]!);
}

/** A variable or a type that only its own file uses, such as a type parameter, says nothing of the whole. */
function isWorthNaming(symbol: GraphSymbol, graph: Graph): boolean {
  if (symbol.kind !== 'variable' && symbol.kind !== 'type') return true;
  return linksAt(graph, symbol, 'incoming').some(({ sourceFile }) => sourceFile !== symbol.file);
}

function linesOf({ files }: Module): number {
  return files.reduce((sum, { lines }) => sum + lines, 0);
}

function symbolSummary({ file, doc }: GraphSymbol, graph: Graph): string {
  return doc ? docSummary(graph.textOf(file)?.slice(doc.start, doc.end) ?? '') : '';
}

function ownSummary({ path, files }: Module, graph: Graph): Component['summary'] {
  const folder = path.replace(/^\.\/\*$|\/\*$/, '');
  const own = files.find(
    (each) => each.path === path || (folderOf(each.path) === folder && FOLDER_FILE.test(each.path.split('/').at(-1)!)),
  );
  const text = own && fileSummary(graph.textOf(own.path) ?? '');
  return own && text ? { text, file: own.path } : undefined;
}

/** The names of the module's direct subfolders. */
function subfoldersOf({ path, files }: Module): string[] {
  const below = files
    .filter((file) => file.path.startsWith(`${path}/`))
    .map((file) => file.path.slice(path.length + 1));
  return [...new Set(below.flatMap((file) => (file.includes('/') ? file.split('/')[0]! : [])))].sort(compareText);
}

/** The test files that refer to the module most often. */
function testsOf({ files }: Module, graph: Graph): string[] {
  const counts = new Map<string, number>();
  for (const { file, count } of files.flatMap(({ path }) => graph.fileLinks(path, 'incoming')))
    if (graph.file(file)?.sourceKind === 'test') counts.set(file, (counts.get(file) ?? 0) + count);
  const ranked = [...counts].sort(([a, countA], [b, countB]) => countB - countA || compareText(a, b));
  return ranked.slice(0, MOST_LISTED.tests).map(([file]) => file);
}
