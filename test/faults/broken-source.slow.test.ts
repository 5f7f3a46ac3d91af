// For a longer search:
// PLUMBLINE_FUZZ_RUNS=2000 PLUMBLINE_FUZZ_SEED=7 npx mocha test/faults/broken-source.slow.test.ts
import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { LANGUAGES } from '../../src/languages/registry';
import { openEngine } from '../support/engine';
import { useProjects, type Project } from '../support/project';
import { samplesOf } from '../support/samples';

const RUNS = Number(process.env.PLUMBLINE_FUZZ_RUNS ?? 12);
const SEED = Number(process.env.PLUMBLINE_FUZZ_SEED ?? 1);
/** Repeats of repeats would fill the memory. */
const LONGEST_FILE = 100_000;
const TOKEN = /\w+|\s+|[^]/gu;
const NOISE = [...'()[]{}<>"\'`\\#@$*&|.,:;=?!\n\r\t\u2028\ufeff😀é', '/*', '"""', '${', '=>', '::', '...', '\n#if '];
/** Names that a table made of a plain object has without being given them. */
const INHERITED = ['constructor', '__proto__', 'toString', 'hasOwnProperty'];

/** Each works on a file's tokens, at the places `a` and `b`. */
const MUTATIONS = {
  truncate: (tokens, a) => tokens.slice(0, a),
  cutInToken: (tokens, a, b) => [...tokens.slice(0, a), tokens[a]?.slice(0, b % 4)],
  behead: (tokens, a) => tokens.slice(a),
  drop: (tokens, a, b) => tokens.toSpliced(a, 1 + (b % 5)),
  insert: (tokens, a, b) => tokens.toSpliced(a, 0, NOISE[b % NOISE.length]),
  copy: (tokens, a, b) => tokens.toSpliced(a, 0, ...tokens.slice(b, b + 12)),
  repeat: (tokens, a, b) =>
    tokens.toSpliced(
      a,
      0,
      tokens
        .slice(a, a + 1 + (b % 8))
        .join('')
        .repeat(200),
    ),
  // The code mostly still parses, and then has classes that extend themselves and aliases that go round.
  confuse: (tokens, a, b) => renamed(tokens, a, wordAt(tokens, b)),
  inherit: (tokens, a, b) => renamed(tokens, a, INHERITED[b % INHERITED.length]),
} satisfies Record<string, (tokens: string[], a: number, b: number) => unknown[]>;

const place = fc.noBias(fc.nat(100_000));
const mutation = fc.record({ kind: fc.constantFrom(...Object.keys(MUTATIONS)), file: place, a: place, b: place });

function wordAt(tokens: string[], at: number) {
  return tokens.slice(at).find((token) => /^\w/.test(token));
}

function renamed(tokens: string[], at: number, name = '') {
  const word = wordAt(tokens, at);
  return tokens.map((token) => (token === word ? name : token));
}

function mutated(sample: Record<string, string>, mutations: { kind: string; file: number; a: number; b: number }[]) {
  // The markers in the comments would take up half of the mutations.
  const files = Object.entries(sample).map(([file, text]) => [file, text.replace(/ (\/\/|#) (@|CWE).*/g, '')]);
  for (const { kind, file, a, b } of mutations) {
    const entry = files[file % files.length];
    const tokens = entry[1].match(TOKEN) ?? [''];
    entry[1] = MUTATIONS[kind](tokens, a % tokens.length, b % tokens.length)
      .join('')
      .slice(0, LONGEST_FILE);
  }
  return Object.fromEntries(files);
}

/** Takes the files through the workers, resolution, search and the findings. A hang ends as a skipped file or a time-out. */
async function survives(shop: Project, { engine, call }, files: Record<string, string>) {
  for (const name of fs.readdirSync(shop.root)) shop.remove(name);
  shop.write(files);
  await engine.indexer.update([''], 'content');
  const skipped = engine.graph.otherFiles().filter((file) => /crashed|too slow/.test(file.skipped));
  assert.deepEqual(skipped, []);
  await engine.triage.present();
  await call('query_code', { query: 'save the item' });
  for (const { path } of engine.graph.files()) {
    await call('get_file_context', { filePath: path });
    if (engine.graph.languageOf(path)?.syntax) await call('analyze_code', { file_path: path });
  }
}

describe('truncated and mutated source', function () {
  this.timeout(Math.max(60_000, RUNS * 1000));
  const project = useProjects();

  async function check(workspaces: fc.Arbitrary<Record<string, string>>) {
    const shop = project();
    const opened = await openEngine(shop);
    const broken = fc.tuple(workspaces, fc.array(mutation, { minLength: 1, maxLength: 12, size: 'max' }));
    const property = fc.asyncProperty(
      broken.map(([files, mutations]) => mutated(files, mutations)),
      (files) => survives(shop, opened, files),
    );
    await fc.assert(property, { seed: SEED, numRuns: RUNS, includeErrorInReport: true });
  }

  for (const { id, title } of LANGUAGES.filter(({ syntax }) => syntax)) {
    it(`neither crashes nor hangs anything, in ${title}`, () => check(fc.constantFrom(...samplesOf(id))));
  }

  it('neither crashes nor hangs anything, in a file of another language, with or without a grammar', () => {
    const texts = LANGUAGES.filter(({ syntax }) => syntax).flatMap(({ id }) => samplesOf(id).flatMap(Object.values));
    const names = LANGUAGES.flatMap(({ extensions }) => extensions.map((extension) => `code${extension}`));
    return check(fc.dictionary(fc.constantFrom(...names), fc.constantFrom(...texts), { minKeys: 6, maxKeys: 6 }));
  });
});
