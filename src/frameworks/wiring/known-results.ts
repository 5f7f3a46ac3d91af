// Computes the results of the few library functions through which routers, handlers and URLs commonly pass.
import type { Call, Constant, Reference } from './constant';
import { textsOf } from './texts';
import { alternativesOf, callbacksOf, hasApiPath, textConstant, wholeText } from './values';

const REACTIVE = '{vue,@angular/core}';
const HOOKS = '{react,preact/hooks}';

/** What a call may return, or undefined if it is not one of those functions. */
export function knownResultsOf(call: Call): Constant[] | undefined {
  const first = (): Constant[] => call.arguments.items.slice(0, 1);
  switch (call.name) {
    case 'useCallback':
    case 'freeze':
      return hasApiPath(call, `${HOOKS}.useCallback Object{,Constructor()}.freeze`) ? first() : undefined;
    case 'computed':
    case 'useMemo':
      return hasApiPath(call, `${HOOKS}.useMemo ${REACTIVE}.computed`)
        ? callbacksOf(first()[0]).flatMap((each) => each.results())
        : undefined;
    case 'forwardRef':
    case 'memo':
      return hasApiPath(call, '{react,preact/compat}.*') ? first() : undefined;
    // Markup reads a ref as its content.
    case 'ref':
    case 'reactive':
      return hasApiPath(call, `${REACTIVE}.*`) ? first() : undefined;
    case 'filter':
      return call.receiver.kind !== 'call' && alternativesOf(call.receiver).some(({ kind }) => kind === 'list')
        ? [call.receiver]
        : undefined;
    case 'resolve':
      return hasApiPath(call, '$app/paths.resolve') ? first() : undefined;
    case 'entries':
    case 'values':
      return hasApiPath(call, 'Object{,Constructor()}.*') ? listsOf(first()[0], call.name === 'entries') : undefined;
    default:
      return undefined;
  }
}

/** What `ref.value` may be, or undefined for any other reference. */
export function knownContentOf(reference: Reference): readonly Constant[] | undefined {
  const ref = reference.name === 'value' ? reference.receiver : undefined;
  return ref?.kind === 'call' && hasApiPath(ref, 'vue.{ref,computed}') ? ref.values : undefined;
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
