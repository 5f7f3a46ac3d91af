// Reads files and their metadata, and says why a file cannot be read as source code.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, systemCode } from '../base/errors';
import { isMinified } from './minified';
import { isNotebook } from './notebooks/cells';
import { codeOf } from './notebooks/script';
import { workspacePath } from './paths';

export const MEGABYTE = 1024 * 1024;

/** The largest file that is read whole as text. Only package managers' lock files come near it. */
const LARGEST_TEXT = 32 * MEGABYTE;
/** Like git, Plumbline takes a file for binary if it has a NUL among this many first bytes. */
const BINARY_PROBE_BYTES = 8000;

export type SourceText = { text: string; hash: string } | { skipped: string };

/**
 * Reads a source file, or says why it is skipped. A byte order mark (BOM) is kept, so that offsets into the text match
 * the file. Bytes that are not UTF-8 become U+FFFD. Here and below, the text of a notebook is its script.
 */
export function readSourceText(root: string, file: string, maxBytes: number): SourceText {
  let bytes: Buffer;
  try {
    bytes = readBytes(path.join(root, workspacePath(root, file)), largestSourceFile(file, maxBytes));
  } catch (error) {
    if (!(error instanceof RangeError)) return { skipped: unreadableReason(error) };
    return { skipped: `${error.message} (analysis.max_file_size_mb)` };
  }
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0))
    return { skipped: 'binary, or text that is not saved as UTF-8' };
  const whole = bytes.toString('utf8');
  const text = codeOf(file, whole);
  if (isNotebook(file) && Buffer.byteLength(text) > maxBytes)
    return { skipped: `${largerThan(maxBytes)} (analysis.max_file_size_mb)` };
  return text === whole && isMinified(file, text) ? { skipped: 'minified' } : { text, hash: hashOf(bytes) };
}

/** How large a source file may be on disk. Of a notebook, whose outputs may be far larger, only the code must fit. */
export function largestSourceFile(file: string, maxBytes: number): number {
  return isNotebook(file) ? Math.max(maxBytes, LARGEST_TEXT) : maxBytes;
}

/** Reads a file and strips its BOM. Returns undefined if it cannot be read, or leads outside the workspace. */
export function readWorkspaceText(root: string, file: string): string | undefined {
  const bytes = readWorkspaceBytes(root, file);
  return bytes && codeOf(file, new TextDecoder().decode(bytes));
}

/** Like `readWorkspaceText`, but keeps the BOM, so that the offsets in the index are valid for the text. */
export function readWorkspaceSource(root: string, file: string): string | undefined {
  const bytes = readWorkspaceBytes(root, file);
  return bytes && codeOf(file, bytes.toString('utf8'));
}

/** Returns undefined if the file cannot be read, or leads outside the workspace. */
export function readWorkspaceBytes(root: string, file: string): Buffer | undefined {
  try {
    return readBytes(path.join(root, workspacePath(root, file)), LARGEST_TEXT);
  } catch {
    return undefined;
  }
}

/** Reads at most the first `size` bytes of a file as text, or returns undefined as `readWorkspaceBytes` does. */
export function readWorkspaceStart(root: string, file: string, size: number): string | undefined {
  let descriptor: number | undefined;
  try {
    const absolute = path.join(root, workspacePath(root, file));
    const entry = fs.statSync(absolute);
    if (!entry.isFile()) return undefined;
    const bytes = Buffer.allocUnsafe(Math.min(size, entry.size));
    descriptor = fs.openSync(absolute, 'r');
    return bytes.toString('utf8', 0, fs.readSync(descriptor, bytes));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function readWorkspaceLines(root: string, file: string): string[] | undefined {
  return readWorkspaceText(root, file)?.split(/\r\n?|\n/);
}

/** Reads a file and strips its BOM. The path may lie anywhere, so the caller must know that it is safe. */
export function readText(absolute: string): string {
  return new TextDecoder().decode(readBytes(absolute, LARGEST_TEXT));
}

export function readTextIfPresent(absolute: string): string | undefined {
  try {
    return readText(absolute);
  } catch {
    return undefined;
  }
}

/** Returns the hash of a file's content, or its size instead if it is too large or cannot be read. */
export function fingerprintOf(root: string, file: string, maxBytes: number): string {
  const absolute = path.join(root, file);
  try {
    return hashOf(readBytes(absolute, maxBytes));
  } catch {
    return `size ${entryAt(absolute)?.size}`;
  }
}

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha1').update(content).digest('hex');
}

/** Returns the metadata of a path without following a link there, or undefined if there is nothing or on any error. */
export function entryAt(absolute: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Lists the names in a folder, or with `recursive` all paths below it. The list is empty on any error. */
export function namesIn(folder: string, recursive = false): string[] {
  try {
    return entryAt(folder)?.isDirectory() ? fs.readdirSync(folder, { recursive, encoding: 'utf8' }) : [];
  } catch {
    return [];
  }
}

/**
 * Returns a file's stamp: its size, modification time and change time. While the stamp stays the same, the content is
 * taken to be the same. The change time is included because, unlike the modification time, no tool can set it back.
 */
export function stampOf(entry: fs.Stats | undefined): string {
  return entry ? `${entry.size}:${entry.mtimeMs}:${entry.ctimeMs}` : 'absent';
}

/** Words an error as the reason for skipping a file: "unreadable (EACCES)". */
export function unreadableReason(error: unknown): string {
  return `unreadable (${systemCode(error) ?? messageOf(error)})`;
}

/**
 * Throws a `RangeError` for a file above `maxBytes`. The path may lie anywhere, so the caller must know that it is
 * safe.
 */
export function readBytes(absolute: string, maxBytes: number): Buffer {
  const entry = fs.statSync(absolute);
  // Reading a pipe or a device might never end.
  if (!entry.isFile()) throw new Error('not a regular file');
  if (entry.size > maxBytes) throw new RangeError(largerThan(maxBytes));
  return fs.readFileSync(absolute);
}

function largerThan(bytes: number): string {
  return `larger than ${Number((bytes / MEGABYTE).toPrecision(6))} MB`;
}
