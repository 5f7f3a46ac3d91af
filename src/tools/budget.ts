// Pages the lists in a tool's answer, and cuts the answer until it fits the client's size limit, so that no tool has to
// do either itself.
//
// `applyCut` copies an answer with its lists and strings shortened to the lengths in a `CutLengths`. Fitting is a
// search for the greatest lengths at which that copy's JSON is small enough. The outer lists are shortened first. If
// one item of each is still too large, the lists and strings inside the items are shortened. Strings outside any list,
// such as a function's code, are shortened last. Every cut is reported in `metadata.truncated`.
import { counted } from '../base/plural';
import type { Envelope, Metadata, Truncation } from './envelope';
import type { ToolContext } from './tool';

const KILOBYTE = 1024;
/** When a long string such as a function's code has to be cut, the lists may take this share of the answer. */
const SHARE_FOR_LISTS = 0.25;
/** The share of the answer that the warnings may take. The names of unsaved files may take as much again. */
const SHARE_FOR_NOTICES = 0.25;
/** Strings up to this length are never cut, so verdicts, statuses, ids and paths always stay whole. */
const SHORTEST_CUT_TEXT = 400;
/** When a single item is too large, its strings keep this many characters for each entry that its lists keep. */
const CHARACTERS_PER_ENTRY = 40;
/** `next_offset` may grow from null to a number once the page has been cut. */
const NEXT_OFFSET_BYTES = 4;
/** Only its digits count: room is kept for them while the duration is not yet known. */
const LONGEST_CALL_MS = 99_999_999;

export interface FittedData {
  data: unknown;
  truncated: Truncation[];
}

export interface Page {
  limit?: number;
  offset?: number;
}

/** How one call's answer is to be paged and cut. */
export interface FitOptions {
  page: Page;
  maxBytes: number;
  asides?: readonly string[];
  /** For a tool that does its own paging with `items` and `next_offset`: the offset that the caller gave it. */
  ownOffset?: number;
}

interface CutLengths {
  /** How many items are skipped at the start of each outer list. */
  offset: number;
  /** The length of the lists that are not inside another list, such as `results` and `relationships.calls`. */
  outer: number;
  /** The length of the lists inside those, such as `results[0].regions`. It also bounds the strings there. */
  inner: number;
  /** The length, in characters, of the strings that are in no list, such as `code`. */
  text: number;
  /**
   * The tool's less important lists (see `asides` in `tool.ts`), which get `lag` fewer items than `outer`, but at least
   * one. `lag` is the length of the longest other list, so these grow only once all the others are whole.
   */
  asides?: { fields: readonly string[]; lag: number };
}

/** The size limit of this client's answers. A call that gives `limit` is not held to it. */
export function maxAnswerBytes({ engine, session }: Pick<ToolContext, 'engine' | 'session'>): number {
  return session.editor || session.wholeAnswers
    ? Infinity
    : Math.floor(engine.config.values.output.max_answer_kb * KILOBYTE);
}

/** The most bytes that data may have for `fitEnvelope` to leave it as it is. */
export function roomForData(metadata: Metadata, tier: Envelope['tier_applied'], maxBytes: number): number {
  const notices = { ...fitNotices(metadata, maxBytes * SHARE_FOR_NOTICES), truncated: [] };
  const empty = { data: null, error: null, tier_applied: tier, duration_ms: LONGEST_CALL_MS, metadata: notices };
  return maxBytes - bytesOf(empty) - NEXT_OFFSET_BYTES;
}

/** `maxBytes` limits the whole envelope as compact JSON. An error is cut to fit just as data is. */
export function fitEnvelope(envelope: Envelope, { page, maxBytes, asides, ownOffset }: FitOptions): Envelope {
  const { truncated: ownCuts = [], ...notices } = fitNotices(envelope.metadata, maxBytes * SHARE_FOR_NOTICES);
  const emptyEnvelope = { ...envelope, data: null, error: null, metadata: { ...notices, truncated: ownCuts } };
  // What is measured later is a `{data, truncated}` object, so the bytes of those two keys are added back here.
  const room = maxBytes - bytesOf(emptyEnvelope) + bytesOf({ data: 0, truncated: 0 }) - NEXT_OFFSET_BYTES;
  const fitted = envelope.error
    ? fitAnswer({ error: envelope.error }, {}, room)
    : fitAnswer(envelope.data as object, page, room, asides);

  // If the tool has cut a list that is cut again here, only the tool knows its full length.
  const cuts = new Map(ownCuts.map((cut) => [cut.field, cut]));
  for (const cut of fitted.truncated) cuts.set(cut.field, { ...cut, total: cuts.get(cut.field)?.total ?? cut.total });
  const metadata = { ...(cuts.size > 0 && { truncated: [...cuts.values()] }), ...notices };
  if (envelope.error) return { ...envelope, ...(fitted.data as Pick<typeof envelope, 'error'>), metadata };
  return { ...envelope, data: withNextOffset(fitted, ownOffset), metadata };
}

/**
 * Cuts all outer lists to the same length, the greatest that fits, so that one offset leads to the next page of each.
 * The lists in `asides` are the exception: they keep one item until the other lists are whole. That does not break
 * paging through them, because a call that gives `limit` is not cut to fit.
 */
export function fitAnswer(data: object, page: Page, maxBytes: number, asides: readonly string[] = []): FittedData {
  const asked: CutLengths = {
    offset: page.offset ?? 0,
    outer: page.limit ?? Infinity,
    inner: Infinity,
    text: Infinity,
  };
  if (maxBytes === Infinity) return applyCut(data, asked);

  // Cutting every list to nothing is a way to learn the length of each.
  const others = applyCut(data, { ...asked, outer: 0 }).truncated.filter(({ field }) => !isUnderAny(asides, field));
  asked.asides = { fields: asides, lag: Math.max(0, ...others.map(({ total }) => total - asked.offset)) };
  const sizeAt = (cut: CutLengths): number => bytesOf(applyCut(data, cut));
  const withWholeTexts = cutLists(asked, maxBytes, sizeAt);
  if (sizeAt(withWholeTexts) <= maxBytes) return applyCut(data, withWholeTexts);

  // The strings have to be cut too. The lists get a fixed share of the room, and the strings take the rest.
  const emptySize = sizeAt({ ...asked, outer: 0, text: 0 });
  const lists = cutLists({ ...asked, text: 0 }, Math.min(maxBytes, emptySize + maxBytes * SHARE_FOR_LISTS), sizeAt);
  return applyCut(data, {
    ...lists,
    text: greatestFitting(maxBytes, (text) => sizeAt({ ...lists, text }) <= maxBytes),
  });
}

function cutLists(asked: CutLengths, maxBytes: number, sizeAt: (cut: CutLengths) => number): CutLengths {
  // An item takes two bytes at least, so no longer list can fit.
  const longest = Math.ceil(maxBytes / 2);
  const outer = greatestFitting(
    Math.min(asked.outer, longest),
    (length) => sizeAt({ ...asked, outer: length }) <= maxBytes,
  );
  if (outer > 0) return { ...asked, outer };
  // One item of each list is always shown, or paging could never get past it.
  const inner = greatestFitting(longest, (length) => sizeAt({ ...asked, outer: 1, inner: length }) <= maxBytes);
  return { ...asked, outer: 1, inner };
}

/**
 * The greatest length up to `most` that fits, or 0. Trying a length costs as much as serialising that many items, so
 * the search doubles from 1 before it bisects. `fits` is only nearly monotonic, as a list that is whole needs no notice
 * of a cut. So the result always fits, but a slightly greater length may too.
 */
function greatestFitting(most: number, fits: (length: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= most && fits(high)) [low, high] = [high, high * 2];
  high = Math.min(high, Math.floor(most) + 1);
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function applyCut(data: object, cut: CutLengths): FittedData {
  const truncated: Truncation[] = [];
  function visitText(text: string, field: string, isInner: boolean): string {
    const length = Math.max(SHORTEST_CUT_TEXT, isInner ? cut.inner * CHARACTERS_PER_ENTRY : cut.text);
    if (text.length <= length) return text;
    const shown = prefixOf(text, length);
    truncated.push({ field, shown: shown.length, total: text.length });
    // The added line is valid in no language, so code that was cut cannot be written back by mistake.
    return `${shown}\n… cut here (${text.length - shown.length} more characters): a call with any limit gives them …`;
  }
  function visit(value: unknown, field: string, isInner: boolean): unknown {
    if (typeof value === 'string') return visitText(value, field, isInner);
    if (typeof value !== 'object' || value === null || (isInner && cut.inner === Infinity)) return value;
    if (!Array.isArray(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, field ? `${field}.${key}` : key, isInner)]),
      );
    }
    const lag = cut.asides && isUnderAny(cut.asides.fields, field) ? cut.asides.lag : 0;
    const outer = Math.max(Math.min(1, cut.outer), cut.outer - lag);
    const shown = isInner ? value.slice(0, cut.inner) : value.slice(cut.offset, cut.offset + outer);
    if (shown.length < value.length) truncated.push({ field, shown: shown.length, total: value.length });
    return shown.map((item, index) => visit(item, `${field}[${index}]`, true));
  }
  return { data: visit(data, '', false), truncated };
}

/**
 * The start of a text, ending with a whole line unless that loses over half of `length`. It splits no surrogate pair.
 */
function prefixOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf('\n', length);
  return text.slice(0, lineEnd > length / 2 ? lineEnd : length).replace(/\p{Cs}$/u, '');
}

/** If a tool's own page is cut further, the next page has to begin at the first item that was left out. */
function withNextOffset({ data, truncated }: FittedData, ownOffset = 0): unknown {
  const cut = truncated.find(({ field }) => field === 'items');
  return cut && 'next_offset' in (data as object) ? { ...(data as object), next_offset: ownOffset + cut.shown } : data;
}

/** Keeps the first warnings and unsaved files that fit. One more warning says how many warnings were left out. */
function fitNotices(metadata: Metadata, maxBytes: number): Metadata {
  const firstOf = (all: string[], room: number): string[] =>
    all.slice(0, greatestFitting(all.length, (count) => bytesOf(all.slice(0, count)) <= room) || 1);
  const fitted = { ...metadata };
  if (metadata.unsaved) fitted.unsaved = firstOf(metadata.unsaved, maxBytes);
  if (metadata.warnings) {
    fitted.warnings = firstOf(metadata.warnings, maxBytes);
    const omitted = metadata.warnings.length - fitted.warnings.length;
    if (omitted > 0)
      fitted.warnings.push(`… and ${counted(omitted, 'more warning')}. A call with any limit gives all.`);
  }
  return fitted;
}

function isUnderAny(topFields: readonly string[], field: string): boolean {
  return topFields.includes(field.split('.')[0]!);
}

function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
