// Changes several files of a workspace, all or none, and undoes what an engine that was killed has left half done.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs/promises';
import path from 'node:path';
import { messageOf, PlumblineError, systemCode } from './errors';
import { entryAt, hashOf, readWorkspaceBytes } from './files';
import { isHeld, onceReleased } from './held-files';
import { Journal, type Write } from './journal';
import { whileLocked } from './lock';
import { folderOf, workspacePath } from './paths';

export type { Write };

/** In any letter case, as a disk may ignore that. */
const VERSION_CONTROL = /(^|\/)\.(git|hg|svn)(\/|$)/i;
const ANY_WRITE_BIT = 0o222;
const MODE_BITS = 0o7777;
const NOT_PERMITTED = ['EACCES', 'EPERM', 'EROFS'];
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Runs `task` as the one writer of the workspace, once any write that was cut short has been undone. */
export function asOnlyWriter<Result>(root: string, task: () => Result | Promise<Result>): Promise<Result> {
  return whileLocked(root, 'writes', async () => {
    await recover(root);
    return task();
  });
}

export function hasUnfinishedWrite(root: string): boolean {
  return new Journal(root).isPending;
}

/** The text of a file that is about to be edited, with its BOM. It has to be the content that `hash` names. */
export function editableText(root: string, file: string, hash: string): string {
  const bytes = readWorkspaceBytes(root, file);
  if (!bytes || hashOf(bytes) !== hash) throw changedMeanwhile(file);
  if (isUtf8(bytes)) return bytes.toString('utf8');
  throw new PlumblineError(
    'PARSE_ERROR',
    `${file} is not valid UTF-8, so an edit would damage it. Save it as UTF-8 first.`,
    { details: { file } },
  );
}

/** Only within `asOnlyWriter`. With `keepsOld`, gives the folder in the cache that holds the files as they were. */
export async function writeFiles(
  root: string,
  writes: readonly Write[],
  keepsOld = false,
): Promise<string | undefined> {
  const journal = new Journal(root);
  let subject = 'The cache folder';
  async function forEach(step: (root: string, write: Write) => Promise<void>): Promise<void> {
    for (const write of writes) {
      subject = write.file;
      await step(root, write);
    }
  }
  try {
    await forEach(checkWritable);
    subject = 'The cache folder';
    await journal.begin(writes);
    await forEach(stage);
    await forEach(commit);
  } catch (error) {
    await recover(root, true);
    throw error instanceof PlumblineError ? error : refusal(subject, error);
  }
  return keepsOld ? journal.keep() : journal.discard().then(() => undefined);
}

async function checkWritable(root: string, { file, before }: Write): Promise<void> {
  // A repository's link, as in the place of the memory's folder, could lead there without leaving the workspace.
  if (VERSION_CONTROL.test(workspacePath(root, file)))
    throw new PlumblineError('READ_ONLY', `${file} belongs to version control, or leads there. Nothing was changed.`);
  if (!before) return;
  const absolute = locate(root, file);
  if (((await fs.stat(absolute)).mode & ANY_WRITE_BIT) === 0) throw readOnly(file);
  await fs.access(absolute, fs.constants.W_OK);
}

/** Puts the new content beside its place, so that a full disk shows before anything has changed. */
async function stage(root: string, { file, after, like = file }: Write): Promise<void> {
  if (!after) return;
  const model = entryAt(locate(root, like)) ?? entryAt(locate(root, file));
  const temporary = temporaryFor(root, file);
  await fs.rm(temporary, { force: true });
  await fs.writeFile(temporary, after, { flag: 'wx', mode: model && 0o600, flush: true });
  if (!model) return;
  // Only a privileged user can give a file away.
  await fs.chown(temporary, model.uid, model.gid).catch(() => undefined);
  await fs.chmod(temporary, model.mode & MODE_BITS);
}

/** Each try compares the content anew, since the program that holds the file may be saving it. */
function commit(root: string, write: Write): Promise<void> {
  return onceReleased(() => putInPlace(root, write));
}

async function putInPlace(root: string, write: Write): Promise<void> {
  const { file, before, after } = write;
  if (!isSame(await contentOf(root, file), before)) throw changedMeanwhile(file);
  const [absolute, temporary] = [locate(root, file), temporaryFor(root, file)];
  if (!after) return fs.rm(absolute);
  if (!isWrittenInPlace(root, write)) return fs.rename(temporary, absolute);
  await fs.rm(temporary, { force: true });
  await fs.writeFile(absolute, after, { flag: 'r+', flush: true });
  await fs.truncate(absolute, after.length);
}

/** Replacing a file that has other hard links would cut it off from them. */
function isWrittenInPlace(root: string, { file, like }: Write): boolean {
  return like === undefined && (entryAt(locate(root, file))?.nlink ?? 0) > 1;
}

/** A write that got to its end stays, unless it `hasFailed`. A file that someone has changed since is left alone. */
async function recover(root: string, hasFailed = false): Promise<void> {
  const journal = new Journal(root);
  if (!journal.isPending) return;
  const writes = await journal.read();
  const present: (Buffer | undefined)[] = [];
  for (const { file } of writes) {
    await onceReleased(() => fs.rm(temporaryFor(root, file), { force: true }));
    present.push(await contentOf(root, file));
  }
  const wasBegun = writes.some(({ before }, i) => !isSame(present[i], before));
  const isUndone = hasFailed || writes.some((write, i) => isUnfinished(root, write, present[i]));
  for (const [i, write] of isUndone ? [...writes.entries()].reverse() : []) {
    const now = present[i];
    if (isSame(now, write.before) || !(isSame(now, write.after) || isTorn(root, write, now))) continue;
    const reverse = { ...write, before: now, after: write.before };
    await stage(root, reverse);
    await commit(root, reverse);
  }
  await (wasBegun && !hasFailed ? journal.keep() : journal.discard());
}

function isUnfinished(root: string, write: Write, now: Buffer | undefined): boolean {
  return !isSame(now, write.after) && (isSame(now, write.before) || isTorn(root, write, now));
}

/** Whether it is the start of the new content and then the rest of the old. */
function isTorn(root: string, write: Write, now: Buffer | undefined): boolean {
  const { before, after } = write;
  if (!now || !before || !after || !isWrittenInPlace(root, write)) return false;
  const end = now.findIndex((byte, i) => byte !== after[i]);
  const written = end < 0 ? now.length : end;
  return now.subarray(written).equals(before.subarray(written));
}

async function contentOf(root: string, file: string): Promise<Buffer | undefined> {
  const absolute = locate(root, file);
  const entry = entryAt(absolute);
  return entry && (entry.isFile() ? fs.readFile(absolute) : Buffer.from('\0not a plain file'));
}

function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

function locate(root: string, file: string): string {
  return path.join(root, workspacePath(root, folderOf(file)), path.basename(file));
}

/** The name is short, since the file's own may be as long as a name can be. */
function temporaryFor(root: string, file: string): string {
  return path.join(path.dirname(locate(root, file)), `.plumbline-${hashOf(file).slice(0, 12)}.tmp`);
}

function changedMeanwhile(file: string): PlumblineError {
  return new PlumblineError('CONFLICT', `${file} has changed meanwhile. Nothing was written; read it again.`, {
    details: { file },
  });
}

function readOnly(subject: string): PlumblineError {
  return new PlumblineError('READ_ONLY', `${subject} is read-only, or its folder is. Nothing was changed.`);
}

function refusal(subject: string, error: unknown): PlumblineError {
  const code = systemCode(error) ?? '';
  const failed = (cause: string): PlumblineError =>
    new PlumblineError('SERVICE_UNAVAILABLE', `${subject} could not be written: ${cause}. Nothing was changed.`);
  if (isHeld(error)) return failed(`another program holds it open, or it may not be replaced (${code})`);
  if (NOT_PERMITTED.includes(code)) return readOnly(subject);
  return failed(NO_ROOM.includes(code) ? `there is no room for it (${code})` : messageOf(error));
}
