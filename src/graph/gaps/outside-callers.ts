// Whether something outside the workspace may call a symbol: a framework that a decorator hands it to, or one that
// looks for its name.
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { linksAt } from '../queries/outline';
import type { Gap } from './gap';
import { hookOf } from './hooks';
import { registeringDecorators } from './mentions/target';

/** These say only that a base has the method, which `hookOf` looks into. */
const OVERRIDE_MARK = /^(\w+\.)?override$/i;

export function outsideCallerOf(graph: Graph, symbol: GraphSymbol): Gap | undefined {
  const message = hookOf(graph, symbol)?.reason ?? registrationOf(graph, symbol);
  return message === undefined
    ? undefined
    : { kind: 'outside_caller', message, file: symbol.file, line: symbol.lineStart };
}

function registrationOf(graph: Graph, symbol: GraphSymbol): string | undefined {
  const decorators = registeringDecorators(symbol).filter((name) => !OVERRIDE_MARK.test(name));
  if (decorators.length === 0) return undefined;
  // A decorator of the workspace is taken for a wrapper if code calls the symbol, and else for a registry.
  const isUsed = linksAt(graph, symbol, 'incoming').some(({ type }) => type === 'calls' || type === 'uses');
  const decorator = decorators.find((name) => !isUsed || !isDeclaredInWorkspace(graph, symbol, name));
  return decorator && `${symbol.qualifiedName} carries @${decorator}, so a framework may use it.`;
}

function isDeclaredInWorkspace(graph: Graph, { file, start, nameStart }: GraphSymbol, decorator: string): boolean {
  const name = decorator.slice(decorator.lastIndexOf('.') + 1);
  return graph
    .referencesIn(file)
    .some(({ offset, target }) => start <= offset && offset < nameStart && graph.symbol(target)?.name === name);
}
