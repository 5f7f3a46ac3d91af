// cross_file_security_scan: follows untrusted data from its real sources through the workspace.
import * as z from 'zod';
import { enforceLimit } from '../../base/limits';
import { withGraphSnapshot } from '../../index/graph-snapshot';
import { DEFAULT_DEPTH, scan } from '../../security/scan';
import { isWithin } from '../../workspace/paths';
import { pathParameter } from '../lookup';
import { defineTool } from '../tool';
import { coverageOf } from './coverage';
import { reportOf, thresholdParameter } from './report';

export const crossFileSecurityScan = defineTool({
  name: 'cross_file_security_scan',
  description:
    'Follows request data across files to SQL, shell, path and other sinks, and finds secrets and unsafe settings. Python, JS, TS, Java.',
  set: 'default',
  waits: 'verdict',
  paged: true,
  asides: ['cut', 'not_scanned'],
  input: {
    project_root: pathParameter.optional(),
    max_depth: z.int().min(1).default(DEFAULT_DEPTH),
    confidence_threshold: thresholdParameter,
  },
  freshness: () => ({ everything: true }),
  run({ max_depth, confidence_threshold }, { engine, folder, signal }) {
    const { config } = engine;
    enforceLimit(config.limits, 'max_depth', 'max_depth', max_depth);
    return withGraphSnapshot(engine, signal, async ({ graph, pace }) => {
      const { scanned: files, leftOut, gaps } = coverageOf(graph, folder);
      const scanned = new Set(files.map(({ path }) => path));
      const isWanted = (file: string): boolean => scanned.has(file);
      const result = await scan(graph, {
        settings: config.values.security,
        maxDepth: max_depth,
        threshold: confidence_threshold,
        isWanted,
        isWantedDocument: (file) => isWithin(folder, file),
        pace,
      });
      const misread = files.filter(({ syntaxErrors }) => syntaxErrors > 0).map(({ path }) => path);
      return {
        ...reportOf(result, confidence_threshold, { misread, gaps }),
        files_scanned: scanned.size,
        not_scanned: leftOut,
      };
    });
  },
});
