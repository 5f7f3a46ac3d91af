// Pages an answer's lists, and cuts them until the answer is small enough. No tool has to do either itself.
import type { Truncation } from './envelope';
import type { ToolContext } from './tool';

/** If the rest of an answer is too large by itself, as a long function's code is, its lists still get this share. */
const LEAST_SHARE_FOR_LISTS = 0.25;

export interface Fitted {
  data: unknown;
  truncated: Truncation[];
}

interface Cut {
  offset: number;
  /** For the lists that are not inside another list, such as `results` and `relationships.calls`. */
  outer: number;
  /** For the lists inside those, such as `results[0].regions`. */
  inner: number;
  /** The fields that hold the asides, and by how many items those lag behind `outer`. */
  asides?: { fields: readonly string[]; lag: number };
}

/** How large this client's answers may be, unless it says how much it wants. */
export function answerBytes({ engine, session }: Pick<ToolContext, 'engine' | 'session'>): number {
  return session.editor || session.wholeAnswers
    ? Infinity
    : Math.floor(engine.config.values.output.max_answer_kb * 1000);
}

/**
 * All lists are cut to one length, the greatest that fits, so that one offset leads to the next page of each.
 * Only `asides` get less: one item, until the other lists are whole. A caller who pages through those gives a `limit`,
 * and then nothing is cut to fit.
 */
export function fitAnswer(
  data: object,
  page: { limit?: number; offset?: number },
  maxBytes: number,
  asides: readonly string[] = [],
): Fitted {
  const asked: Cut = { offset: page.offset ?? 0, outer: page.limit ?? Infinity, inner: Infinity };
  if (maxBytes === Infinity) return applyCut(data, asked);

  const others = applyCut(data, { ...asked, outer: 0 }).truncated.filter(({ field }) => !isAmong(asides, field));
  asked.asides = { fields: asides, lag: Math.max(0, ...others.map(({ total }) => total - asked.offset)) };
  const sizeAt = (cut: Partial<Cut>): number => Buffer.byteLength(JSON.stringify(applyCut(data, { ...asked, ...cut })));
  const bare = sizeAt({ outer: 0 });
  const budget = bare < maxBytes ? maxBytes : bare + maxBytes * LEAST_SHARE_FOR_LISTS;
  // An item takes two bytes at least, so no longer list can fit.
  const longest = Math.ceil(budget / 2);
  const outer = greatest(Math.min(asked.outer, longest), (length) => sizeAt({ outer: length }) <= budget);
  if (outer > 0) return applyCut(data, { ...asked, outer });
  // One item of each list is shown whatever its size, or paging could never get past it.
  const inner = greatest(longest, (length) => sizeAt({ outer: 1, inner: length }) <= budget);
  return applyCut(data, { ...asked, outer: 1, inner });
}

/** The greatest length up to `most` that fits, or 0. It doubles first, so that the cost follows the answer's size. */
function greatest(most: number, fits: (length: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= most && fits(high)) [low, high] = [high, high * 2];
  high = Math.min(high, most + 1);
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function applyCut(data: object, cut: Cut): Fitted {
  const truncated: Truncation[] = [];
  function visit(value: unknown, field: string, isInner: boolean): unknown {
    if (typeof value !== 'object' || value === null || (isInner && cut.inner === Infinity)) return value;
    if (!Array.isArray(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, field ? `${field}.${key}` : key, isInner)]),
      );
    }
    const lag = cut.asides && isAmong(cut.asides.fields, field) ? cut.asides.lag : 0;
    const outer = Math.max(Math.min(1, cut.outer), cut.outer - lag);
    const shown = isInner ? value.slice(0, cut.inner) : value.slice(cut.offset, cut.offset + outer);
    if (shown.length < value.length) truncated.push({ field, shown: shown.length, total: value.length });
    return shown.map((item, index) => visit(item, `${field}[${index}]`, true));
  }
  return { data: visit(data, '', false), truncated };
}

function isAmong(topFields: readonly string[], field: string): boolean {
  return topFields.includes(field.split('.')[0]!);
}
