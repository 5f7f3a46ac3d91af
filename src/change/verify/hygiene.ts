// Finds the conflict markers and syntax errors that a change has left in a file.
import { parse, type ParseError } from 'jsonc-parser';
import { messageOf } from '../../base/errors';
import type { Limits } from '../../base/limits';
import { languageOf } from '../../languages/registry';
import { Lines } from '../../syntax/lines';
import { hashOf } from '../../workspace/files';
import { isNotebook } from '../../workspace/notebooks/cells';
import { kernelOfScript } from '../../workspace/notebooks/script';
import { multisetDiff } from '../multiset-diff';
import { addedProblems, parseSource } from '../source';

export interface FileProblem {
  file: string;
  line: number;
  problem: string;
}

/** Matches the first and the last marker of a conflict. The middle row of `=` may also underline a heading. */
const MARKER = /^\uFEFF?(<{7}|>{7})(?: .*)?$/gm;
const JSON_FILE = /\.jsonc?$/i;
/** One mistake often causes many syntax errors, and the first is the one to fix. */
const MAX_ERRORS = 5;

/** What was wrong with a file before a change. It quotes no text, so it can be stored for a file with credentials. */
export interface ExistingProblems {
  /** The hash of each conflict marker's line. */
  markers: string[];
  isBrokenJson: boolean;
}

export function existingProblemsOf(file: string, text: string): ExistingProblems {
  const markers = (text.match(MARKER) ?? []).map((marker) => hashOf(marker));
  return { markers, isBrokenJson: shouldBeJson(file, text) && firstJsonError(text) !== undefined };
}

/** `before` is undefined for a new file. Markers that it had already, as a page about git has, do not count. */
export function newConflictMarkers(file: string, before: ExistingProblems | undefined, after: string): FileProblem[] {
  const { added } = multisetDiff(before?.markers ?? [], [...after.matchAll(MARKER)], ([marker]) => hashOf(marker));
  // A conflict is reported once, where it begins.
  const begins = added.filter(([, sign], i) => sign!.startsWith('<') || !added[i - 1]?.[1]!.startsWith('<'));
  const lines = begins.length > 0 ? new Lines(after) : undefined;
  return begins.map(({ index }) => ({ file, line: lines!.at(index), problem: 'conflict marker' }));
}

export function newJsonErrors(file: string, before: ExistingProblems | undefined, after: string): FileProblem[] {
  const offset = shouldBeJson(file, after) && !before?.isBrokenJson ? firstJsonError(after) : undefined;
  if (offset === undefined) return [];
  return [{ file, line: new Lines(after).at(offset), problem: 'syntax error: this is not JSON' }];
}

export async function newSyntaxErrors(
  file: string,
  before: string | undefined,
  after: string,
  limits: Limits,
): Promise<FileProblem[]> {
  if (!languageOf(file, after)?.syntax) return [];
  try {
    const old = before === undefined ? undefined : await parseSource(file, before, limits);
    const added = addedProblems(old, await parseSource(file, after, limits)).slice(0, MAX_ERRORS);
    return added.map(({ line, message }) => ({ file, line, problem: `syntax error: ${message}` }));
  } catch (error) {
    return [{ file, line: 1, problem: messageOf(error) }];
  }
}

function firstJsonError(text: string): number | undefined {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true, allowEmptyContent: true });
  return errors[0]?.offset;
}

/** A notebook is given as its script, unless it could not be read. */
function shouldBeJson(file: string, text: string): boolean {
  return JSON_FILE.test(file) || (isNotebook(file) && kernelOfScript(text) === undefined);
}
