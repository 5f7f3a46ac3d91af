// Measures fault localisation: where a search for each report ranks the fixed code, and whether `explore` shows it.
import { groupBy } from '../../../src/base/collections';
import { explore } from '../../../src/explore/explore';
import { isCallable } from '../../../src/graph/symbol-kinds';
import { CommitMessages, MOST_COMMITS } from '../../../src/search/reports/history';
import type { Corpus } from '../corpus';
import { mean, printTable, rankOf, recallAt } from '../figures';
import { snapshotOf } from './snapshot';
import { git, gitDirOf, readTasks, type FaultTask } from './tasks';

const LONGEST_QUERY = 20_000;
const RESULTS = 30;
/** What a default answer has left beside its envelope. */
const ROOM = 8100;

interface Outcome {
  fileRank: number;
  /** Undefined if the fix is outside any function. */
  functionRank: number | undefined;
  isShown: boolean;
}

export async function measureFaults(tasksFile: string, gitDirs: string, snapshots: string): Promise<void> {
  const [alone, withHistory]: [Outcome[], Outcome[]] = [[], []];
  for (const [commit, tasks] of groupBy(readTasks(tasksFile), (task) => task.commit)) {
    const gitDir = gitDirOf(gitDirs, tasks[0]!.repo);
    const corpus = await snapshotOf(snapshots, gitDir, commit);
    alone.push(...tasks.map((task) => outcomeOf(task, corpus)));
    corpus.search.history = historyAt(gitDir, commit);
    withHistory.push(...tasks.map((task) => outcomeOf(task, corpus)));
    corpus.graph.close();
  }
  printTable(
    ['History', 'Tasks', 'File first', 'File in 5', 'Function in 10', 'Line shown'],
    [rowOf('no', alone), rowOf('yes', withHistory)],
  );
}

export function historyAt(gitDir: string, commit: string): CommitMessages {
  const format = ['--name-only', '--no-renames', '--format=%x01%B%x02'];
  const log = git(gitDir, 'log', '--no-merges', `--max-count=${MOST_COMMITS}`, ...format, commit);
  const entries = log.split('\x01').map((entry) => entry.split('\x02'));
  return new CommitMessages(entries.map(([message = '', files = '']) => ({ message, files: files.split('\n') })));
}

function outcomeOf({ text, file, lines, marker }: FaultTask, { graph, search }: Corpus): Outcome {
  const query = text.slice(0, LONGEST_QUERY).trim();
  const hits = search.find(query, RESULTS);
  const isFixed = ({ lineStart, lineEnd }: { lineStart: number; lineEnd: number }): boolean =>
    lines.some((line) => lineStart <= line && line <= lineEnd);
  const functions = hits.filter(({ symbol }) => symbol && isCallable(symbol));
  const isInFunction = graph.symbolsIn(file).some((symbol) => isCallable(symbol) && isFixed(symbol));
  const { code = [] } = explore(graph, search, query, { bytes: ROOM });
  return {
    fileRank: rankOf([...new Set(hits.map((hit) => hit.file.path))], (path) => path === file),
    functionRank: isInFunction ? rankOf(functions, (hit) => hit.file.path === file && isFixed(hit)) : undefined,
    isShown: code.some((piece) => piece.file === file && piece.text.includes(marker)),
  };
}

function rowOf(label: string, outcomes: readonly Outcome[]): (string | number)[] {
  const files = outcomes.map(({ fileRank }) => fileRank);
  const functions = outcomes.flatMap(({ functionRank }) => functionRank ?? []);
  const shown = mean(outcomes.map(({ isShown }) => Number(isShown)));
  return [label, String(outcomes.length), recallAt(1, files), recallAt(5, files), recallAt(10, functions), shown];
}
