// Renames random declarations with the defaults, and runs the project's own tests on what was written:
//   TESTS='python -m pytest -x' npx tsx bench/changes/rename-suites.ts CHECKOUT
//
// TESTS is run in a copy of the checkout, and has to pass there. COUNT is how many renames are tried (100), SEED which.
// Each is previewed on the unchanged project. Those that nothing holds back are then written and tested in batches, and a
// failing batch is halved.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../src/base/errors';
import type { GraphSymbol } from '../../src/graph/model';
import { failingAmong } from './batches.mjs';
import { forEachCheckout, shuffled, type Copy } from './checkout';

const COUNT = Number(process.env.COUNT ?? 100);
const BATCH = 100;

async function measure(copy: Copy): Promise<void> {
  const counts = { tried: 0, written: 0, listed: 0, gap: 0, refused: 0, failing: 0 };
  const written: GraphSymbol[] = [];
  for (const symbol of shuffled(candidatesOf(copy)).slice(0, COUNT)) {
    const outcome = await tryAlone(copy, symbol);
    counts.tried++;
    counts[outcome]++;
    if (outcome === 'written') written.push(symbol);
  }
  for (let start = 0; start < written.length; start += BATCH) {
    const batch = written.slice(start, start + BATCH);
    const failing: GraphSymbol[] = await failingAmong(batch, (symbols: GraphSymbol[]) => tryBatch(copy, symbols));
    for (const { id } of failing) console.log(`  FAILS ${id}`);
    counts.failing += failing.length;
  }
  if (counts.failing > 0 && !passes(copy)) throw new Error('TESTS fails without any rename too.');
  console.log(copy.name, JSON.stringify(counts));
}

/** The functions, methods and classes of production code. Constructors and operators have no name to choose. */
function candidatesOf({ engine: { graph } }: Copy): GraphSymbol[] {
  return graph
    .files()
    .filter(({ sourceKind, language }) => sourceKind === 'production' && language === (process.env.ONLY ?? language))
    .flatMap((file) => graph.symbolsIn(file.path))
    .filter(
      ({ kind, name }) => ['function', 'method', 'class'].includes(kind) && /^(?!__\w+__$|default$)\w+$/.test(name),
    );
}

function rename(copy: Copy, { file, kind, id, name }: GraphSymbol, dry_run = false) {
  const new_name = name + (/^[a-z_]+$/.test(name) && file.endsWith('.py') ? '_anew' : 'Anew');
  return copy.call('rename_symbol', { file_path: file, target_type: kind, target_name: id, new_name, dry_run });
}

async function tryAlone(copy: Copy, symbol: GraphSymbol): Promise<'written' | 'listed' | 'gap' | 'refused'> {
  const answer = await rename(copy, symbol, true).catch(messageOf);
  if (typeof answer === 'string') {
    console.log(`  refused ${symbol.id}: ${answer}`);
    return 'refused';
  }
  const { not_renamed, gaps = [] } = answer;
  if (not_renamed.length + gaps.length === 0) return 'written';
  const causes = [
    ...not_renamed.map(({ file, line, reason }) => `${file}:${line} ${reason}`),
    ...gaps.map((gap) => `${gap.file}:${gap.line} ${gap.message}`),
  ];
  console.log(`  held ${symbol.id}: ${causes.length}: ${causes.slice(0, 3).join('; ')}`);
  return not_renamed.length > 0 ? 'listed' : 'gap';
}

async function tryBatch(copy: Copy, symbols: GraphSymbol[]): Promise<{ written: GraphSymbol[]; fault: boolean }> {
  const originals = new Map<string, string>();
  const written: GraphSymbol[] = [];
  for (const symbol of symbols) {
    const answer = await rename(copy, symbol).catch(() => undefined);
    if (answer?.status !== 'renamed') continue;
    written.push(symbol);
    for (const file of answer.files.filter((each) => !originals.has(each)))
      originals.set(file, fs.readFileSync(path.join(answer.backup_path!, file), 'utf8'));
  }
  const fault = !passes(copy);
  for (const [file, text] of originals) copy.write(file, text);
  return { written, fault };
}

function passes({ root }: Copy): boolean {
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: '1' };
  return spawnSync('sh', ['-c', process.env.TESTS ?? 'false'], { cwd: root, env, stdio: 'ignore' }).status === 0;
}

void forEachCheckout(measure);
