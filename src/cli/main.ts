#!/usr/bin/env node
// The entry point of the command line: registers the commands, and turns errors into exit statuses.
import { Command, CommanderError } from 'commander';
import { VERSION } from '../base/build';
import { systemCode } from '../base/errors';
import { addAnalyze } from './commands/analyze';
import { addBias } from './commands/bias';
import { addCall, addTools } from './commands/call';
import { addConfig } from './commands/config';
import { addConnect } from './commands/connect';
import { addExplore } from './commands/explore';
import { addExport } from './commands/export';
import { addFacts } from './commands/facts';
import { addImpact } from './commands/impact';
import { addIndex } from './commands/index-command';
import { addLicense } from './commands/license';
import { addMemory } from './commands/memory';
import { addReview } from './commands/review';
import { addRoutes } from './commands/routes';
import { addScan } from './commands/scan';
import { addSearch } from './commands/search';
import { addServe } from './commands/serve';
import { addBaseline, addTriage } from './commands/triage';
import { addWorkflow } from './commands/workflow';
import { addCommonOptions, asksForJson } from './invocation';
import { EXIT, printFailure } from './terminal';

/** A new command is one file and one entry here. */
const COMMANDS = [
  addServe,
  addConnect,
  addIndex,
  addExplore,
  addSearch,
  addBias,
  addImpact,
  addRoutes,
  addAnalyze,
  addFacts,
  addTriage,
  addReview,
  addBaseline,
  addMemory,
  addWorkflow,
  addScan,
  addCall,
  addTools,
  addExport,
  addConfig,
  addLicense,
];

const program = new Command('plumbline')
  .description('A code graph for you and your agents.')
  .version(VERSION)
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();
addCommonOptions(program);
for (const add of COMMANDS) add(program);

// The subcommand that is running. Its options decide whether a failure is printed as JSON.
let running = program;
program.hook('preAction', (_program, command) => void (running = command));

// A reader such as `head` may leave early, and that is no failure.
process.stdout.on('error', (error) => process.exit(systemCode(error) === 'EPIPE' ? EXIT.done : EXIT.error));

// The arguments are passed explicitly. Under an editor's binary (Electron), commander would otherwise assume a packaged
// application, and take this script's path for a command.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  else printFailure(error, asksForJson(running) ?? false);
});
