// Says whether code outside the workspace may call a symbol. There are three ways: it looks for the symbol by name
// (`hooks.ts`), a decorator registers the symbol with it, or it loads the symbol's file by its path.
import { conventionsFor } from '../../frameworks/registry';
import { platformOf } from '../../languages/platforms';
import { hasDottedPath } from '../../languages/text-formats';
import { isDependency, isUse } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { perRevision } from '../per-revision';
import { linksAt } from '../queries/nodes';
import { isCallable } from '../symbol-kinds';
import type { Gap } from './gap';
import { hookOf } from './hooks';
import { registeringDecorators } from './mentions/target';

/** An override decorator registers nothing. It says only that a base has the method, which `hookOf` deals with. */
const OVERRIDE_MARK = /^(\w+\.)?override$/i;

const projectOf = perRevision((graph) => graph.project());

export function outsideCallerOf(graph: Graph, symbol: GraphSymbol): Gap | undefined {
  const message = hookReason(graph, symbol) ?? decoratorReason(graph, symbol) ?? loadedFileReason(graph, symbol);
  return message === undefined
    ? undefined
    : { kind: 'outside_caller', message, file: symbol.file, line: symbol.lineStart };
}

/**
 * Whether outside code may depend on a symbol of this kind. Fields are left out, as they are only read. Variables
 * count, since one may hold a handler, a setting or a table of routes.
 */
export function mayBeHook(symbol: GraphSymbol): boolean {
  return isCallable(symbol) || symbol.kind === 'class' || symbol.kind === 'variable';
}

/** A serialiser may call any getter or setter, so one that is only a possible hook is reported only if it is unused. */
function hookReason(graph: Graph, symbol: GraphSymbol): string | undefined {
  const hook = hookOf(graph, symbol);
  const isAccessor = platformOf(symbol)?.propertyName?.(symbol.name) !== undefined;
  return hook && !hook.isRequired && isAccessor && isUsed(graph, symbol) ? undefined : hook?.reason;
}

/** A framework finds a page, a plugin or a tool's settings by the path of the file, and uses what that exports. */
function loadedFileReason(graph: Graph, symbol: GraphSymbol): string | undefined {
  const { file, qualifiedName, exported, parent } = symbol;
  if (!exported || parent >= 0 || isUsed(graph, symbol)) return undefined;
  // Python has no exports, so a variable there is more likely the file's own, such as its logger.
  if (symbol.kind === 'variable' && hasDottedPath(symbol)) return undefined;
  const isLoaded = conventionsFor(symbol).usage?.isLoaded?.(file, projectOf(graph));
  return isLoaded ? `${qualifiedName} is in a file that a framework, a tool or a package's users load.` : undefined;
}

function decoratorReason(graph: Graph, symbol: GraphSymbol): string | undefined {
  const decorators = registeringDecorators(symbol).filter((name) => !OVERRIDE_MARK.test(name));
  if (decorators.length === 0) return undefined;
  // A decorator from the workspace is assumed to be a mere wrapper if code uses the symbol, and else to register it.
  const decorator = decorators.find((name) => !isUsed(graph, symbol) || !isDeclaredInWorkspace(graph, symbol, name));
  return decorator && `${symbol.qualifiedName} carries @${decorator}, so a framework may use it.`;
}

/** Whether code names the symbol to use it. A request does not count, since it is the framework that makes the call. */
export function isUsed(graph: Graph, symbol: GraphSymbol): boolean {
  return linksAt(graph, symbol, 'incoming').some(
    ({ type, source }) => isUse(type) && isDependency(type) && source !== symbol.id,
  );
}

function isDeclaredInWorkspace(graph: Graph, { file, start, nameStart }: GraphSymbol, decorator: string): boolean {
  const name = decorator.slice(decorator.lastIndexOf('.') + 1);
  return graph
    .referencesIn(file)
    .some(({ offset, target }) => start <= offset && offset < nameStart && graph.symbol(target)?.name === name);
}
