// Runs each awkward program of the tests before and after its rename: npx tsx bench/changes/awkward.ts EMPTY_FOLDER
//
// It needs python3 with pytest, node, java, go and rustc. ONLY picks the programs whose language and name hold a text.
import { spawnSync } from 'node:child_process';
import { awkwardRenames, outcomeOf, replaceFiles } from '../../test/support/awkward-renames';
import { forEachCheckout, type Copy } from './checkout';

/** How a program is run, by the first of these files that it has. */
const COMMANDS: [file: string, command: string][] = [
  ['main.py', 'python3 -B main.py'],
  ['test_a.py', 'python3 -B -m pytest -q -p no:cacheprovider | grep -o "^[0-9]* passed in"'],
  ['main.js', 'node main.js'],
  ['main.mjs', 'node main.mjs'],
  ['Main.java', 'javac -d ../classes $(find . -name "*.java") && java -cp ../classes Main'],
  ['main.go', 'GO111MODULE=off go run . 2>&1'],
  ['main.rs', 'rustc -A warnings --edition 2021 -o ../program main.rs && ../program'],
];

async function measure(copy: Copy): Promise<void> {
  for (const language of ['python', 'javascript', 'java', 'go', 'rust']) {
    const counts: Record<string, number> = { renamed: 0, listed: 0, gap: 0, refused: 0, run: 0, broken: 0 };
    for (const { name, input, files } of awkwardRenames(language)) {
      if (!`${language} ${name}`.includes(process.env.ONLY ?? '')) continue;
      replaceFiles(copy.root, files);
      const command = COMMANDS.find(([file]) => file in files)?.[1];
      const before = command && run(command, copy.root);
      if (before && !/^0: \S/.test(before)) throw new Error(`${language}: ${name} does not run: ${before}`);
      const outcome = await outcomeOf((more) => copy.call('rename_symbol', { ...input, ...more }));
      const isBroken = command !== undefined && run(command, copy.root) !== before;
      for (const count of [outcome, ...(command ? ['run'] : []), ...(isBroken ? ['broken'] : [])]) counts[count]!++;
      if (isBroken) console.log(`  broken: ${name}`);
    }
    console.log(language, JSON.stringify(counts));
  }
}

function run(command: string, cwd: string): string {
  const { status, stdout } = spawnSync('sh', ['-c', command], { cwd, encoding: 'utf8' });
  return `${status}: ${stdout}`;
}

void forEachCheckout(measure);
