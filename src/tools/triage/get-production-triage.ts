// get_production_triage: the few things in production code that are most worth fixing.
import * as z from 'zod';
import { languagesAnalysedBy } from '../../findings/coverage';
import { countsForHealth, toShownFinding } from '../../findings/finding';
import { hotspotsOf, worthActingOn } from '../../findings/hotspots';
import { findingsWithin, gapsWithin, healthWithin } from '../../findings/run';
import { gapsField } from '../../graph/gaps/gap';
import { defineTool } from '../tool';
import { issueRunId, savedOrPresentRun, runParameter, tally } from './runs';

/** With more places for each, ten hotspots would not fit in an answer. `list_findings` shows more. */
const MOST_RELATED = 4;

export const getProductionTriage = defineTool({
  name: 'get_production_triage',
  description:
    'A health score, and what is most worth fixing in production code: clones, dead code, design and security faults.',
  set: 'core',
  waits: 'verdict',
  input: { run_id: runParameter, limit: z.int().min(1).default(10), offset: z.int().min(0).optional() },
  async run({ run_id, limit, offset = 0 }, context) {
    const run = await savedOrPresentRun(run_id, context);
    const findings = findingsWithin(run, context.folder);
    const inFocus = findings.filter(countsForHealth);
    const candidates = worthActingOn(findings);
    const hotspots = hotspotsOf(candidates, offset, limit).map((each) =>
      toShownFinding({ ...each, related: each.related.slice(0, MOST_RELATED) }),
    );
    context.noteCut({ field: 'hotspots', shown: hotspots.length, total: candidates.length });
    const outside = findings.filter((finding) => !countsForHealth(finding));
    return {
      run_id: await issueRunId(run, context),
      health: healthWithin(run, context.folder),
      security_languages: run.families.includes('security')
        ? languagesAnalysedBy(run.files, 'security', context.folder)
        : [],
      ...gapsField(gapsWithin(run, context.folder)),
      hotspots,
      in_focus: tally(inFocus, ({ family }) => family),
      outside_focus: tally(outside, ({ source_kind }) =>
        source_kind === 'production' ? 'low_confidence' : source_kind,
      ),
      next_tool: findings.length > hotspots.length ? 'list_findings' : 'analyze_changed_paths',
    };
  },
});
