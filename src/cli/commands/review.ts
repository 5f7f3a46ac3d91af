// plumbline review: prints the review of the working tree's changes, and sets the exit status for CI.
import { Option, type Command } from 'commander';
import type { Envelope } from '../../tools/envelope';
import type { ReviewData } from '../../tools/triage/reviews';
import { allowGapsOption, setGateStatus, type GateOptions } from '../gate';
import { Invocation } from '../invocation';
import { sarifOf } from '../sarif';

interface ReviewOptions extends GateOptions {
  base?: string;
  format?: 'markdown' | 'json' | 'sarif';
}

type ReviewAnswer = Envelope<ReviewData>;
type SummaryAnswer = Envelope<{ content: string }>;

export function addReview(program: Command): void {
  program
    .command('review')
    .description(
      'show what the changes have brought; exit 3 if they fail the gates or break a reference, and 4 if they have gaps',
    )
    .option(
      '--base <ref>',
      'compare with the merge base with this ref (default: the default branch, or HEAD when on it)',
    )
    .addOption(new Option('--format <format>', '(default: markdown)').choices(['markdown', 'json', 'sarif']))
    .addOption(allowGapsOption())
    .action(run);
}

async function run({ base, format, allowGaps }: ReviewOptions, command: Command): Promise<void> {
  const invocation = new Invocation(command);
  const wantsSummary = !invocation.wantsJson && format !== 'sarif';
  // The first call gives the verdict and the gaps. The second only formats that same saved review as Markdown.
  const { review, summary } = await invocation.withRouter(async (router, options) => {
    const review = (await router.call(
      'generate_pr_summary',
      { git_diff_ref: base, format: 'json' },
      options,
    )) as ReviewAnswer;
    if (review.error || !wantsSummary) return { review };
    return {
      review,
      summary: (await router.call('generate_pr_summary', { run_id: review.data.run_id })) as SummaryAnswer,
    };
  });
  setGateStatus(review.data?.verdict === 'regressed', review.data?.gaps, { allowGaps });
  if (summary) invocation.print(summary, ({ content }) => content.trimEnd());
  else
    invocation.print(review, (data) =>
      sarifOf({ root: invocation.root, kind: 'review' }, data.new_findings, data.gaps, data.broken_references),
    );
}
