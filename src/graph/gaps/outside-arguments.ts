// Finds the outside functions that are given a type or one of its objects as an argument. In a language with duck
// typing, such a function may call methods that no base class declares, as `print(file=log)` calls `log.write`.
import { conventionsFor } from '../../frameworks/registry';
import { isUse } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { membersOf } from '../queries/nesting';
import type { SiteOutcome, WorkspaceView } from '../resolution/workspace-view';
import { offsetsOfWord } from './mentions/words';

export interface OutsideRecipient {
  /** The name as written: a function such as `logger.addFilter`, or an interface such as `io.Writer`. */
  name: string;
  /** True if the code states that the type satisfies this interface, as Go's `var _ io.Writer = &Log{}` does. */
  isInterface: boolean;
}

/** Only this many uses of a type are examined. They are usually enough to show how it is passed on. */
const MOST_USES = 50;
/** How many characters around a use are searched for the call that takes it. */
const SEARCH_WINDOW = 1000;
const [OPENING, CLOSING] = ['([{', ')]}'];
/** Matches the text before a construction that is assigned, such as `log = new `, and captures the variable. */
const ASSIGNED_TO = /(\w+)(?:: [^=\n]{1,80}?)? ?:?= ?(?:new |&)?(?:\w+\.)?$/;
/** Matches the text before a value that begins an argument, such as `(` or `, file=`. */
const STARTS_ARGUMENT = /[(,]\s*(?<keyword>\w+=)?(?:new |&)?(?:\w+\.)?$/;
/**
 * These functions only store, copy, print, compare or look up their positional arguments, and call no ordinary methods on them.
 */
const CALLS_NO_METHODS =
  /^(print|len|str|repr|type|id|super|vars|is(instance|subclass)|[gs]etattr|hasattr|cast|expect|inject|bootstrapApplication|([vV]iew|[cC]ontent)Child(ren)?(\.required)?)$|^(console|fmt|log|errors|Object|JSON|Promise|weakref|assert|pytest|jest|vi|TestBed)\.|(^|\.)(append|push|put|add|set|format|dumps|(deep)?copy|assert\w*)$/;

export function outsideRecipientsOf(graph: Graph, view: WorkspaceView, type: GraphSymbol): OutsideRecipient[] {
  const { runtimeAccess, hooks } = conventionsFor(type);
  if (!runtimeAccess?.isDuckTyped && !hooks?.beforeInterfaceAssertion) return [];
  const typeAndConstructors = [type, ...membersOf(graph, type).filter(({ kind }) => kind === 'constructor')];
  const uses = typeAndConstructors.flatMap(({ id }) => graph.referencesTo(id)).filter((use) => isUse(use.type));
  const sites = new Map<string, SiteOutcome[]>();
  const sitesIn = (file: string): SiteOutcome[] => sites.get(file) ?? sites.set(file, view.outcomesIn(file)).get(file)!;
  return uses.slice(0, MOST_USES).flatMap(({ file, offset }): OutsideRecipient[] => {
    const text = graph.textOf(file) ?? '';
    const isOutside = ({ end }: OutsideCallee): boolean =>
      sitesIn(file).some(({ state, offset: start, name }) => state === 'outside' && start + name.length === end);
    const stated = hooks?.beforeInterfaceAssertion?.exec(textBefore(text, offset));
    if (stated) {
      const name = stated.groups!.name!;
      const end = offset - stated[0].length + stated[0].indexOf(name) + name.length;
      return isOutside({ name, end }) ? [{ name, isInterface: true }] : [];
    }
    const callees = valuesMadeAt(text, offset, type.name).flatMap((value) => calleeTaking(text, value) ?? []);
    return callees.filter(isOutside).map(({ name }) => ({ name, isInterface: false }));
  });
}

interface ValueSpan {
  start: number;
  end: number;
}

interface OutsideCallee {
  name: string;
  end: number;
}

/**
 * The spans that hold the new object: the construction at `start`, and later uses of the variable that it is assigned
 * to.
 */
function valuesMadeAt(text: string, start: number, typeName: string): ValueSpan[] {
  const end = endOfBrackets(text, start + typeName.length);
  const variable = text[end] === '.' ? undefined : ASSIGNED_TO.exec(textBefore(text, start))?.[1];
  const later = variable === undefined ? [] : offsetsOfWord(text.slice(end, end + SEARCH_WINDOW), variable);
  return [{ start, end }, ...later.map((at) => ({ start: end + at, end: end + at + variable!.length }))];
}

/** The function that is called with exactly this span as one of its arguments. */
function calleeTaking(text: string, { start, end }: ValueSpan): OutsideCallee | undefined {
  const argument = STARTS_ARGUMENT.exec(textBefore(text, start));
  if (!argument || !/^\s*[,)]/.test(text.slice(end, end + SEARCH_WINDOW))) return undefined;
  const open = openBracketBefore(text, start);
  const name = text[open] === '(' ? /[\w$.]*$/.exec(textBefore(text, open))![0] : '';
  return name === '' || (CALLS_NO_METHODS.test(name) && !argument.groups!.keyword) ? undefined : { name, end: open };
}

/** The end of the bracketed text that begins at the offset, or the offset itself if none does. */
function endOfBrackets(text: string, start: number): number {
  for (let [at, depth] = [start, 0]; at < Math.min(text.length, start + SEARCH_WINDOW); at++) {
    depth += Number(OPENING.includes(text[at]!)) - Number(CLOSING.includes(text[at]!));
    if (depth <= 0) return at === start ? start : at + 1;
  }
  return start;
}

function openBracketBefore(text: string, offset: number): number {
  for (let [at, depth] = [offset - 1, 0]; at >= Math.max(0, offset - SEARCH_WINDOW); at--) {
    depth += Number(CLOSING.includes(text[at]!)) - Number(OPENING.includes(text[at]!));
    if (depth < 0) return at;
  }
  return -1;
}

/** The 200 characters before an offset, for the patterns that match just before a value. */
function textBefore(text: string, offset: number): string {
  return text.slice(Math.max(0, offset - SEARCH_WINDOW / 5), offset);
}
