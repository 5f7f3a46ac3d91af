// Renames the doubtful occurrences that the caller has confirmed, by passing their `file:line` in the input `also`.
import { PlumblineError } from '../../base/errors';
import type { SyntaxNode } from '../../syntax/tree';
import type { FileEdit } from '../edit/file-edits';
import { nodeAt } from '../source';
import { occurrences, type RenameContext, type SourceReader } from './context';
import type { FileDraft } from './file-draft';
import type { RemainingOccurrence } from './remaining-occurrences';
import { replacementAt } from './shorthands';

export function fileAndLineOf({ file, line }: Pick<RemainingOccurrence, 'file' | 'line'>): string {
  return `${file}:${line}`;
}

/** The occurrences on the confirmed lines. One in plain text counts only if its line has no other kind. */
export function confirmedAmong(
  words: readonly RemainingOccurrence[],
  also: ReadonlySet<string>,
): RemainingOccurrence[] {
  const onLines = words.filter((word) => also.has(fileAndLineOf(word)));
  const doubtful = new Set(onLines.filter(({ reason }) => reason !== 'text').map(fileAndLineOf));
  return onLines.filter((word) => word.reason !== 'text' || !doubtful.has(fileAndLineOf(word)));
}

/**
 * Throws if the caller has confirmed a line that was never listed. `listed` has the lines of all attempts, since
 * confirming one line may settle others.
 */
export function checkConfirmed(also: ReadonlySet<string>, listed: ReadonlySet<string>): void {
  const unlisted = [...also].find((place) => !listed.has(place));
  if (unlisted === undefined) return;
  throw new PlumblineError(
    'INVALID_INPUT',
    `${unlisted} is not among not_renamed or mentions, so nothing was changed. Call again without also to see them.`,
  );
}

/** Adds the confirmed occurrences in one parsed file to its draft. */
export function addConfirmed(draft: FileDraft, words: readonly RemainingOccurrence[], rename: RenameContext): void {
  const { language, tree } = draft.source;
  // Where the variable's uses are confirmed too, the pattern that binds it needs no alias.
  const renamesVariable = words.some(({ isImported }) => isImported);
  for (const { offset, reason } of words) {
    const isPattern = language.editing?.declaresVariable?.(nodeAt(tree!, offset)) ?? false;
    const renamed = isPattern
      ? { prop: true, variable: renamesVariable }
      : { prop: reason === 'key', variable: reason !== 'key' };
    draft.changes.set(offset, { ...replacementAt(draft.source, offset, renamed, rename), origin: 'confirmed' });
    renameParameterUses(draft, offset, rename.newName);
  }
}

/** If the name at an offset is a parameter, as one that asks for a pytest fixture is, renames its uses too. */
export function renameParameterUses(draft: FileDraft, offset: number, newName: string): void {
  const { text, tree, language } = draft.source;
  const runtimeAccess = language.conventions?.runtimeAccess;
  if (!runtimeAccess?.usesOfParameter) return;
  const name = nodeAt(tree!, offset);
  const usesOf = (word: string): SyntaxNode[] =>
    runtimeAccess.usesOfParameter!(name, () => occurrences(text, word).map((at) => nodeAt(tree!, at)));
  const uses = usesOf(name.text);
  if (uses.length > 0 && usesOf(newName).length > 0)
    throw new PlumblineError(
      'CONFLICT',
      `${newName} is used in a function of ${draft.file} that takes ${name.text}. Nothing was changed; choose another name.`,
    );
  for (const { start } of uses) draft.changes.set(start, { text: newName, origin: 'confirmed' });
}

/** The edit of a file that has no grammar, such as a template or a notebook. */
export function textEdit(
  file: string,
  words: readonly RemainingOccurrence[],
  { oldName, newName }: RenameContext,
  host: SourceReader,
): FileEdit {
  const before = host.read(file);
  const edits = words.map(({ offset, spelling }) => ({ offset, ...(spelling ?? { old: oldName, new: newName }) }));
  if (edits.some(({ offset, old }) => !before.startsWith(old, offset)))
    throw new PlumblineError('CONFLICT', `${file} has changed during the call. Try again.`, { details: { file } });
  edits.sort((a, b) => a.offset - b.offset);
  const pieces = edits.map((edit, at) => edit.new + before.slice(edit.offset + edit.old.length, edits[at + 1]?.offset));
  return { file, before, after: before.slice(0, edits[0]?.offset) + pieces.join('') };
}
