// get_bias_analysis: where docs, comments and names mislead a reader or a search, and how much a search depends on them.
import { gapsField, type Gap } from '../../graph/gaps/gap';
import { withGraphSnapshot } from '../../index/graph-snapshot';
import { suggestionsFor } from '../../search/bias/advice';
import { faultsIn } from '../../search/bias/faults';
import { INDICATOR_TYPES, isFault, worstFirst, type Indicator, type IndicatorType } from '../../search/bias/indicator';
import { FileBias, productionBias, summariseBias, type SymbolBias } from '../../search/bias/report';
import { levelOf, type BiasLevel } from '../../search/bias/score';
import { indexedFile, pathParameter } from '../lookup';
import { gitFor } from '../rights';
import { defineTool } from '../tool';

export interface BiasAnalysis {
  bias_score: number;
  level: BiasLevel;
  /** Worst first. For the workspace, these are only what a maintainer would mend. */
  indicators: Indicator[];
  /** Counts all indicators, including those that are not on this page. */
  indicator_counts: Record<IndicatorType, number>;
  suggestions: string[];
  /** Only the analysis of a file has `file` and `symbols`. */
  file?: string;
  symbols?: SymbolBias[];
  /** For the workspace: how many files are at each level. */
  distribution?: Record<BiasLevel, number>;
  high_bias_files?: { file: string; bias_score: number }[];
  gaps?: Gap[];
}

export const getBiasAnalysis = defineTool({
  name: 'get_bias_analysis',
  title: 'Analyze search bias',
  description:
    'Docs that contradict the code, stale comments and opaque names, with fixes, in a file or the workspace.',
  set: 'default',
  waits: 'query',
  paged: true,
  asides: ['suggestions', 'symbols', 'high_bias_files'],
  input: { filePath: pathParameter.optional() },
  freshness: ({ filePath }) => ({ files: [filePath] }),
  run({ filePath }, context): Promise<BiasAnalysis> {
    const { engine, folder, signal } = context;
    const path = filePath === undefined ? undefined : indexedFile(engine, filePath).path;
    return withGraphSnapshot(engine, signal, async ({ graph, pace }) => {
      const file = path === undefined ? undefined : FileBias.of(graph, path)!;
      const files = file ? [file] : productionBias(graph, folder);
      const { indicators, gaps } = await faultsIn(graph, files, () => gitFor(context), pace);
      return { ...(file ? fileAnalysis(file, indicators) : workspaceAnalysis(files, indicators)), ...gapsField(gaps) };
    });
  },
});

function fileAnalysis(file: FileBias, faults: Indicator[]): BiasAnalysis {
  const shares = file.indicators().filter((each) => !isFault(each));
  return { file: file.path, ...analysisOf(file.score, [...faults, ...shares]), symbols: file.symbols() };
}

function workspaceAnalysis(files: FileBias[], faults: Indicator[]): BiasAnalysis {
  const { average, distribution } = summariseBias(files);
  const high = files.filter(({ score }) => levelOf(score) === 'high').sort((a, b) => b.score - a.score);
  return {
    ...analysisOf(average, faults),
    distribution,
    high_bias_files: high.map(({ path, score }) => ({ file: path, bias_score: score })),
  };
}

function analysisOf(score: number, found: Indicator[]): BiasAnalysis {
  const indicators = found.toSorted(worstFirst);
  const counts = INDICATOR_TYPES.map((type) => [type, found.filter((each) => each.type === type).length]);
  return {
    bias_score: score,
    level: levelOf(score),
    indicators,
    indicator_counts: Object.fromEntries(counts) as BiasAnalysis['indicator_counts'],
    suggestions: suggestionsFor(indicators),
  };
}
