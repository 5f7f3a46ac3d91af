// Finds the component that a route shows, through lazy imports, wrappers and the elements around it.
import type { Call, Constant } from '../wiring/constant';
import type { FileContext } from '../wiring/rules';
import { alternativesOf, callbacksOf, isElement, optionOf, symbolsOf } from '../wiring/values';

export interface PageCode {
  /** The id of the component, or of its file. Undefined if no single one of the workspace is shown. */
  handler?: string | undefined;
  /** The ids of all that is shown with it, including itself. */
  runs: string[];
}

/** How many wrappers and elements may lie around a component. */
const MAX_WRAPPERS = 20;
/** The depth at which a module's own export is read. No import is followed from there, since modules may load each other. */
const DEPTH_IN_MODULE = 14;
/** The props by which a guard such as `<Private component={Cart} />` is given what it shows. */
const SHOWN_PROPS = ['component', 'Component', 'element', 'page'];
const NO_CODE: PageCode = { runs: [] };

export function pageCodeOf(value: Constant | undefined, context: FileContext, depth = 0): PageCode {
  if (!value || depth > MAX_WRAPPERS) return NO_CODE;
  const inner = (each: Constant): PageCode => pageCodeOf(each, context, depth + 1);
  const [loaded] = loadedBy(value, context);
  if (loaded) return around(symbolsOf(value)[0]?.id, defaultOf(loaded, context, depth));
  switch (value.kind) {
    case 'call':
      return isElement(value)
        ? codeOfElement(value, inner)
        : around(symbolsOf(value)[0]?.id, oneOf(value.arguments.items.filter(mayBeWrapped(context)).map(inner)));
    case 'reference': {
      // By its type, the member of a table's row would be that of the first row.
      const entry = value.receiver.kind === 'record' ? optionOf(value.receiver, value.name) : undefined;
      const [alias] = value.values;
      if (entry ?? alias?.kind === 'reference') return inner(entry ?? alias!);
      const wrapped = value.values.filter(({ kind }) => kind !== 'callback').map(inner);
      return around(value.symbols[0]?.id, oneOf(wrapped));
    }
    case 'callback':
      return oneOf(value.results().map(inner));
    case 'list':
      return oneOf(value.items.map(inner));
    case 'unknown':
      return oneOf(value.values.map(inner));
    default:
      return NO_CODE;
  }
}

/**
 * What a lazy import gives: a module, or what a `then` picks from it. The value may be the import, or a function that
 * returns it. Empty for any other value.
 */
export function loadedBy(value: Constant | undefined, context: FileContext): Constant[] {
  const callbacks = value?.kind === 'call' ? [] : callbacksOf(value);
  const results = callbacks.length > 0 ? callbacks.flatMap((each) => each.results()) : value ? [value] : [];
  return results.flatMap((result) => {
    if (result.kind === 'call' && result.name === 'then') return pickedBy(result, context);
    if (result.kind !== 'reference') return [];
    // `async () => (await import("./cart")).Cart` picks without a `then`.
    const isPicked = callbacks.length > 0 && context.fileOf(result.receiver) !== undefined;
    return isPicked || context.fileOf(result) !== undefined ? result : [];
  });
}

/** The component of a module, or the file itself if that has no name. */
export function componentOfFile(file: string, context: FileContext): PageCode {
  const code = pageCodeOf(context.exported('default', file), context, DEPTH_IN_MODULE);
  return code.handler === undefined ? { handler: file, runs: [file] } : code;
}

/** The module comes last, for a `then` whose function cannot be read. */
function pickedBy(then: Call, context: FileContext): Constant[] {
  const picked = callbacksOf(then.arguments.items[0])
    .flatMap((each) => each.results())
    .flatMap((each) => optionOf(each, 'default') ?? each);
  const isKnown = (each: Constant): boolean =>
    each.kind === 'record'
      ? [...each.entries.values()].some((entry) => symbolsOf(entry).length > 0)
      : symbolsOf(each).length > 0 || alternativesOf(each).some(({ kind }) => kind === 'list');
  return context.fileOf(then.receiver) === undefined ? [] : [...picked.filter(isKnown), then.receiver];
}

function defaultOf(loaded: Constant, context: FileContext, depth: number): PageCode {
  const file = context.fileOf(loaded);
  if (file === undefined) return pageCodeOf(loaded, context, depth + 1);
  return depth < DEPTH_IN_MODULE ? componentOfFile(file, context) : { handler: file, runs: [file] };
}

/** A function that is written in place, as in `memo(() => …)`, is the component itself. */
function mayBeWrapped(context: FileContext): (argument: Constant) => boolean {
  return (argument) =>
    argument.kind === 'call' ||
    (argument.kind === 'reference' && /^[A-Z]/.test(argument.name)) ||
    loadedBy(argument, context).length > 0;
}

/** The innermost component is the page, and those around it are its guards and layouts. */
function codeOfElement(element: Call, inner: (value: Constant) => PageCode): PageCode {
  const [props, ...children] = element.arguments.items;
  const own = inner(element.callee);
  const shown = oneOf([...children, ...SHOWN_PROPS.flatMap((name) => optionOf(props, name) ?? [])].map(inner));
  return { handler: shown.handler ?? own.handler, runs: [...own.runs, ...shown.runs] };
}

function around(wrapper: string | undefined, { handler, runs }: PageCode): PageCode {
  return { handler: handler ?? wrapper, runs: wrapper === undefined ? runs : [wrapper, ...runs] };
}

function oneOf(codes: PageCode[]): PageCode {
  const [handler, other] = new Set(codes.flatMap((each) => each.handler ?? []));
  return { handler: other === undefined ? handler : undefined, runs: codes.flatMap(({ runs }) => runs) };
}
