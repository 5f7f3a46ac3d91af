// plumbline explore: prints the source that answers a query, or that lies on the way between two symbols.
import type { Command } from 'commander';
import type { ToolData } from '../../tools/registry';
import { gapsSection } from '../gate';
import { Invocation, positiveInteger } from '../invocation';
import { section } from '../terminal';

type Answer = ToolData<'explore'>;
type Piece = NonNullable<Answer['code']>[number];

interface ExploreCommandOptions {
  from?: string;
  to?: string;
  budgetKb?: number;
}

const NUMBER_WIDTH = 6;

export function addExplore(program: Command): void {
  program
    .command('explore')
    .description('show the source that matters for a question, a bug report, some names or a route')
    .argument('[query...]')
    .option('--from <symbol>', 'with --to, show the shortest way between two symbols')
    .option('--to <symbol>', 'where that way ends')
    .option('--budget-kb <size>', 'the size of the answer (default: 8)', positiveInteger)
    .action((words: string[], { from, to, budgetKb }: ExploreCommandOptions, command: Command) => {
      const invocation = new Invocation(command);
      if (words.length > 0 ? (from ?? to) !== undefined : from === undefined || to === undefined)
        command.error('error: give either a query, or both --from and --to');
      const input = { query: words.length > 0 ? words.join(' ') : undefined, from, to, budget_kb: budgetKb };
      return invocation.show('explore', input, (data) => formatAnswer(invocation, data));
    });
}

function formatAnswer(invocation: Invocation, answer: Answer): string {
  const { message, code = [], flow = [], routes = [], tests = [], memory = [], more = [], gaps } = answer;
  const pathOf = (id: string): string => invocation.displayPath(id.split('::')[0]!);
  const nameOf = (id: string): string => /::\w+::(.*)$/s.exec(id)?.[1] ?? pathOf(id);
  const doubt = (confidence?: string): string => (confidence ? ` (${confidence})` : '');
  return [
    ...(message ? [message] : []),
    ...(code.length > 0
      ? [
          code
            .map((piece, at) => formatPiece(invocation, piece, code[at - 1]))
            .join('')
            .trim(),
        ]
      : []),
    ...section(
      'Flow',
      flow.map(
        ({ source, target, type, line, confidence }) =>
          `${nameOf(source)} ${type} ${nameOf(target)}${doubt(confidence)}  ${pathOf(source)}:${line}`,
      ),
    ),
    ...section(
      'Routes',
      routes.map(({ method, path, handler }) => `${method} ${path}  ${nameOf(handler)}`),
    ),
    ...section(
      'Tests',
      tests.map(({ file, confidence }) => pathOf(file) + doubt(confidence)),
    ),
    ...section(
      'Memory',
      memory.map(({ text, status, stale }) => `${text} (${status}${stale ? ', stale' : ''})`),
    ),
    ...section(
      'More',
      more.map((id) => (id.includes('::') ? `${nameOf(id)}  ${pathOf(id)}` : pathOf(id))),
    ),
    ...gapsSection(invocation, gaps),
  ].join('\n\n');
}

/** The pieces of one symbol share a heading. */
function formatPiece(invocation: Invocation, piece: Piece, before: Piece | undefined): string {
  const { file, line_start, symbol, part_of, text } = piece;
  const goesOn = part_of && before?.file === file && before.part_of?.join() === part_of.join();
  const extent = part_of ? `(part of lines ${part_of.join('-')})` : undefined;
  const heading = [`${invocation.displayPath(file)}:${line_start}`, symbol, extent].filter(Boolean).join('  ');
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, at) => `${String(line_start + at).padStart(NUMBER_WIDTH)}  ${line}`.trimEnd());
  return `${goesOn ? '…'.padStart(NUMBER_WIDTH) : `\n${heading}`}\n${lines.join('\n')}\n`;
}
