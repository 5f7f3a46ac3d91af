// Changes several files of a workspace, all or none, while no other engine writes to it.
//
// A write takes four steps. It is recorded in a journal in the cache folder. The new contents are staged beside their
// files. Each is put in place, unless another program has changed the file. Last, the old files are removed. A failure
// undoes the write at once, and after a kill the next engine undoes it from the journal.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import { messageOf, PlumblineError, systemCode } from '../../base/errors';
import { hashOf, readWorkspaceBytes } from '../../workspace/files';
import { isHeldOpenError } from '../../workspace/held-files';
import { isInVersionControl, workspacePath } from '../../workspace/paths';
import { whileLocked } from '../lock';
import { displacedSaveWarnings } from './displaced-saves';
import { halfUndoneWarnings, listFileNames } from './half-undone';
import { Journal, type Write } from './journal';
import { recoverFromKill, rollBack } from './recovery';
import { clearReplaced, hasDisplacedSave, absolutePathOf, putInPlace, stage } from './replace-file';

export type { Write };

const ANY_WRITE_BIT = 0o222;
const NOT_PERMITTED = ['EACCES', 'EPERM', 'EROFS'];
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** The workspaces that this process is writing to. */
const busy = new Set<string>();
/** Why an interrupted write could not be undone, by workspace. */
const recoveryFailures = new Map<string, string>();

/** Runs `task` as the one writer of the workspace, once any write that was cut short has been undone. */
export function asOnlyWriter<Result>(root: string, task: () => Result | Promise<Result>): Promise<Result> {
  return whileLocked(root, 'writes', async () => {
    busy.add(root);
    try {
      await recoverFromKill(root);
      return await task();
    } finally {
      busy.delete(root);
    }
  });
}

/** Undoes what an engine that was killed has left half done. A failure becomes one of the `writeWarnings`. */
export async function undoInterruptedWrite(root: string): Promise<void> {
  if (busy.has(root)) return;
  try {
    if (new Journal(root).isPending) await asOnlyWriter(root, () => undefined);
    recoveryFailures.delete(root);
  } catch (error) {
    recoveryFailures.set(
      root,
      `An interrupted edit could not be undone, so its files may disagree: ${messageOf(error)}. Its journal is ${new Journal(root).folder}.`,
    );
  }
}

/** Returns the warnings about what earlier writes have left for the user to resolve. */
export function writeWarnings(root: string): string[] {
  const failure = recoveryFailures.get(root);
  return [...(failure ? [failure] : []), ...halfUndoneWarnings(root), ...displacedSaveWarnings(root)];
}

/** Reads a file that is about to be edited, with its BOM. Throws if it lacks the given hash, or is not UTF-8. */
export function editableText(root: string, file: string, hash?: string): string {
  const bytes = readWorkspaceBytes(root, file);
  if (!bytes || (hash !== undefined && hashOf(bytes) !== hash)) throw changedMeanwhileError(file);
  if (isUtf8(bytes)) return bytes.toString('utf8');
  throw new PlumblineError(
    'PARSE_ERROR',
    `${file} is not valid UTF-8, so an edit would damage it. Save it as UTF-8 first.`,
    { details: { file } },
  );
}

/** Call this only within `asOnlyWriter`. With `keepsOld`, returns the folder in the cache that holds the old files. */
export async function writeFiles(
  root: string,
  writes: readonly Write[],
  keepsOld = false,
): Promise<string | undefined> {
  const journal = new Journal(root);
  const placed = new Set<string>();
  // What an error message names as having failed. `forEach` sets it to each file in turn.
  let subject = 'The cache folder';
  async function forEach(step: (root: string, write: Write) => void | Promise<void>): Promise<void> {
    for (const write of writes) {
      subject = write.file;
      await step(root, write);
    }
  }
  try {
    await forEach(checkWritable);
    subject = 'The cache folder';
    await journal.begin(writes);
    // A killed engine may have left an old file aside, with a journal in a cache folder that is gone.
    await forEach(clearReplaced);
    await forEach(stage);
    await forEach(async (_root, write) => {
      if (!(await putInPlace(root, write))) throw changedMeanwhileError(write.file);
      placed.add(write.file);
    });
    await forEach(checkNotDisplaced);
  } catch (error) {
    const notUndone = await rollBack(root, placed);
    if (notUndone.length > 0) throw notUndoneError(subject, notUndone);
    throw error instanceof PlumblineError ? error : writeFailureError(subject, error);
  }
  for (const write of writes) await clearReplaced(root, write, keepsOld ? journal.backupOf(write.file) : undefined);
  return keepsOld ? journal.keep() : journal.discard().then(() => undefined);
}

/** Throws if a program that had the old file open has saved to it since it was replaced. */
function checkNotDisplaced(root: string, write: Write): void {
  if (hasDisplacedSave(root, write)) throw changedMeanwhileError(write.file);
}

/**
 * Throws `READ_ONLY` for a path in `.git` or the like. A link in the repository, such as one in the place of
 * `.plumbline/memory`, could lead there without leaving the workspace.
 */
export function checkOutsideVersionControl(root: string, file: string): void {
  if (isInVersionControl(workspacePath(root, file)))
    throw new PlumblineError('READ_ONLY', `${file} belongs to version control, or leads there. Nothing was changed.`);
}

async function checkWritable(root: string, { file, before }: Write): Promise<void> {
  checkOutsideVersionControl(root, file);
  if (!before) return;
  const absolute = absolutePathOf(root, file);
  if (((await fs.stat(absolute)).mode & ANY_WRITE_BIT) === 0) throw readOnlyError(file);
  await fs.access(absolute, fs.constants.W_OK);
}

function notUndoneError(subject: string, notUndone: readonly Write[]): PlumblineError {
  return new PlumblineError(
    'CONFLICT',
    `The edit stopped at ${subject}. It could not be undone in ${listFileNames(notUndone)}, which another program has saved since. Read the files again.`,
    { details: { file: subject, not_undone: notUndone.map(({ file }) => file) } },
  );
}

export function changedMeanwhileError(file: string): PlumblineError {
  return new PlumblineError('CONFLICT', `${file} has changed meanwhile. Nothing was written; read it again.`, {
    details: { file },
  });
}

function readOnlyError(subject: string): PlumblineError {
  return new PlumblineError('READ_ONLY', `${subject} is read-only, or its folder is. Nothing was changed.`);
}

function writeFailureError(subject: string, error: unknown): PlumblineError {
  const code = systemCode(error) ?? '';
  const failed = (cause: string): PlumblineError =>
    new PlumblineError('SERVICE_UNAVAILABLE', `${subject} could not be written: ${cause}. Nothing was changed.`);
  if (isHeldOpenError(error)) return failed(`another program holds it open, or it may not be replaced (${code})`);
  if (NOT_PERMITTED.includes(code)) return readOnlyError(subject);
  return failed(NO_ROOM.includes(code) ? `there is no room for it (${code})` : messageOf(error));
}
