// Tells which nodes reach a database, a client's store or another server by a call of their own. The graph has no edges
// to libraries, so a file's calls are evaluated when one of its nodes is first asked about.
import { effectOfCall, isRepositoryBase, type OutsideEffect } from '../../frameworks/outside-effects';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import type { WorkspaceView } from '../resolution/workspace-view';
import { isCallable } from '../symbol-kinds';
import { ancestorsOf, ownerOf } from './nesting';
import { symbolAt, type GraphNode } from './nodes';

/** The result is valid until the graph changes. */
export function effectFinder(graph: Graph): (node: GraphNode) => OutsideEffect | undefined {
  const view = graph.view();
  const byFile = new Map<string, Map<string, OutsideEffect>>();
  return (node) => {
    const symbol = symbolAt(graph, node);
    if (!symbol) return undefined;
    if (!byFile.has(node.file)) byFile.set(node.file, effectsIn(graph, view, node.file));
    const effects = byFile.get(node.file)!;
    if (effects.has(symbol.id)) return effects.get(symbol.id);
    // A store's actions lie inside the variable that the store is assigned to.
    const isAction = ancestorsOf(graph, symbol).some((each) => !isCallable(each) && effects.get(each.id) === 'store');
    const owner = ownerOf(graph, symbol);
    return isAction || (owner && view.outsideBasesOf(owner).some(isRepositoryBase)) ? 'store' : undefined;
  };
}

/** By the id of the innermost function around each call, or else of the outermost variable. */
function effectsIn(graph: Graph, view: WorkspaceView, file: string): Map<string, OutsideEffect> {
  const effects = new Map<string, OutsideEffect>();
  const symbols = graph.symbolsIn(file);
  for (const { call, line } of view.callsIn(file)) {
    const effect = call.paths.map(effectOfCall).find(Boolean);
    if (!effect) continue;
    const holdsCall = ({ lineStart, lineEnd }: GraphSymbol): boolean => lineStart <= line && line <= lineEnd;
    const caller =
      symbols.findLast((each) => isCallable(each) && holdsCall(each)) ??
      symbols.find((each) => each.kind === 'variable' && holdsCall(each));
    if (caller) effects.set(caller.id, effect);
  }
  return effects;
}
