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

/** A unified diff, with `context` unchanged lines around each change. */
export function diffOf(edits: readonly FileEdit[], context: number): string {
  const options = { context, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MAX_CHANGED_LINES };
  return edits
    .map(
      ({ file, before, after, movedTo = file }) =>
        createTwoFilesPatch(`a/${file}`, `b/${movedTo}`, before, after, undefined, undefined, options) ??
        `Files a/${file} and b/${movedTo} differ in more than ${MAX_CHANGED_LINES} lines\n`,
    )
    .join('');
}
