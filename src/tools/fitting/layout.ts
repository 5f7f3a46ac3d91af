// What a tool says about its answer so that the right things are kept when the answer is cut, and what holds for the
// fields of all tools.

export interface AnswerLayout {
  /**
   * How much of the room a list gets beside the others, by its path in `data`. The default is 1. A path also stands for
   * the lists under it.
   */
  weights?: Readonly<Record<string, number>>;
  /** The paths of the lesser lists, such as `mentions` in a rename. They keep one item, and get what room is left. */
  asides?: readonly string[];
  /**
   * The names of the lists and texts inside items that matter less than one more item, each with the length that it
   * keeps in any case.
   */
  details?: Readonly<Record<string, number>>;
  /**
   * The fields that follow from the others, such as a diagram. They are not paged or cut. Each is computed in turn from
   * what is shown, and from the whole `data`.
   */
  derived?: Readonly<Record<string, (shown: never, whole: never) => unknown>>;
}

/**
 * The weights that go by a field's name, in any tool. What an answer could not see or do comes first. A text that has a
 * weight shares the room as a list does. Any other, such as a function's code, stays whole if that is possible at all.
 */
const WEIGHTS_BY_NAME = new Map([
  ['gaps', 4],
  ['warnings', 4],
  ['not_renamed', 4],
  ['syntax_errors', 4],
  ['broken_references', 2],
  ['diff', 2],
]);
/** These lists qualify the whole answer, so a page that begins past their end has them again. */
const ON_EVERY_PAGE = new Set(['gaps', 'warnings', 'recommendations']);

/** The weight of the list or text at this path, if it has one. That of an aside is 0. */
export function weightOf(field: string, { weights = {}, asides = [] }: AnswerLayout): number | undefined {
  const holdsField = (path: string): boolean => field === path || field.startsWith(`${path}.`);
  if (asides.some(holdsField)) return 0;
  return WEIGHTS_BY_NAME.get(nameOf(field)) ?? Object.entries(weights).find(([path]) => holdsField(path))?.[1];
}

export function isOnEveryPage(field: string): boolean {
  return ON_EVERY_PAGE.has(nameOf(field));
}

function nameOf(field: string): string {
  return field.slice(field.lastIndexOf('.') + 1);
}
