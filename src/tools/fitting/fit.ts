// Shares the room of an answer among its lists and long texts.
//
// Each part grows in steps: a list by an item, a text or a very large item by a piece. Every part takes its first step,
// so that no list reads as empty. The other steps are taken as in weighted fair queueing: next comes the one after which
// its part has the fewest bytes for its weight. So short lists come whole, and long ones share the rest. A part whose
// next step does not fit stops there, and the others go on. What is left then goes to the details of the items.
import type { Truncation } from '../envelope';
import {
  applyCut,
  CHARACTERS_PER_ENTRY,
  cutItem,
  partsOf,
  shortenDetails,
  SHORTEST_CUT_TEXT,
  type AnswerPart,
  type Cut,
  type CutData,
  type Extent,
  type Page,
} from './cut';
import { weightOf, type AnswerLayout } from './layout';

/**
 * An item that takes more than this share of the room may be shown in part. A smaller one is left for the next page,
 * which has it whole. The first item of each list has to be shown, and so has a lower threshold.
 */
const LARGE_ITEM_SHARE = { first: 1 / 16, later: 1 / 4 };
/** The weight of a text such as a function's code, if it cannot be whole. */
const TEXT_WEIGHT = 12;

interface GrowthStep extends Extent {
  field: string;
  /** About how large the part is after this step. */
  bytes: number;
}

/** Pages `data`, and cuts it until the JSON of the result has at most `maxBytes`. */
export function fitAnswer(data: object, page: Page, maxBytes: number, layout: AnswerLayout = {}): CutData {
  if (maxBytes === Infinity) return applyCut(data, { page }, layout);
  const fits = (cut: Cut): boolean => bytesOf(applyCut(data, cut, layout)) <= maxBytes;
  const parts = partsOf(data, page, layout).map((part) => ({ ...part, steps: stepsOf(part, maxBytes, layout) }));
  // A list of thousands is never serialised whole.
  const mayFit = parts.every(({ steps }) => steps.at(-1)!.bytes <= maxBytes);
  if (mayFit && fits({ page })) return applyCut(data, { page }, layout);

  const firstSteps = (among: typeof parts): Cut => ({
    page,
    extents: new Map(among.map(({ field, steps }) => [field, steps[0]!])),
    detail: 0,
  });
  const sharing = parts.filter(({ field, value }) => Array.isArray(value) || weightOf(field, layout) !== undefined);
  const growing = fits(firstSteps(sharing)) ? sharing : parts;
  const least = firstSteps(growing);
  if (!fits(least)) {
    const derivedLength = greatestFitting(maxBytes, (length) => fits({ ...least, derivedLength: length }));
    return applyCut(data, { ...least, derivedLength }, layout);
  }
  const grown = grow(least, inFairOrder(growing, layout), fits);
  const mostDetail = layout.details ? maxBytes : 0;
  const detail = greatestFitting(mostDetail, (each) => fits({ ...grown, detail: each }));
  return applyCut(data, { ...grown, detail }, layout);
}

/**
 * The greatest number up to `most` that fits, or 0. Trying a number costs as much as serialising that many items, so
 * the search doubles from 1 before it bisects. `fits` is only nearly monotonic, as a list that is whole needs no notice
 * of a cut. So the result always fits, but a slightly greater number may too.
 */
export function greatestFitting(most: number, fits: (count: number) => boolean): number {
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

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value ?? null));
}

function grow(start: Cut, steps: GrowthStep[], fits: (cut: Cut) => boolean): Cut {
  let [cut, waiting] = [start, steps];
  const after = (count: number): Cut => ({
    ...cut,
    extents: new Map([...(cut.extents ?? []), ...waiting.slice(0, count).map((step) => [step.field, step] as const)]),
  });
  while (waiting.length > 0) {
    const taken = greatestFitting(waiting.length, (count) => fits(after(count)));
    const stopped = waiting[taken]?.field;
    [cut, waiting] = [after(taken), waiting.slice(taken).filter(({ field }) => field !== stopped)];
  }
  return cut;
}

/** All steps but each part's first. Those of the asides come after the others. */
function inFairOrder(parts: (AnswerPart & { steps: GrowthStep[] })[], layout: AnswerLayout): GrowthStep[] {
  const turns = parts.flatMap(({ field, value, steps }) => {
    const weight = weightOf(field, layout) ?? (Array.isArray(value) ? 1 : TEXT_WEIGHT);
    return steps.slice(1).map((step) => ({ step, isAside: weight === 0, time: step.bytes / (weight || 1) }));
  });
  return turns.sort((a, b) => Number(a.isAside) - Number(b.isAside) || a.time - b.time).map(({ step }) => step);
}

/** The steps of a part, up to its end or to the first that is too large by itself. */
function stepsOf({ field, value }: AnswerPart, maxBytes: number, layout: AnswerLayout): GrowthStep[] {
  const steps: GrowthStep[] = [];
  for (const step of typeof value === 'string' ? textSteps(value) : listSteps(field, value, maxBytes, layout)) {
    steps.push({ ...step, field });
    if (step.bytes > maxBytes) break;
  }
  return steps;
}

function* textSteps(text: string): Generator<Omit<GrowthStep, 'field'>> {
  for (let length = SHORTEST_CUT_TEXT; length < text.length; length += CHARACTERS_PER_ENTRY)
    yield { length, bytes: length };
  yield { length: text.length, bytes: text.length };
}

function* listSteps(
  field: string,
  items: unknown[],
  maxBytes: number,
  layout: AnswerLayout,
): Generator<Omit<GrowthStep, 'field'>> {
  let before = 0;
  for (const [index, whole] of items.entries()) {
    const [item] = shortenDetails({ field, value: [whole] }, 0, layout, []);
    const [length, size] = [index + 1, bytesOf(item)];
    const isLarge = size > maxBytes * LARGE_ITEM_SHARE[index === 0 ? 'first' : 'later'];
    for (let inner = 1, largest = 0; isLarge; inner++) {
      const notices: Truncation[] = [];
      const bytes = bytesOf([cutItem(item, field, inner, notices), ...notices]);
      if (notices.length === 0) break;
      // A piece may be smaller than the one before, since it needs fewer notices.
      if (bytes > largest && bytes < size) yield { length, inner, bytes: before + (largest = bytes) };
    }
    before += size + 1;
    yield { length, bytes: before };
  }
}
