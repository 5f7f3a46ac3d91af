// get_run_summary: the counts of a run (one analysis of the workspace), and whether the code has changed since.
import { findingsWithin, gapsWithin, healthWithin } from '../../findings/run';
import { gapsField } from '../../graph/gaps/gap';
import { isWithin } from '../../workspace/paths';
import { defineTool } from '../tool';
import { issueRunId, savedOrPresentRun, runParameter, tally } from './runs';

export const getRunSummary = defineTool({
  name: 'get_run_summary',
  description: 'The health score and counts of an analysis run, and whether it is up to date.',
  set: 'default',
  waits: 'verdict',
  input: { run_id: runParameter },
  async run({ run_id }, context) {
    const { engine, folder } = context;
    const run = await savedOrPresentRun(run_id, context);
    const files = run.files.filter(({ path }) => isWithin(folder, path));
    const findings = findingsWithin(run, folder);
    const known = findings.filter(({ novelty }) => novelty === 'known').length;
    const isFresh = run_id === undefined || run.state === (await engine.triage.state());
    return {
      run_id: await issueRunId(run, context),
      health: healthWithin(run, folder),
      ...gapsField(gapsWithin(run, folder)),
      inventory: {
        files: files.length,
        lines: files.reduce((sum, { lines }) => sum + lines, 0),
        by_language: tally(files, ({ language }) => language),
        by_source_kind: tally(files, ({ sourceKind }) => sourceKind),
      },
      findings: {
        total: findings.length,
        new: findings.length - known,
        known,
        by_family: {
          ...Object.fromEntries(run.families.map((family) => [family, 0])),
          ...tally(findings, ({ family }) => family),
        },
        by_severity: tally(findings, ({ severity }) => severity),
      },
      baseline: run.baseline,
      cache: { freshness: isFresh ? ('fresh' as const) : ('stale' as const) },
    };
  },
});
