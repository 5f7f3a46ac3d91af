// get_project_map: a project's parts, how they depend on each other, and where it starts.
import { groupBy } from '../../base/collections';
import { compareText } from '../../base/compare-text';
import type { Graph } from '../../graph/graph';
import { mermaidDiagram } from '../../graph/mermaid';
import type { FileRecord } from '../../graph/model';
import { importCycles } from '../../graph/queries/cycles';
import { entryPoints } from '../../graph/queries/entry-points';
import { mainFiles } from '../../graph/queries/file-selection';
import { modulesOf } from '../../graph/queries/modules';
import { symbolAt } from '../../graph/queries/nodes';
import { routeGroups } from '../../graph/queries/route-groups';
import { servedRoutes } from '../../graph/queries/routes';
import { isWithin } from '../../workspace/paths';
import { pathParameter } from '../lookup';
import { defineTool } from '../tool';

/** How many of its most used dependencies, packages and symbols a module lists. The module's own map shows more. */
const MOST_PER_MODULE = { dependencies: 5, packages: 4, symbols: 5 };

export interface MapEntryPoint {
  kind: 'program' | 'library' | 'route';
  file: string;
  name?: string;
  symbol?: string | undefined;
  /** How many routes the entry stands for, if more than one. */
  count?: number;
}

export const getProjectMap = defineTool({
  name: 'get_project_map',
  description:
    'Modules, their dependencies and key symbols, entry points and import cycles. Start here in a new project.',
  set: 'default',
  waits: 'query',
  paged: true,
  weights: { modules: 4, entry_points: 2 },
  input: { project_root: pathParameter.optional() },
  run(_input, { engine: { graph }, folder }) {
    const files = graph.files().filter(({ path }) => isWithin(folder, path));
    const modules = modulesOf(graph, files, folder);
    const languages = [...groupBy(files, ({ language }) => language)].map(
      ([language, own]) => [language, sizeOf(own)] as const,
    );
    return {
      languages: Object.fromEntries(
        languages.sort(([a, one], [b, other]) => other.lines - one.lines || compareText(a, b)),
      ),
      modules: modules.map(({ path, files, sourceKind, dependencies, packages, keySymbols }) => ({
        path,
        source_kind: sourceKind,
        ...sizeOf(files),
        dependencies: dependencies.slice(0, MOST_PER_MODULE.dependencies).map(([path]) => path),
        ...(dependencies.length > MOST_PER_MODULE.dependencies && {
          more_dependencies: dependencies.length - MOST_PER_MODULE.dependencies,
        }),
        packages: packages.slice(0, MOST_PER_MODULE.packages).map(([name]) => name),
        key_symbols: [...new Set(keySymbols.map(({ qualifiedName }) => qualifiedName))].slice(
          0,
          MOST_PER_MODULE.symbols,
        ),
      })),
      entry_points: [...programsAndLibraries(graph, folder), ...routeEntries(graph, folder)],
      circular_imports: importCycles(
        graph,
        mainFiles(
          graph,
          files.map(({ path }) => path),
        ),
      ),
    };
  },
  derived: { mermaid_diagram: (shown) => diagram(shown) },
});

function programsAndLibraries(graph: Graph, folder: string): MapEntryPoint[] {
  return mainAmong(graph, entryPoints(graph), folder).map((entry) => ({
    kind: entry.kind,
    file: entry.file,
    ...(entry.name && { name: entry.name }),
    ...(entry.id !== entry.file && { symbol: symbolAt(graph, entry)?.qualifiedName }),
  }));
}

function routeEntries(graph: Graph, folder: string): MapEntryPoint[] {
  return routeGroups(mainAmong(graph, servedRoutes(graph), folder)).map(({ name, file, routes }) => {
    const handler = routes.length === 1 ? graph.symbol(routes[0]!.handler) : undefined;
    return {
      kind: 'route',
      file: handler?.file ?? file,
      name,
      ...(handler && { symbol: handler.qualifiedName }),
      ...(routes.length > 1 && { count: routes.length }),
    };
  });
}

/** Those in the folder's production code, or all in the folder if there are none. */
function mainAmong<Entry extends { file: string }>(graph: Graph, all: readonly Entry[], folder: string): Entry[] {
  const inside = all.map(({ file }) => file).filter((file) => isWithin(folder, file));
  const main = new Set(mainFiles(graph, inside));
  return all.filter(({ file }) => main.has(file));
}

function sizeOf(files: FileRecord[]): { files: number; lines: number } {
  return { files: files.length, lines: files.reduce((sum, { lines }) => sum + lines, 0) };
}

function diagram({ modules }: { modules: { path: string; dependencies: string[] }[] }): string {
  return mermaidDiagram(
    modules.map(({ path }) => path),
    modules.flatMap(({ path: from, dependencies }) => dependencies.map((to) => ({ from, to }))),
  );
}
