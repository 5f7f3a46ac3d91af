// The changes that an edit makes to files, and their diff.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

export interface FileEdit {
  file: string;
  /** The file's code, which for a notebook is its script. */
  before: string;
  after: string;
  /** The file's new path, if it moves. */
  movedTo?: string | undefined;
}

/** The time to compute a diff grows with the square of the changed lines. A larger change is only named. */
const MAX_CHANGED_LINES = 4000;

/** A unified diff of as many whole lines as fit in `maxLength`, and then a line that says how many are left. */
export function diffOf(edits: readonly FileEdit[], context: number, maxLength = Infinity): string {
  const options = { context, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_CHANGED_LINES };
  const diff = edits
    .map(
      ({ file, before, after, movedTo = file }) =>
        createTwoFilesPatch(`a/${file}`, `b/${movedTo}`, before, after, undefined, undefined, options) ??
        `Files a/${file} and b/${movedTo} differ in more than ${MAX_CHANGED_LINES} lines\n`,
    )
    .join('');
  if (diff.length <= maxLength) return diff;
  const shown = diff.slice(0, diff.lastIndexOf('\n', maxLength) + 1);
  return `${shown}… ${diff.slice(shown.length).split('\n').length - 1} more lines\n`;
}
