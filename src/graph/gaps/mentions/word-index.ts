// Indexes the words of the text that resolution does not read: whole files that are not parsed, and the naming strings
// of those that are. Only the hash of each word, its key, is kept. That is enough to tell which files a search must
// read.
import { compareText } from '../../../base/compare-text';
import { blankSpans } from '../../../languages/blanking';
import { isHtml, languageOf } from '../../../languages/registry';
import { isData, textFormatOf } from '../../../languages/text-formats';
import { isNotebook } from '../../../workspace/notebooks/cells';
import { kernelOfScript, SOFT_BREAK } from '../../../workspace/notebooks/script';
import type { Graph } from '../../graph';
import type { FileRecord, OtherFile } from '../../model';
import { perRevision } from '../../per-revision';
import { stringKeysIn } from './naming-strings';
import { wordKeysOf } from './words';

export interface SearchableFile {
  path: string;
  /** The sorted keys of its words. For a parsed file, only the words of its naming strings are included. */
  keys: Int32Array;
}

/**
 * A small JSON file or fixture may be config that names code. One with more characters than this is taken to be only
 * data.
 */
const LONGEST_DATA = 500_000;
/** For the JSON of a notebook that cannot be read. Each is as long as its escape, so that offsets stay the same. */
const ESCAPED_SPACE: Record<string, string> = { '\\n': ` ${SOFT_BREAK}`, '\\t': '  ' };
const NO_KEYS = new Int32Array();

/**
 * Caches the keys by a file's record, which is replaced whenever the content changes. Null marks an unreadable file.
 */
const keysByRecord = new WeakMap<OtherFile | FileRecord, Int32Array | null>();

/** The files that have any word to search, sorted by path. */
export const searchableFiles = perRevision((graph): SearchableFile[] => {
  const indexed = graph.files().map((file) => {
    const isParsed = languageOf(file)?.syntax && !isHtml(file);
    const keys = isParsed ? stringKeysIn(graph, file.path) : keysInWholeFile(graph, file);
    return { path: file.path, keys: keys ?? NO_KEYS };
  });
  const others = graph.otherFiles().map((file) => ({ path: file.path, keys: keysInWholeFile(graph, file) ?? NO_KEYS }));
  return [...indexed, ...others].filter(({ keys }) => keys.length > 0).sort((a, b) => compareText(a.path, b.path));
});

/** The skipped source files and folders that cannot even be searched for a name. */
export const unsearchableFiles = perRevision((graph): OtherFile[] =>
  graph.otherFiles().filter((file) => file.skipped !== undefined && keysInWholeFile(graph, file) === null),
);

/** The keys of the words in a file that is not parsed. Documents, styles, images and data have none. */
export function keysInOtherFile(graph: Graph, file: OtherFile | FileRecord): Int32Array {
  return keysInWholeFile(graph, file) ?? NO_KEYS;
}

function keysInWholeFile(graph: Graph, file: OtherFile | FileRecord): Int32Array | null {
  let keys = keysByRecord.get(file);
  if (keys === undefined) keysByRecord.set(file, (keys = readKeys(graph, file.path)));
  return keys;
}

function readKeys(graph: Graph, path: string): Int32Array | null {
  if (textFormatOf(path) === 'content') return NO_KEYS;
  const text = searchableText(graph, path);
  if (text === undefined) return null;
  // A NUL marks a binary file.
  return text.includes('\0') || (text.length > LONGEST_DATA && isData(path)) ? NO_KEYS : wordKeysOf(text);
}

export function searchableText(graph: Graph, path: string): string | undefined {
  const text = graph.textOf(path);
  if (isNotebook(path) && kernelOfScript(text ?? '') === undefined)
    return text?.replace(/\\./g, (escape) => ESCAPED_SPACE[escape] ?? escape);
  if (text !== undefined && isHtml(graph.file(path))) {
    const names = graph
      .symbolsIn(path)
      .map(({ name, nameStart }) => ({ start: nameStart, end: nameStart + name.length }));
    return blankSpans(text, names);
  }
  // A source file in UTF-16 is skipped, but its ASCII names can be found once the NUL beside each letter is gone.
  return graph.otherFile(path)?.skipped ? text?.replaceAll('\0', '') : text;
}
