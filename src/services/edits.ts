// Applies an edit to the workspace. Edits run one at a time, only on files that are as the index has them, and never on
// a file with unsaved changes in an editor.
import path from 'node:path';
import { PlumblineError } from '../base/errors';
import type { FileEdit } from '../change/edit/file-edits';
import type { LiveIndex } from '../index/live-index';
import { UnwritableCacheError } from '../storage/cache';
import { asOnlyWriter, editableText, writeFiles, type Write, changedMeanwhileError } from '../storage/writing/writing';
import { codeOf } from '../workspace/notebooks/script';
import { withCode } from '../workspace/notebooks/write-back';

interface EditableWorkspace extends Pick<LiveIndex, 'root' | 'graph' | 'indexer'> {
  /** The files with unsaved changes in any editor. */
  readonly unsavedFiles: ReadonlySet<string>;
}

export interface EditPlan {
  edits: FileEdit[];
  /** True if the edits are only to be shown, and not written. */
  isPreview: boolean;
}

export interface EditOptions {
  /** The files that the plan reads, where '' is all. They are indexed again once no other edit can come between. */
  files: readonly string[];
  /** Whether a backup is kept in the cache folder, and if so whether the path of its file or its folder is returned. */
  backup: 'none' | 'file' | 'folder';
  signal: AbortSignal;
}

/**
 * Runs `plan` while the graph cannot change, writes the edits that it returns, and updates the index. The result's
 * `backup` is the path of the old content, if that was kept.
 */
export async function applyEdits<Plan extends EditPlan>(
  workspace: EditableWorkspace,
  options: EditOptions,
  plan: () => Promise<Plan>,
): Promise<Plan & { backup?: string }> {
  let hasBegun = false;
  try {
    return await asOnlyWriter(workspace.root, () => {
      hasBegun = true;
      return planAndWrite(workspace, options, plan);
    });
  } catch (error) {
    if (hasBegun || !(error instanceof UnwritableCacheError)) throw error;
    // The lock for writing lies in the cache folder. A preview stores nothing, so it can do without both.
    await updateFiles(workspace, options.files);
    const planned = await workspace.indexer.betweenUpdates(plan);
    if (writesNothing(planned)) return planned;
    throw error;
  }
}

async function planAndWrite<Plan extends EditPlan>(
  workspace: EditableWorkspace,
  { files, backup, signal }: EditOptions,
  plan: () => Promise<Plan>,
): Promise<Plan & { backup?: string }> {
  const { root, indexer } = workspace;
  await updateFiles(workspace, files);
  const touched: string[] = [];
  try {
    return await indexer.betweenUpdates(async () => {
      const planned = await plan();
      if (writesNothing(planned)) return planned;
      const writes = planned.edits.flatMap((edit) => writesOf(onDisk(workspace, edit)));
      refuseUnsavedFiles(workspace, writes);
      signal.throwIfAborted();
      touched.push(...writes.map(({ file }) => file));
      const kept = await writeFiles(root, writes, backup !== 'none');
      return { ...planned, backup: kept && backup === 'file' ? path.join(kept, planned.edits[0]!.file) : kept };
    });
  } finally {
    await indexer.update(touched, 'content');
  }
}

/** Named files are compared by content. That would be too slow for the whole workspace, whose stamps are trusted. */
function updateFiles({ indexer }: EditableWorkspace, files: readonly string[]): Promise<void> {
  return indexer.update(files, files.includes('') ? 'stamp' : 'content');
}

function writesNothing({ isPreview, edits }: EditPlan): boolean {
  return isPreview || edits.length === 0;
}

/**
 * Turns an edit of a file's code into one of its whole text, which differ for a notebook. Throws if the file has changed
 * since it was indexed or read, or is not UTF-8.
 */
function onDisk({ root, graph }: EditableWorkspace, edit: FileEdit): FileEdit {
  const before = editableText(root, edit.file, graph.file(edit.file)?.hash);
  if (codeOf(edit.file, before) !== edit.before) throw changedMeanwhileError(edit.file);
  return { ...edit, before, after: withCode(edit.file, before, edit.after) };
}

/** A move is two writes. The new file is created first, and gets the mode of the old one, which is then deleted. */
function writesOf({ file, before, after, movedTo }: FileEdit): Write[] {
  const [was, is] = [Buffer.from(before), Buffer.from(after)];
  if (movedTo === undefined) return [{ file, before: was, after: is }];
  return [
    { file: movedTo, before: undefined, after: is, like: file },
    { file, before: was, after: undefined },
  ];
}

function refuseUnsavedFiles(workspace: EditableWorkspace, writes: readonly Write[]): void {
  const open = workspace.unsavedFiles;
  const unsaved = writes.map(({ file }) => file).filter((file) => open.has(file));
  if (unsaved.length === 0) return;
  throw new PlumblineError(
    'CONFLICT',
    `${unsaved.join(', ')} has unsaved changes in the editor, so nothing was written. Ask the user to save or revert it.`,
    { details: { unsaved } },
  );
}
