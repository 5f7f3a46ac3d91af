// analyze_repository and build_index: bring the whole index up to date, save it, and say what is in it.
import * as z from 'zod';
import { compareText } from '../../base/compare-text';
import { gapsWithin, healthWithin } from '../../findings/run';
import { gapsField } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { FileRecord } from '../../graph/model';
import { faultsInIndex } from '../../search/bias/faults';
import { productionBias, summariseBias } from '../../search/bias/report';
import type { Engine } from '../../services/engine';
import { isWithin } from '../../workspace/paths';
import { defineTool, type Freshness } from '../tool';

const INPUT = {
  incremental: z.boolean().default(false).describe('Detect changes by size and time, not content.'),
  cache_policy: z.enum(['reuse', 'off']).default('reuse').describe('`off` parses everything again.'),
};

const TRAITS = {
  waits: 'complete',
  paged: true,
  advertisesRoot: 'repositoryPath',
  input: INPUT,
  freshness: ({ incremental, cache_policy }: z.output<z.ZodObject<typeof INPUT>>): Freshness => ({
    everything: true,
    check: cache_policy === 'off' ? 'parse' : incremental ? 'stamp' : 'content',
  }),
} as const;

export interface IndexReport {
  /** No file has had to be parsed since the last analysis. */
  reused: boolean;
  total_files: number;
  files_parsed: number;
  files_with_syntax_errors: string[];
  skipped: { file: string; reason: string }[];
  languages: Record<string, number>;
  symbols: number;
  edges: number;
  /** How many files have a high bias score (see `get_bias_analysis`). */
  bias_detected: number;
  average_bias_score: number;
  /** How many of the indicators of `get_bias_analysis` the index alone shows, without git's history. */
  bias_indicators: number;
}

export const analyzeRepository = defineTool({
  ...TRAITS,
  name: 'analyze_repository',
  description: 'Waits for indexing, and says what was indexed or skipped. No tool needs it first.',
  set: 'default',
  async run(_input, { engine, folder, signal }) {
    const report = reportOf(engine, folder);
    const run = await engine.triage.present(signal);
    await engine.save();
    return {
      run_id: await engine.triage.keep(run),
      ...report,
      health: healthWithin(run, folder),
      ...gapsField(gapsWithin(run, folder)),
    };
  },
});

export const buildIndex = defineTool({
  ...TRAITS,
  name: 'build_index',
  description: 'Like analyze_repository, but it does not look for findings, so its answer has no `run_id` or `health`.',
  set: 'all',
  async run(_input, { engine, folder }) {
    const report = reportOf(engine, folder);
    await engine.save();
    return report;
  },
});

function reportOf({ graph, indexer }: Engine, folder: string): IndexReport {
  const files = graph.files().filter(({ path }) => isWithin(folder, path));
  // A file counts as parsed if that happened since the last analysis, by this call or by the watcher. `delete` tells
  // whether it was, and also resets that for the next analysis.
  const parsed = files.filter(({ path }) => indexer.parsed.delete(path)).length;
  const { symbols, edges } = folder === '' ? graph.counts() : countsOf(graph, files);
  const production = productionBias(graph, folder);
  const bias = summariseBias(production);
  return {
    reused: parsed === 0,
    total_files: files.length,
    files_parsed: parsed,
    files_with_syntax_errors: files.filter((file) => file.syntaxErrors > 0).map(({ path }) => path),
    skipped: graph
      .otherFiles()
      .flatMap(({ path, skipped }) => (skipped && isWithin(folder, path) ? { file: path, reason: skipped } : [])),
    languages: filesByLanguage(files),
    symbols,
    edges,
    bias_detected: bias.distribution.high,
    average_bias_score: bias.average,
    bias_indicators: production.flatMap((file) => faultsInIndex(graph, file)).length,
  };
}

function countsOf(graph: Graph, files: FileRecord[]): { symbols: number; edges: number } {
  return {
    symbols: files.reduce((sum, { path }) => sum + graph.symbolsIn(path).length, 0),
    edges: files.reduce((sum, { path }) => sum + graph.edgeCountIn(path), 0),
  };
}

/** The number of files in each language, the commonest language first. */
function filesByLanguage(files: FileRecord[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { language } of files) counts.set(language, (counts.get(language) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || compareText(a, b)));
}
