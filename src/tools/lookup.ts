// Finds the files that a call names, or says why one is not there and what was probably meant.
import path from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../base/errors';
import { nearestNames } from '../base/nearest-names';
import type { FileRecord } from '../graph/model';
import { filesWithin } from '../graph/queries/file-selection';
import { languageOfFile } from '../index/probe';
import type { Engine } from '../services/engine';
import { entryAt } from '../workspace/files';
import { workspacePath } from '../workspace/paths';

/** The schema of a parameter that names a file. */
export const pathParameter = z.string().min(1);

export function indexedFile(engine: Engine, given: string): FileRecord {
  const file = workspacePath(engine.root, given);
  const record = engine.graph.file(file);
  if (record) return record;
  throw whyNotIndexed(engine, file);
}

/**
 * The files that these paths name. A folder stands for its indexed files. A file must exist, but need not be indexed.
 */
export function filesNamed(engine: Engine, given: readonly string[]): string[] {
  const files = given.flatMap((each) => {
    const file = workspacePath(engine.root, each);
    const entry = entryAt(path.join(engine.root, file));
    if (entry?.isFile()) return file;
    if (!entry) throw whyNotIndexed(engine, file);
    const inside = filesWithin(engine.graph, file);
    if (inside.length === 0) throw new PlumblineError('FILE_NOT_FOUND', `${each} holds no indexed source file.`);
    return inside;
  });
  return [...new Set(files)];
}

/** The error that tells a caller why a path is not in the index. */
export function whyNotIndexed(engine: Engine, file: string): PlumblineError {
  const entry = entryAt(path.join(engine.root, file));
  if (!entry) {
    const suggestions = nearestNames(
      file,
      Array.from(engine.graph.files(), (each) => each.path),
    );
    return new PlumblineError('FILE_NOT_FOUND', `${file} does not exist. Paths are relative to ${engine.root}.`, {
      suggestions,
    });
  }
  if (!entry.isFile())
    return new PlumblineError('INVALID_INPUT', `${file || engine.root} is not a file. Give the path of one.`);
  const skipped = engine.graph.otherFile(file)?.skipped;
  if (skipped) return new PlumblineError('PARSE_ERROR', `${file} was skipped: ${skipped}.`);
  if (!languageOfFile(engine.root, file)) {
    return new PlumblineError(
      'UNSUPPORTED_LANGUAGE',
      `${file} is not source code that Plumbline reads. get_capabilities lists the languages.`,
    );
  }
  if (engine.graph.otherFile(file)) {
    return new PlumblineError(
      'FILE_NOT_FOUND',
      `${file} is not indexed, as it matches none of the config's analysis.include_patterns.`,
    );
  }
  if (engine.indexer.rules.ignores(file, false)) {
    return new PlumblineError(
      'FILE_NOT_FOUND',
      `${file} is not indexed: a .gitignore or analysis.exclude_patterns leaves it out, or it lies among installed packages or in a nested checkout. For a checkout, give its folder as root.`,
    );
  }
  return new PlumblineError('INDEX_NOT_READY', `${file} has not been indexed yet. Try again shortly.`);
}
