// Copies an answer with its lists and texts shortened to given lengths, and reports each cut.
import type { Truncation } from '../envelope';
import { isOnEveryPage, type AnswerLayout } from './layout';

/** Strings up to this length are never cut, so verdicts, statuses, ids and paths always stay whole. */
export const SHORTEST_CUT_TEXT = 400;
/** When an item is cut inside, its strings keep this many characters for each entry that its lists keep. */
export const CHARACTERS_PER_ENTRY = 40;
/** A text is cut at the end of a line, unless that loses more characters than this. */
const LONGEST_DROPPED_LINE = 200;

export interface Page {
  limit?: number;
  offset?: number;
}

export interface CutData {
  data: unknown;
  truncated: Truncation[];
}

/** How much is shown of one part of an answer. */
export interface Extent {
  /** The number of items of a list, or of characters of a text. */
  length: number;
  /** The length of the lists inside the last item, if that item is not whole. It also bounds the strings there. */
  inner?: number;
}

export interface Cut {
  page: Page;
  /** By the path of the part. A part that is not here is shown to the end of the page. */
  extents?: ReadonlyMap<string, Extent>;
  /** At 0, each of the layout's `details` has its least length. Each step adds as much again to one item after another. */
  detail?: number;
  /** The length of the derived lists. */
  derivedLength?: number;
}

/** A list that is not inside another list, with just the items of the page, or a long text that is in no list. */
export interface AnswerPart {
  field: string;
  value: unknown[] | string;
}

export function applyCut(data: object, cut: Cut, layout: AnswerLayout): CutData {
  const truncated: Truncation[] = [];
  const shown = mapParts(data, layout, (field, value) => {
    const { length = Infinity, inner } = cut.extents?.get(field) ?? {};
    if (typeof value === 'string') return cutText(value, field, length, truncated);
    const paged = pageOf(value, field, cut.page).slice(0, length);
    if (paged.length < value.length) truncated.push({ field, shown: paged.length, total: value.length });
    const items = shortenDetails({ field, value: paged }, cut.detail, layout, truncated);
    const last = items.length - 1;
    return inner === undefined ? items : items.with(last, cutItem(items[last], `${field}[${last}]`, inner, truncated));
  });
  for (const [field, derive] of Object.entries(layout.derived ?? {})) {
    const [value, whole] = [derive(shown as never, data as never), (data as Record<string, unknown>)[field]];
    const kept: unknown = Array.isArray(value) ? value.slice(0, cut.derivedLength) : value;
    if (Array.isArray(kept) && Array.isArray(whole) && kept.length < whole.length)
      truncated.push({ field, shown: kept.length, total: whole.length });
    shown[field] = kept;
  }
  return { data: shown, truncated };
}

/** The parts of an answer that can be cut. */
export function partsOf(data: object, page: Page, layout: AnswerLayout): AnswerPart[] {
  const parts: AnswerPart[] = [];
  mapParts(data, layout, (field, value) =>
    parts.push({ field, value: typeof value === 'string' ? value : pageOf(value, field, page) }),
  );
  return parts.filter(({ value }) => value.length > 0);
}

/** Shortens the lists and strings inside an item of a list. */
export function cutItem(item: unknown, field: string, inner: number, truncated: Truncation[]): unknown {
  if (typeof item === 'string') return cutText(item, field, inner * CHARACTERS_PER_ENTRY, truncated);
  if (!Array.isArray(item)) return mapFields(item, (key, value) => cutItem(value, `${field}.${key}`, inner, truncated));
  if (item.length > inner) truncated.push({ field, shown: inner, total: item.length });
  return item.slice(0, inner).map((each, index) => cutItem(each, `${field}[${index}]`, inner, truncated));
}

/** Shortens the layout's `details` in a list's items. One notice, as for `results[].regions`, sums up each kind. */
export function shortenDetails(
  list: { field: string; value: unknown[] },
  detail: number | undefined,
  { details }: AnswerLayout,
  truncated: Truncation[],
): unknown[] {
  if (!details || detail === undefined) return list.value;
  const leastLengths = new Map(Object.entries(details));
  const sums = new Map<string, Truncation>();
  const visit = (value: unknown, field: string, times: number, least?: number): unknown => {
    const isText = typeof value === 'string';
    if (!isText && !Array.isArray(value))
      return mapFields(value, (key, each) => visit(each, `${field}.${key}`, times, leastLengths.get(key)));
    const length = Math.min(value.length, (least ?? Infinity) * times);
    const { shown = 0, total = 0 } = sums.get(field) ?? {};
    sums.set(field, { field, shown: shown + length, total: total + value.length });
    if (isText) return length < value.length ? `${wholeCharacters(value.slice(0, length))}…` : value;
    return value.slice(0, length).map((each) => visit(each, `${field}[]`, times));
  };
  const items = list.value.map((item, index) =>
    visit(item, `${list.field}[]`, 1 + Math.ceil((detail - index) / list.value.length)),
  );
  truncated.push(...[...sums.values()].filter(({ shown, total }) => shown < total));
  return items;
}

/** The start of a text, if possible up to the end of a line. */
export function prefixOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf('\n', length);
  return wholeCharacters(text.slice(0, lineEnd > Math.max(0, length - LONGEST_DROPPED_LINE) ? lineEnd : length));
}

function cutText(text: string, field: string, wanted: number, truncated: Truncation[]): string {
  const length = Math.max(SHORTEST_CUT_TEXT, wanted);
  if (text.length <= length) return text;
  const shown = prefixOf(text, length);
  truncated.push({ field, shown: shown.length, total: text.length });
  // A diff comes from a write, which must not be repeated for the sake of its answer.
  const call = field === 'diff' ? 'a dry run' : 'a call';
  // The added line is valid in no language, so code that was cut cannot be written back by mistake.
  return `${shown}\n… cut here (${text.length - shown.length} more characters): ${call} with any limit gives them …`;
}

function pageOf(items: unknown[], field: string, { offset = 0, limit = Infinity }: Page): unknown[] {
  const start = offset >= items.length && isOnEveryPage(field) ? 0 : offset;
  return items.slice(start, start + limit);
}

/** Copies `data` with each list and long text outside any list replaced. Derived fields stay as they are. */
function mapParts(
  data: object,
  { derived = {} }: AnswerLayout,
  replace: (field: string, value: unknown[] | string) => unknown,
): Record<string, unknown> {
  const visit = (field: string, value: unknown): unknown => {
    if (Object.hasOwn(derived, field)) return value;
    const isPart = Array.isArray(value) || (typeof value === 'string' && value.length > SHORTEST_CUT_TEXT);
    return isPart ? replace(field, value) : mapFields(value, (key, each) => visit(`${field}.${key}`, each));
  };
  return mapFields(data, visit) as Record<string, unknown>;
}

/** Copies an object with each field replaced. Any other value stays as it is. */
function mapFields(value: unknown, replace: (key: string, value: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, replace(key, each)]));
}

/** Drops the half of a surrogate pair that a cut has left at the end. */
function wholeCharacters(text: string): string {
  return text.replace(/\p{Cs}$/u, '');
}
