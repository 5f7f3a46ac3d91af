// finish_controlled_change: finds the files that were changed under an intent (an agent's reservation of files, made by
// start_controlled_change), checks those changes, and returns a receipt of what was checked.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { notCheckedNotes, receiptOf, type ChangeOutcome, type Receipt } from '../../change/control/receipt';
import { normalizedScope } from '../../change/control/scope';
import type { BrokenReference } from '../../change/verify/broken-references';
import type { FileProblem } from '../../change/verify/hygiene';
import { toShownFinding, type ShownFinding } from '../../findings/finding';
import { failingFindings } from '../../findings/gates';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import type { Engine } from '../../services/engine';
import type { IntentProgress } from '../../services/intents';
import { verifyIntent } from '../../services/verification';
import { recordsMadeStale, type StaleRecord } from '../knowledge/attachments';
import { impactOf, type Impact } from '../relationships/impact';
import { defineTool, type ToolContext } from '../tool';
import { entriesParameter } from './start-controlled-change';

export interface FinishResult {
  status: ChangeOutcome['status'];
  summary: string;
  gaps?: Gap[];
  scope_check: {
    changed_files: string[];
    unexpected_files: string[];
    forbidden_touched: string[];
    changed_by_others: string[];
  };
  /** Conflict markers and syntax errors in the changed files. */
  hygiene: FileProblem[];
  verification: {
    /** The findings that fail the gates come first. */
    new_findings: (ShownFinding & { fails_gate: boolean })[];
    resolved_findings: ShownFinding[];
    broken_references: BrokenReference[];
    doubtful_references: BrokenReference[];
    syntax_errors: FileProblem[];
  };
  tests: Impact['tests'];
  /** The records of the memory that this change has made stale. They do not affect `status`. */
  stale_memory: StaleRecord[];
  receipt: Receipt;
}

/** What to do about each check that fails. */
const REMEDIES = {
  unexpected_files:
    'Undo the unexpected files, start again with `replace` and a wider scope, or name a person’s edits in `not_mine`.',
  forbidden_touched: 'Undo the forbidden files.',
  hygiene: 'Fix what `hygiene` lists. If the parser rejects valid code, call again with allow_syntax_errors: true.',
  broken_references:
    'Fix the broken references; if they lie outside the scope, start again with `replace` and a wider scope.',
  failing_findings: 'Fix the new findings that fail the gate.',
};

export const finishControlledChange = defineTool({
  name: 'finish_controlled_change',
  description:
    'Call after editing. Checks scope, syntax, references and new findings, and names the tests to run. If `status` is `violated`, fix what `summary` says and call again.',
  set: 'core',
  waits: 'verdict',
  // The receipt's long lists repeat those of the answer.
  asides: ['verification.resolved_findings', 'receipt.files', 'receipt.tests', 'receipt.gaps'],
  weights: { hygiene: 4, scope_check: 2, 'verification.new_findings': 2 },
  input: {
    intent_id: z.string().trim().min(1),
    after_run_id: z.string().optional().describe('Usually omit.'),
    not_mine: entriesParameter.optional().describe('Files that a person edited, not you.'),
    abandon: z.boolean().default(false),
    allow_syntax_errors: z.boolean().default(false),
  },
  freshness: () => ({ everything: true }),
  run({ intent_id, after_run_id, not_mine, abandon, allow_syntax_errors }, context): Promise<FinishResult> {
    const { engine } = context;
    const notMine = normalizedScope(engine.root, { allowed_files: not_mine }).allowed_files;
    return engine.intents.finish({ id: intent_id, notMine, abandons: abandon }, async (progress) => {
      if (abandon) return abandonedResult(progress);
      if (after_run_id !== undefined) await checkRunIsCurrent(engine, after_run_id);
      return verifiedResult(progress, context, allow_syntax_errors);
    });
  },
});

async function checkRunIsCurrent({ triage }: Engine, id: string): Promise<void> {
  if (triage.saved(id).state === (await triage.state())) return;
  throw new PlumblineError(
    'STALE_RUN',
    `The workspace has changed since run ${id}. Leave after_run_id out to analyse afresh.`,
  );
}

async function verifiedResult(
  progress: IntentProgress,
  context: ToolContext,
  allowsSyntaxErrors: boolean,
): Promise<FinishResult> {
  const { engine, signal } = context;
  const verified = await verifyIntent(engine, progress, signal);
  const { markers, added, resolved, broken, doubtful, change, uncompared } = verified;
  // A grammar may lag behind its language and reject valid code, so the caller may waive its errors. Errors in files
  // that have no grammar, such as JSON, are certain and cannot be waived.
  const allowed = verified.syntaxErrors.filter(
    ({ file }) => allowsSyntaxErrors && engine.graph.languageOf(file)?.syntax,
  );
  const syntaxErrors = verified.syntaxErrors.filter((each) => !allowed.includes(each));
  const gaps = [...verified.gaps, ...allowed.map(syntaxGap)];
  const impact = impactOf(engine.graph, change, '');
  const failed = new Set(failingFindings(added, progress.intent.gates));
  const hygiene = [...markers, ...syntaxErrors];
  const checks: Record<keyof typeof REMEDIES, number> = {
    unexpected_files: progress.unexpected.length,
    forbidden_touched: progress.forbidden.length,
    hygiene: hygiene.length,
    broken_references: broken.length,
    failing_findings: failed.size,
  };
  const remedies = Object.entries(REMEDIES).filter(([check]) => checks[check as keyof typeof REMEDIES] > 0);
  const status = remedies.length > 0 ? 'violated' : gaps.length > 0 ? 'unverified' : 'accepted';
  const { unsavedFiles } = engine;
  const not_checked = notCheckedNotes(engine.graph, progress.changed, {
    uncompared,
    unsaved: progress.changed.filter((file) => unsavedFiles.has(file)),
    unresolvedCalls: impact.unresolved_same_name,
    doubtful: doubtful.length,
  });
  const summaries = {
    accepted: progress.changed.length > 0 ? 'Accepted. No test was run.' : 'Accepted. Nothing was changed.',
    unverified: 'The intent has ended. No check failed, but look at each of the gaps, and run the tests.',
    violated: ['The intent stays open.', ...remedies.map(([, remedy]) => remedy)].join(' '),
  };
  return {
    status,
    summary: summaries[status],
    ...gapsField(gaps),
    scope_check: scopeCheck(progress),
    hygiene,
    verification: {
      // The set puts the failing findings first, and drops their second occurrence in `added`.
      new_findings: [...new Set([...failed, ...added])].map((each) => ({
        ...toShownFinding(each),
        fails_gate: failed.has(each),
      })),
      resolved_findings: resolved.map(toShownFinding),
      broken_references: broken,
      doubtful_references: doubtful,
      syntax_errors: syntaxErrors,
    },
    tests: impact.tests,
    stale_memory: await engine.indexer.betweenUpdates(() =>
      recordsMadeStale(progress.changed, progress.intent.staleBefore, context),
    ),
    receipt: receiptOf(progress, { status, checks, tests: impact.tests.map(({ file }) => file), not_checked, gaps }),
  };
}

function syntaxGap({ file, line, problem }: FileProblem): Gap {
  return { kind: 'syntax_error', message: `Let through, so run the compiler: ${problem}`, file, line };
}

function abandonedResult(progress: IntentProgress): FinishResult {
  const status = 'abandoned';
  return {
    status,
    summary: 'The scope is released. No file was changed back.',
    scope_check: scopeCheck(progress),
    hygiene: [],
    verification: {
      new_findings: [],
      resolved_findings: [],
      broken_references: [],
      doubtful_references: [],
      syntax_errors: [],
    },
    tests: [],
    stale_memory: [],
    receipt: receiptOf(progress, { status, checks: {}, tests: [], not_checked: ['Nothing was checked.'] }),
  };
}

function scopeCheck({ changed, unexpected, forbidden, others }: IntentProgress): FinishResult['scope_check'] {
  return {
    changed_files: changed,
    unexpected_files: unexpected,
    forbidden_touched: forbidden,
    changed_by_others: others,
  };
}
