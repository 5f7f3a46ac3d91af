// Finds the files that look like tests by their paths, but with which the application serves routes. A folder may be
// called `test` because the application sets tests, or tests a webhook.
import type { Graph } from '../graph/graph';
import { factsOfKind } from '../graph/wiring/stored-facts';

/** The files of tests and fixtures that production code leads to, if a route is among what it leads to. */
export function servedTestFiles(graph: Graph): Set<string> {
  const isTestCode = (file: string): boolean => /^(test|fixture)$/.test(graph.file(file)?.sourceKind ?? '');
  const { facts } = graph.wiring();
  const routes = factsOfKind(facts, 'route');
  const withRoutes = new Set(routes.map(({ file }) => file).filter(isTestCode));
  const mounted = new Set(factsOfKind(facts, 'mount').flatMap(({ file, child }) => (isTestCode(file) ? [] : child)));
  const linked = (file: string, direction: 'incoming' | 'outgoing'): string[] =>
    graph.fileLinks(file, direction).flatMap((each) => (each.type === 'imports' ? each.file : []));
  const reachedFrom = (start: Iterable<string>, direction: 'incoming' | 'outgoing'): Set<string> => {
    const reached = new Set(start);
    // The set grows while it is iterated.
    for (const file of reached) for (const next of isTestCode(file) ? linked(file, direction) : []) reached.add(next);
    return reached;
  };
  const isUsed = (file: string): boolean =>
    [...reachedFrom([file], 'incoming')].some((each) => graph.file(each)?.sourceKind === 'production');
  const served = [
    ...[...withRoutes].filter(isUsed),
    ...routes.flatMap(({ file, router }) => (withRoutes.has(file) && mounted.has(router) ? file : [])),
    ...routes.flatMap(({ file, handler = file }) => (isTestCode(file) ? [] : handler.split('::')[0]!)),
  ];
  return new Set([...reachedFrom(served.filter(isTestCode), 'outgoing')].filter(isTestCode));
}
