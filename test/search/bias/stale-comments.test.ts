import assert from 'node:assert/strict';
import type { BiasAnalysis } from '../../../src/tools/search/get-bias-analysis';
import { openEngine } from '../../support/engine';
import { useProjects, type Project } from '../../support/project';

describe('comments that a change left behind', () => {
  const makeProject = useProjects();

  /** Commits each state of the files in turn. A file that is null is deleted. */
  function withHistory(...states: Record<string, string | null>[]) {
    const project = makeProject();
    for (const state of states) {
      for (const [file, text] of Object.entries(state)) {
        if (text === null) project.remove(file);
        else project.write({ [file]: text });
      }
      project.commit();
    }
    return project;
  }

  /** Each indicator and gap as a line, with `HEAD` for the last commit's id. */
  async function answerIn(project: Project, session?: { trusted: boolean }) {
    const { envelope } = await openEngine(project);
    const { data } = await envelope('get_bias_analysis', {}, session && { session: { tools: 'all', ...session } });
    const { indicators, gaps = [] } = data as BiasAnalysis;
    const lines = [
      ...indicators.map((each) => `${each.file}:${each.line_start} ${each.description}`),
      ...gaps.map((each) => each.message),
    ];
    return lines.map((line) =>
      line.replace(/commit (\w{7})/, (_, id) =>
        project.git('rev-parse', 'HEAD').startsWith(id) ? 'HEAD' : 'a commit',
      ),
    );
  }

  const total = (name: string) =>
    `def total(cart):\n    # The rate comes from tax_rate, as in read_config.\n    return cart.sum * ${name}(cart)\n`;
  const RENAMED = 'a.py:2 The comment names `tax_rate`, which HEAD replaced by `vat_rate`.';

  it('names the commit that replaced a name, and no name that the code never had', async () =>
    assert.deepEqual(await answerIn(withHistory({ 'a.py': total('tax_rate') }, { 'a.py': total('vat_rate') })), [
      RENAMED,
    ]));

  it('leaves a comment that was written with the change or after it', async () => {
    const project = withHistory({ 'a.py': total('tax_rate').replace(/ +#.*\n/, '') }, { 'a.py': total('vat_rate') });
    assert.deepEqual(await answerIn(project), []);
  });

  it('suggests no replacement that has gone too', async () => {
    const states = ['tax_rate', 'vat_rate', 'levy_rate'].map((name) => ({ 'a.py': total(name) }));
    assert.deepEqual(await answerIn(withHistory(...states)), [
      'a.py:2 The comment names `tax_rate`, which a commit removed.',
    ]);
  });

  it('takes the plural of an acronym for a word', async () => {
    const states = ['IDs', 'cartIDs'].map((name) => ({ 'a.py': total(name).replace('from tax_rate', 'from IDs') }));
    assert.deepEqual(await answerIn(withHistory(...states)), []);
  });

  it('leaves a name that only changed its case', async () =>
    assert.deepEqual(await answerIn(withHistory({ 'a.py': total('tax_rate') }, { 'a.py': total('Tax_Rate') })), []));

  it('follows a file that was moved, under any name', async () => {
    const project = withHistory(
      { 'old é.py': total('tax_rate') },
      { 'old é.py': total('vat_rate') },
      { 'old é.py': null, 'a.py': total('vat_rate') },
    );
    assert.deepEqual(await answerIn(project), [RENAMED.replace('HEAD', 'a commit')]);
  });

  it('sees a change that is not committed', async () => {
    const project = withHistory({ 'a.py': total('tax_rate') });
    project.write({ 'a.py': total('vat_rate') });
    assert.deepEqual(await answerIn(project), [RENAMED.replace('HEAD', 'an uncommitted change')]);
  });

  it('finds a declaration or a file that went elsewhere, but no use of a library', async () => {
    const comment =
      '// Keep in step with buildMenu in nav/menu.ts, which useEffect runs. See react.js.\nexport const links = [];\n';
    const project = withHistory(
      {
        'a.ts': comment.replace(' in nav', '\n// in nav').replace(', which', '\n// which'),
        'nav/menu.ts': 'export function buildMenu() {\n  useEffect(run);\n}\n',
      },
      { 'nav/menu.ts': null },
    );
    assert.deepEqual(await answerIn(project), [
      'a.ts:1 The comment names `buildMenu`, which HEAD removed.',
      'a.ts:2 The comment names `nav/menu.ts`, which HEAD removed.',
    ]);
  });

  it('finds a number that was replaced, in any unit', async () => {
    const settings = (tries: number, seconds: number, depth: number) =>
      `TRIES = ${tries}  # Gives up after 3 tries.\n\n# Expires after 5 minutes.\nTTL = ${seconds}\n\n# Answers with a 500.\nDEPTH = ${depth}\n`;
    assert.deepEqual(await answerIn(withHistory({ 'a.py': settings(3, 300, 5) }, { 'a.py': settings(4, 900, 4) })), [
      'a.py:1 The comment says 3, but HEAD made the code `TRIES = 4`.',
      'a.py:3 The comment says 5, but HEAD made the code `TTL = 900`.',
    ]);
  });

  it('says what it could not check without git, without trust, and in a shallow clone', async () => {
    const plain = makeProject({ 'a.py': total('vat_rate') });
    assert.deepEqual(await answerIn(plain), [
      `Comments were not compared with history. ${plain.root} is not in a git repository.`,
    ]);
    const states = [{ 'a.py': total('tax_rate') }, { 'a.py': total('vat_rate') }];
    assert.deepEqual(await answerIn(withHistory(...states), { trusted: false }), [
      'Comments were not compared with history. Comparing with a commit runs git, and the workspace is not trusted.',
    ]);
    const shallow = withHistory(...states);
    shallow.write({ '.git/shallow': shallow.git('rev-parse', 'HEAD') });
    assert.deepEqual(await answerIn(shallow), [
      'Comments were not compared with more than the last 1 commit, as this is a shallow clone.',
    ]);
  });
});
