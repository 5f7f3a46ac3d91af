// update_file and update_files: index changed files again at once. What is on disk counts, whatever `changeType` says.
import path from 'node:path';
import * as z from 'zod';
import { describeError, type ErrorInfo } from '../../base/errors';
import { pacer } from '../../base/pace';
import { FileBias } from '../../search/bias/report';
import type { Engine } from '../../services/engine';
import { entryAt } from '../../workspace/files';
import { workspacePath } from '../../workspace/paths';
import { pathParameter, whyNotIndexed } from '../lookup';
import { defineTool } from '../tool';

const MOST_FILES = 10_000;

const change = z.object({ filePath: pathParameter, changeType: z.enum(['created', 'modified', 'deleted']) });
type NotifiedChange = z.infer<typeof change>;

export interface FileUpdateResult {
  file: string;
  success: true;
  symbols: number;
  /** How many edges start in the file. */
  relationships: number;
  bias_score: number;
  /** Why a file that exists is not in the index. */
  not_indexed?: string;
}

export interface FailedUpdate {
  file: string;
  success: false;
  error: ErrorInfo;
}

export const updateFile = defineTool({
  name: 'update_file',
  description: 'Index one changed file again now. Rarely needed: changes on disk are watched.',
  set: 'default',
  waits: 'verdict',
  input: change.shape,
  freshness: ({ filePath }) => ({ files: [filePath], check: 'content' }),
  run: (input, { engine }) => resultOf(engine, input),
});

export const updateFiles = defineTool({
  name: 'update_files',
  description: 'update_file for many files, with a result for each.',
  set: 'default',
  waits: 'verdict',
  paged: true,
  input: { files: z.array(change).max(MOST_FILES) },
  // An invalid path must fail only its own entry. If it were passed on here, it would fail the whole call.
  freshness: ({ files }, root) => ({
    files: files.map(({ filePath }) => filePath).filter((file) => isValidPath(root, file)),
    check: 'content',
  }),
  async run({ files }, { engine, signal }) {
    const results: (FileUpdateResult | FailedUpdate)[] = [];
    const pace = pacer(signal);
    for (const each of files) {
      results.push(resultOrFailureOf(engine, each));
      await pace();
    }
    const failed = results.filter((result) => !result.success).length;
    const status: 'success' | 'partial' | 'failed' =
      failed === 0 ? 'success' : failed < results.length ? 'partial' : 'failed';
    return { status, successful: results.length - failed, failed, results };
  },
});

function resultOf(engine: Engine, { filePath, changeType }: NotifiedChange): FileUpdateResult {
  const { graph, root } = engine;
  const file = workspacePath(root, filePath);
  if (graph.file(file)) {
    const counts = { symbols: graph.symbolsIn(file).length, relationships: graph.edgeCountIn(file) };
    return { file, success: true, ...counts, bias_score: FileBias.of(graph, file)?.score ?? 0 };
  }
  const empty: FileUpdateResult = { file, success: true, symbols: 0, relationships: 0, bias_score: 0 };
  const exists = entryAt(path.join(root, file)) !== undefined;
  if (!exists && changeType === 'deleted') return empty;
  const cause = whyNotIndexed(engine, file);
  if (!exists) throw cause;
  return { ...empty, not_indexed: cause.message };
}

function resultOrFailureOf(engine: Engine, each: NotifiedChange): FileUpdateResult | FailedUpdate {
  try {
    return resultOf(engine, each);
  } catch (error) {
    return { file: each.filePath, success: false, error: describeError(error) };
  }
}

function isValidPath(root: string, file: string): boolean {
  try {
    workspacePath(root, file);
    return true;
  } catch {
    return false;
  }
}
