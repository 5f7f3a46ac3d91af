// Pages a tool's answer, and makes its envelope fit the client's size limit, so that no tool has to do either itself.
// `fitting/` chooses what is kept. Every cut is reported in `metadata.truncated`.
import { counted } from '../base/plural';
import type { Envelope, Metadata } from './envelope';
import { prefixOf, type CutData, type Page } from './fitting/cut';
import { bytesOf, fitAnswer, greatestFitting } from './fitting/fit';
import type { AnswerLayout } from './fitting/layout';
import type { ToolContext } from './tool';

const KILOBYTE = 1024;
/** The share of the answer that the warnings may take. The names of unsaved files may take as much again. */
const SHARE_FOR_NOTICES = 0.25;
/** `next_offset` may grow from null to a number once the page has been cut. */
const NEXT_OFFSET_BYTES = 4;
/** Only its digits count: room is kept for them while the duration is not yet known. */
const LONGEST_CALL_MS = 99_999_999;

/** How one call's answer is to be paged and cut. */
export interface FitOptions {
  page: Page;
  maxBytes: number;
  layout?: AnswerLayout;
  /** For a tool that does its own paging with `items` and `next_offset`: the offset that the caller gave it. */
  ownOffset?: number;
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
export function fitEnvelope(envelope: Envelope, { page, maxBytes, layout, ownOffset }: FitOptions): Envelope {
  const { truncated: ownCuts = [], ...notices } = fitNotices(envelope.metadata, maxBytes * SHARE_FOR_NOTICES);
  const emptyEnvelope = { ...envelope, data: null, error: null, metadata: { ...notices, truncated: ownCuts } };
  // What is measured later is a `{data, truncated}` object, so the bytes of those two keys are added back here.
  const room = maxBytes - bytesOf(emptyEnvelope) + bytesOf({ data: 0, truncated: 0 }) - NEXT_OFFSET_BYTES;
  const fitted = envelope.error
    ? fitAnswer({ error: envelope.error }, {}, room)
    : fitAnswer(envelope.data as object, page, room, layout);

  // If the tool has cut a list that is cut again here, only the tool knows its full length.
  const cuts = new Map(ownCuts.map((cut) => [cut.field, cut]));
  for (const cut of fitted.truncated) cuts.set(cut.field, { ...cut, total: cuts.get(cut.field)?.total ?? cut.total });
  const metadata = { ...(cuts.size > 0 && { truncated: [...cuts.values()] }), ...notices };
  if (envelope.error) return { ...envelope, ...(fitted.data as Pick<typeof envelope, 'error'>), metadata };
  return { ...envelope, data: withNextOffset(fitted, ownOffset), metadata };
}

/** If a tool's own page is cut further, the next page has to begin at the first item that was left out. */
function withNextOffset({ data, truncated }: CutData, ownOffset = 0): unknown {
  const cut = truncated.find(({ field }) => field === 'items');
  return cut && 'next_offset' in (data as object) ? { ...(data as object), next_offset: ownOffset + cut.shown } : data;
}

/** Keeps the first warnings and unsaved files that fit. One more warning says how many warnings were left out. */
function fitNotices(metadata: Metadata, maxBytes: number): Metadata {
  const firstOf = (all: string[], room: number): string[] =>
    all.slice(0, greatestFitting(all.length, (count) => bytesOf(all.slice(0, count)) <= room) || 1);
  const shortened = (text: string): string =>
    bytesOf(text) <= maxBytes
      ? text
      : `${prefixOf(
          text,
          greatestFitting(text.length, (length) => bytesOf(text.slice(0, length)) <= maxBytes / 2),
        )}…`;
  const fitted = { ...metadata };
  if (metadata.unsaved) fitted.unsaved = firstOf(metadata.unsaved, maxBytes);
  if (metadata.warnings) {
    fitted.warnings = firstOf(metadata.warnings.map(shortened), maxBytes);
    const omitted = metadata.warnings.length - fitted.warnings.length;
    if (omitted > 0)
      fitted.warnings.push(`… and ${counted(omitted, 'more warning')}. A call with any limit gives all.`);
  }
  return fitted;
}
