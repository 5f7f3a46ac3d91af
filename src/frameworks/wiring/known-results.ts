// Computes the results of the few library functions through which routers, handlers and URLs commonly pass.
import type { Call, Constant } from './constant';
import { textsOf } from './texts';
import { alternativesOf, callbacksOf, hasApiPath, textConstant, wholeText } from './values';

const HOOKS = '{react,preact/hooks}';

/** What a call may return, or undefined if it is not one of those functions. */
export function knownResultsOf(call: Call): Constant[] | undefined {
  const first = (): Constant[] => call.arguments.items.slice(0, 1);
  switch (call.name) {
    case 'useCallback':
    case 'freeze':
      return hasApiPath(call, `${HOOKS}.useCallback Object{,Constructor()}.freeze`) ? first() : undefined;
    case 'useMemo':
      return hasApiPath(call, `${HOOKS}.useMemo`)
        ? callbacksOf(first()[0]).flatMap((each) => each.results())
        : undefined;
    case 'forwardRef':
    case 'memo':
      return hasApiPath(call, '{react,preact/compat}.*') ? first() : undefined;
    case 'filter':
      return call.receiver.kind === 'list' ? [call.receiver] : undefined;
    case 'entries':
    case 'values':
      return hasApiPath(call, 'Object{,Constructor()}.*') ? listsOf(first()[0], call.name === 'entries') : undefined;
    default:
      return undefined;
  }
}

/** The outcome of a test such as `url.startsWith("http")`, if enough of both strings is known. */
export function outcomeOf(test: Constant): boolean | undefined {
  const prefix = test.kind === 'call' ? wholeText(test.arguments.items[0]) : undefined;
  if (test.kind !== 'call' || prefix === undefined) return undefined;
  const outcomes = textsOf(test.receiver).map(([start]) => {
    if (typeof start !== 'string') return undefined;
    return start.startsWith(prefix) || (prefix.startsWith(start) ? undefined : false);
  });
  return new Set(outcomes).size === 1 ? outcomes[0] : undefined;
}

function listsOf(object: Constant | undefined, hasKeys: boolean): Constant[] {
  return alternativesOf(object).flatMap((each) => {
    if (each.kind !== 'record') return [];
    const items = Array.from(each.entries, ([key, value]) => (hasKeys ? listOf([textConstant(key), value]) : value));
    return listOf(items, each.isComplete);
  });
}

function listOf(items: Constant[], isComplete = true): Constant {
  return { kind: 'list', items, entries: new Map(), spreads: [], isComplete };
}
