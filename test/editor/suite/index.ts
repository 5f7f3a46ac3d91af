// The suite's entry: the editor calls `run` inside its extension host.
import fs from 'node:fs';
import { format } from 'node:util';
import Mocha from 'mocha';

export async function run() {
  // The editor passes on only what goes through `console`, and does not fill in `%s`.
  Mocha.reporters.Base.consoleLog = (...parts) => console.log(`[suite]${format(...parts)}`);
  const mocha = new Mocha({ timeout: 180_000, slow: 30_000, color: false, grep: process.env.PLUMBLINE_TEST_GREP });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  await import('./relationships');
  await import('./graph');
  await import('./code-lens');
  await import('./connect');
  await import('./triage');
  await import('./knowledge');
  await import('./commands');
  await import('./bias');
  await import('./security');
  await import('./engine');
  await import('./models');
  await import('./team-server');
  await import('./folders');
  await import('./coverage');

  const { passes, failures, pending } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  fs.writeFileSync(process.env.PLUMBLINE_TEST_RESULTS, JSON.stringify({ passed: passes, failed: failures + pending }));
}
