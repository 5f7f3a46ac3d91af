// plumbline review
import { Option, type Command } from 'commander';
import type { Envelope } from '../../tools/envelope';
import type { ToolData } from '../../tools/registry';
import { Invocation } from '../invocation';
import { sarifOf } from '../sarif';
import { EXIT } from '../terminal';

interface ReviewOptions {
  base?: string;
  format?: 'markdown' | 'json' | 'sarif';
}

type Review = Envelope<ToolData<'analyze_changed_paths'>>;
type Summary = Envelope<{ content: string }>;

export function addReview(program: Command): void {
  program
    .command('review')
    .description(
      'show what the changes have brought, and exit 3 if a new finding fails the gates or a reference is broken',
    )
    .option('--base <ref>', 'compare with the merge base with this ref (default: HEAD)')
    .addOption(new Option('--format <format>', '(default: markdown)').choices(['markdown', 'json', 'sarif']))
    .action(run);
}

async function run({ base, format }: ReviewOptions, command: Command): Promise<void> {
  const invocation = new Invocation(command);
  const wantsSummary = !invocation.wantsJson && format !== 'sarif';
  const { review, summary } = await invocation.withRouter(async (router, options) => {
    const review = (await router.call('analyze_changed_paths', { git_diff_ref: base }, options)) as Review;
    if (review.error || !wantsSummary) return { review };
    return { review, summary: (await router.call('generate_pr_summary', { run_id: review.data.run_id })) as Summary };
  });
  if (review.data?.verdict === 'regressed') process.exitCode = EXIT.gateFailed;
  if (summary) invocation.print(summary, ({ content }) => content.trimEnd());
  else invocation.print(review, (data) => sarifOf(invocation.root, data.new_findings, data.broken_references));
}
