// analyze_changed_paths and generate_pr_summary: the review of a change, for an agent and for a pull request.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { toShownFinding, type ShownFinding } from '../../findings/finding';
import { healthDelta, type Health } from '../../findings/health';
import type { Review } from '../../findings/run';
import { markdownOf, verdictOf, type ReviewVerdict } from '../../findings/summary';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import { reviewAgainstBaseline, review, type ReviewRun, type ReviewScope } from '../../services/review';
import { headCommit } from '../../workspace/checkout';
import { workspacePath } from '../../workspace/paths';
import { pathParameter } from '../lookup';
import { gitFor } from '../rights';
import { defineTool, type ToolContext } from '../tool';
import { issueRunId, runParameter } from './runs';

export interface ReviewData {
  run_id: string;
  verdict: ReviewVerdict;
  base: Review['base'];
  changed_files: string[];
  /** The findings that fail the gates come first. */
  new_findings: (ShownFinding & { fails_gates: boolean })[];
  resolved_findings: ShownFinding[];
  broken_references: Review['brokenReferences'];
  gaps?: Gap[];
  /** Whether no new finding fails the gates. */
  gates_passed: boolean;
  health: Health;
  health_delta: number | null;
}

export const analyzeChangedPaths = defineTool({
  name: 'analyze_changed_paths',
  description:
    'Broken references and new or resolved findings in the working tree since the merge base with git_diff_ref (default: HEAD, or the default branch if all is committed).',
  set: 'default',
  waits: 'verdict',
  paged: true,
  advertisesRoot: 'root',
  asides: ['resolved_findings'],
  weights: { new_findings: 2 },
  input: { git_diff_ref: z.string().optional(), changed_paths: z.array(pathParameter).min(1).optional() },
  freshness: ({ changed_paths }) => ({ everything: true, files: changed_paths, check: 'content' }),
  async run({ git_diff_ref: ref, changed_paths }, context) {
    const paths = changed_paths?.map((each) => workspacePath(context.engine.root, each));
    const data = await reviewDataOf(await reviewNow({ ref, paths, prefersUncommitted: true }, context), context);
    return { ...data, next_tool: data.verdict === 'regressed' ? 'get_file_context' : 'generate_pr_summary' };
  },
});

export const generatePrSummary = defineTool({
  name: 'generate_pr_summary',
  description: 'The review of analyze_changed_paths, as text for a pull request.',
  set: 'default',
  waits: 'verdict',
  asides: ['resolved_findings'],
  weights: { new_findings: 2 },
  input: {
    run_id: runParameter,
    git_diff_ref: z.string().optional(),
    format: z.enum(['markdown', 'json']).default('markdown'),
  },
  freshness: () => ({ everything: true }),
  async run({ run_id, git_diff_ref, format }, context): Promise<Partial<ReviewData> & { content?: string }> {
    const run = await savedOrNewReview(run_id, git_diff_ref, context);
    const data = await reviewDataOf(run, context);
    if (format === 'json') return data;
    const { verdict, base, gaps = [] } = data;
    return { run_id: data.run_id, verdict, base, ...gapsField(gaps), content: markdownOf(run.review) };
  },
});

/**
 * The review that `run_id` and `git_diff_ref` ask for. A saved review with that base is reused. Otherwise a review
 * against git needs the working tree, so it is possible only while the run is still the present state. With no ref, an
 * older run, or one in a folder with no commit, is compared with the baseline file instead.
 */
async function savedOrNewReview(
  id: string | undefined,
  ref: string | undefined,
  context: ToolContext,
): Promise<ReviewRun> {
  const { engine, folder } = context;
  if (id === undefined) return reviewNow({ ref }, context);
  const run = engine.triage.saved(id);
  if (run.review && (ref === undefined || ref === run.review.base?.ref)) return { ...run, review: run.review };
  const isPresent = run.state === (await engine.triage.state());
  if (ref === undefined && !(isPresent && headCommit(engine.root)))
    return reviewAgainstBaseline(engine, run, { folder });
  if (isPresent) return reviewNow({ ref }, context);
  throw new PlumblineError('STALE_RUN', `The workspace has changed since the run ${id}. Leave run_id out.`);
}

function reviewNow(scope: Omit<ReviewScope, 'folder'>, context: ToolContext): Promise<ReviewRun> {
  const { engine, folder, signal } = context;
  return review(engine, { ...scope, folder }, () => gitFor(context), signal);
}

async function reviewDataOf(run: ReviewRun, context: ToolContext): Promise<ReviewData> {
  const { base, changedFiles, added, resolved, brokenReferences, gaps, before, after } = run.review;
  const failing = new Set(run.review.failing);
  return {
    run_id: await issueRunId(run, context),
    verdict: verdictOf(run.review),
    base,
    changed_files: changedFiles,
    new_findings: added
      .map((finding) => ({ ...toShownFinding(finding), fails_gates: failing.has(finding.id) }))
      .sort((a, b) => Number(b.fails_gates) - Number(a.fails_gates)),
    resolved_findings: resolved.map(toShownFinding),
    broken_references: brokenReferences,
    ...gapsField(gaps),
    gates_passed: failing.size === 0,
    health: after,
    health_delta: healthDelta(before, after),
  };
}
