// Measures search: npm run bench:search -- COMMAND …. docs/benchmarks.md says where the data comes from.
import { measureDocstrings } from './docstrings';
import { fitWeights } from './faults/fit';
import { printTasksFromCommits } from './faults/from-commits';
import { measureFaults } from './faults/measure';
import { measureMasked } from './masked';
import { measureMessages } from './messages';
import { measureOverrides } from './overrides';
import { measureQuestions } from './questions';
import { measureSpeed } from './speed';

const USAGE = `Usage: npm run bench:search -- COMMAND
  questions CHECKOUTS LABELS  NDCG@10 on labelled questions. CHECKOUTS holds the entries of repositories.json by name
  masked MBPP.jsonl           recall as docs, function names and then all names are masked
  docstrings CHECKOUT…        a function loses its docs and name, and its summary is the query
  overrides CHECKOUT…         a method's summary is the query, and the methods that override it the answers
  messages CHECKOUT…          an error message is the query, and the function that raises it the answer
  faults TASKS GITDIRS KEPT   a bug report is the query, and the code that its fix changed the answer. KEPT holds indexes
  fit TASKS GITDIRS KEPT      prints the weights for src/search/reports/weights.ts that suit the tasks best
  fixes GITDIRS REPO BASE     prints tasks for faults, made from the fixes after the commit BASE
  speed CHECKOUT…             the cost of deriving, loading and searching the evidence`;

async function main([command, first, ...rest]: string[]): Promise<void> {
  if (command === 'questions' && first && rest[0]) return measureQuestions(first, rest[0]);
  if (command === 'masked' && first) return measureMasked(first);
  if (command === 'docstrings' && first) return measureDocstrings([first, ...rest]);
  if (command === 'overrides' && first) return measureOverrides([first, ...rest]);
  if (command === 'messages' && first) return measureMessages([first, ...rest]);
  if (command === 'faults' && first && rest[0] && rest[1]) return measureFaults(first, rest[0], rest[1]);
  if (command === 'fit' && first && rest[0] && rest[1]) return fitWeights(first, rest[0], rest[1]);
  if (command === 'fixes' && first && rest[0] && rest[1]) return printTasksFromCommits(first, rest[0], rest[1]);
  if (command === 'speed' && first) return measureSpeed([first, ...rest]);
  console.error(USAGE);
  process.exitCode = 2;
}

void main(process.argv.slice(2));
