// plumbline bias: prints the indicators of get_bias_analysis, each with what to change.
import type { Command } from 'commander';
import type { ToolData } from '../../tools/registry';
import { gapsSection } from '../gate';
import { Invocation } from '../invocation';

export function addBias(program: Command): void {
  program
    .command('bias')
    .description('list docs that contradict the code, stale comments and opaque names')
    .argument('[file]', 'only this file, and also where text is its only evidence for a search')
    .action((file: string | undefined, _options: object, command: Command) => {
      const invocation = new Invocation(command);
      const input = { filePath: file && invocation.toolPath(file) };
      return invocation.show('get_bias_analysis', input, (data) => formatIndicators(invocation, data));
    });
}

function formatIndicators(invocation: Invocation, { indicators, gaps }: ToolData<'get_bias_analysis'>): string {
  const entries = indicators.map(
    ({ file, line_start, severity, type, description, suggestion }) =>
      `${invocation.displayPath(file)}:${line_start}  ${severity} ${type}\n  ${description}\n  ${suggestion}`,
  );
  return [...(entries.length > 0 ? entries : ['Nothing to mend was found.']), ...gapsSection(invocation, gaps)].join(
    '\n\n',
  );
}
