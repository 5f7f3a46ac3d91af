// plumbline triage, which prints findings and can gate CI on them, and plumbline baseline, which accepts them as known.
import { Option, type Command } from 'commander';
import { FAMILY_NAMES, isAtLeast, SEVERITIES, type FamilyName, type Severity } from '../../base/finding-terms';
import { counted } from '../../base/plural';
import type { ShownFinding } from '../../findings/finding';
import type { Gap } from '../../graph/gaps/gap';
import { dataOf } from '../../tools/envelope';
import type { ToolData } from '../../tools/registry';
import { allowGapsOption, gapsSection, setGateStatus, type GateOptions } from '../gate';
import { Invocation, positiveInteger } from '../invocation';
import { sarifOf } from '../sarif';

const EVERY_FINDING = Number.MAX_SAFE_INTEGER;
/** How many of a finding's other places, such as the copies of a clone, are printed. */
const MOST_RELATED = 4;

interface TriageOptions extends GateOptions {
  limit?: number;
  family?: FamilyName[];
  failOn?: Severity;
  format?: 'text' | 'json' | 'sarif';
}

export function addTriage(program: Command): void {
  program
    .command('triage')
    .description('show the health, and what is most worth fixing in production code')
    .option(
      '--limit <count>',
      'how many findings to show (default: 10, or all with --family or --fail-on)',
      positiveInteger,
    )
    .addOption(new Option('--family <names...>', 'list only these families').choices(FAMILY_NAMES))
    .addOption(
      new Option('--fail-on <severity>', 'list findings this bad that the baseline lacks, and exit 3 if any').choices(
        SEVERITIES,
      ),
    )
    .addOption(allowGapsOption())
    .addOption(new Option('--format <format>', 'sarif lists every finding').choices(['text', 'json', 'sarif']))
    .action((options: TriageOptions, command: Command) => {
      const invocation = new Invocation(command);
      return options.family || options.failOn || options.format === 'sarif'
        ? listFindings(invocation, options)
        : invocation.show('get_production_triage', { limit: options.limit }, (data) =>
            formatOverview(invocation, data),
          );
    });
}

export function addBaseline(program: Command): void {
  program
    .command('baseline')
    .description('accept the present findings as known, in .plumbline/baseline.json')
    .option('--force', 'replace a baseline that is damaged')
    .action(({ force }: { force?: boolean }, command: Command) => {
      const invocation = new Invocation(command);
      return invocation.show(
        'write_baseline',
        { force },
        ({ file, findings, added, removed }) =>
          `Wrote ${counted(findings, 'finding')} to ${invocation.displayPath(file)}: ${added} added, ${removed} removed.`,
      );
    });
}

/** With `--fail-on`, only new findings in production code count, and none of low confidence. */
async function listFindings(invocation: Invocation, options: TriageOptions): Promise<void> {
  const { family, failOn, format, limit } = options;
  const gated = { novelty: 'new', source_kind: 'production' } as const;
  const envelope = await invocation.call('list_findings', { limit: EVERY_FINDING, ...(failOn && gated) });
  if (envelope.data) {
    const items = envelope.data.items
      .filter((each) => !family || family.includes(each.family))
      .filter(({ severity, confidence }) => !failOn || (isAtLeast(severity, failOn) && confidence !== 'low'));
    const { gaps } = family ? await gapsOfFamilies(invocation, family) : envelope.data;
    if (failOn) setGateStatus(items.length > 0, gaps, options);
    const next_offset = limit !== undefined && limit < items.length ? limit : null;
    envelope.data = {
      items: format === 'sarif' ? items : items.slice(0, limit),
      total: items.length,
      next_offset,
      gaps,
    };
  }
  const kind = ['triage', ...FAMILY_NAMES.filter((each) => family?.includes(each))].join('-');
  const asText = ({ items, total, gaps }: ToolData<'list_findings'>): string =>
    format === 'sarif'
      ? sarifOf({ root: invocation.root, kind }, items, gaps)
      : [
          ...items.map((each) => formatFinding(invocation, each)),
          ...gapsSection(invocation, gaps),
          `${counted(total, failOn ? 'new finding' : 'finding')}.`,
        ].join('\n\n');
  invocation.print(envelope, asText);
}

/** The gaps of only these families of findings. A language that some other family cannot read is no gap here. */
async function gapsOfFamilies(invocation: Invocation, families: FamilyName[]): Promise<{ gaps?: Gap[] }> {
  const answers = await invocation.withRouter((router) =>
    Promise.all(families.map((family) => router.call('list_findings', { family, limit: EVERY_FINDING }))),
  );
  const all = answers.flatMap((answer) => (dataOf(answer) as ToolData<'list_findings'>).gaps ?? []);
  return all.length > 0 ? { gaps: [...new Map(all.map((gap) => [gap.message, gap])).values()] } : {};
}

function formatOverview(invocation: Invocation, data: ToolData<'get_production_triage'>): string {
  const { health, gaps, hotspots, in_focus, outside_focus } = data;
  const counts = (values: Record<string, number | null>): string =>
    Object.entries(values)
      .map(([name, count]) => `${name.replace('_', ' ')} ${count ?? 'not judged'}`)
      .join(', ') || 'none';
  return [
    health.score === null
      ? 'Health could not be judged.'
      : `Health ${health.score} (${health.grade}): ${counts(health.parts)}`,
    ...gapsSection(invocation, gaps),
    ...hotspots.map((each) => formatFinding(invocation, each)),
    `Findings in production code: ${counts(in_focus)}.\nOthers: ${counts(outside_focus)}.`,
  ].join('\n\n');
}

function formatFinding(invocation: Invocation, finding: ShownFinding): string {
  const { severity, family, confidence, novelty, title, reason, remediation, related } = finding;
  const place = ({ file, line_start }: ShownFinding['related'][number]): string =>
    `${invocation.displayPath(file)}:${line_start}`;
  const tags = [severity, family, confidence !== 'high' && `${confidence} confidence`, novelty === 'known' && novelty];
  const others = related.slice(0, MOST_RELATED).map((each) => `also ${place(each)}`);
  const heading = `${place(finding)}  [${tags.filter(Boolean).join(', ')}]`;
  return [heading, title, ...others, `${reason} ${remediation}`].join('\n  ');
}
