// Lists and reads the files that workflows take as input: their definitions, and assistants' transcripts.
import fs from 'node:fs';
import path from 'node:path';
import { compareText } from '../base/compare-text';
import { entryAt, MEGABYTE, readBytes } from './files';
import type { RepositoryGuard } from './repository-guard';

export const WORKFLOWS_PATH = '.plumbline/workflows';

const TRANSCRIPT = /\.(md|markdown|txt|jsonl?|ndjson)$/i;
const LARGEST_TRANSCRIPT = 64 * MEGABYTE;
/**
 * Assistants sort their transcripts into folders by project or by date, so a few levels are searched. A folder with
 * more entries than this was probably named by mistake.
 */
const TRANSCRIPT_FOLDER = { depth: 4, entries: 20_000 };

/** Returns the sorted names of the `*.json` files that define the workspace's own workflows. */
export function workflowFiles(guard: RepositoryGuard): string[] {
  const folder = path.join(guard.root, guard.follow(WORKFLOWS_PATH));
  if (!entryAt(folder)?.isDirectory()) return [];
  return fs
    .readdirSync(folder)
    .filter((name) => /^[^.].*\.json$/is.test(name))
    .sort(compareText);
}

/**
 * Returns the paths of the files that may be transcripts, relative to `folder`, with `/`. Links are not followed. Throws a `RangeError` if the
 * folder has too many entries.
 */
export function transcriptFiles(folder: string): string[] {
  const found: string[] = [];
  let entries = 0;
  function visit(prefix: string, depth: number): void {
    for (const entry of fs.readdirSync(path.join(folder, prefix), { withFileTypes: true })) {
      if (++entries > TRANSCRIPT_FOLDER.entries)
        throw new RangeError(`it holds more than ${TRANSCRIPT_FOLDER.entries} files`);
      if (entry.isFile() && !entry.name.startsWith('.')) found.push(prefix + entry.name);
      const isSearched = entry.isDirectory() && !['.git', 'node_modules'].includes(entry.name);
      if (isSearched && depth < TRANSCRIPT_FOLDER.depth) visit(`${prefix}${entry.name}/`, depth + 1);
    }
  }
  visit('', 0);
  return found.sort(compareText);
}

/** Throws an error that names the cause if the file cannot be read. */
export function readTranscript(folder: string, file: string): string {
  if (!TRANSCRIPT.test(file)) throw new Error('not Markdown, text or JSON');
  const bytes = readBytes(path.join(folder, file), LARGEST_TRANSCRIPT);
  if (bytes.includes(0)) throw new Error('not saved as UTF-8');
  return new TextDecoder().decode(bytes);
}
