import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { nested, topRegions } from '../../findings/samples';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

const copy = (name: string) => `${topRegions(name, 'rows')}${name}([], 1)\n`;
const deep = (name: string) => `${nested(name)}${name}(1)\n`;

describe('reviews', () => {
  const project = useProjects();
  async function committed(files: Record<string, string>) {
    const shop = project(files);
    shop.commit();
    const tools = await openEngine(shop);
    async function review(input = {}) {
      const { verdict, new_findings, resolved_findings } = await tools.call('analyze_changed_paths', input);
      const names = (findings) => findings.map(({ family, symbol, file }) => `${family} ${symbol ?? file}`);
      return [verdict, names(new_findings), names(resolved_findings)];
    }
    return { shop, review, ...tools };
  }

  it('blames a change for a further copy, but not for what was there or for a copy less', async () => {
    const { shop, review } = await committed({
      'a.py': copy('a'),
      'b.py': copy('b'),
      'c.py': copy('c'),
      'x.py': deep('x'),
    });
    shop.write({ 'x.py': `# moved\n${deep('x')}`, 'd.py': copy('d') });
    assert.deepEqual(await review(), ['regressed', ['clone a'], []]);
    assert.deepEqual(await review({ changed_paths: ['x.py'] }), ['stable', [], []]);
    for (const file of ['d.py', 'c.py']) shop.remove(file);
    assert.deepEqual(await review(), ['stable', [], []]);
    shop.remove('b.py');
    assert.deepEqual(await review(), ['improved', [], ['clone a']]);
    assert.equal(shop.git('status', '--porcelain'), ' D b.py\n D c.py\n M x.py\n');
  });

  it('fails on what a change has written, and not on what it has tipped over a limit or moved', async () => {
    const steps = (name: string, count: number) =>
      `def ${name}(rows, total):\n${Array.from({ length: count }, (_, n) => `    total = step${n}(total, rows)\n`).join('')}${name}([], 0)\n`;
    const branches = (name: string, count: number, around = '') =>
      `def ${name}(x):\n${around}${Array.from({ length: count }, (_, n) => `        if x == ${n}: x.${name === 'z' ? 'g' : 'f'}${n}()\n`).join('')}${name}(1)\n`;
    const { shop, review } = await committed({
      'a.py': steps('a', 20),
      'b.py': steps('b', 13),
      'x.py': branches('x', 18),
      'z.py': branches('z', 12, '    while x:\n'),
    });
    shop.write({ 'b.py': steps('b', 15), 'z.py': branches('z', 15, '    while x:\n') });
    assert.deepEqual(await review(), ['stable', ['complexity z', 'clone a'], []]);
    shop.git('checkout', '.');
    shop.write({ 'x.py': branches('x', 18, '    while x:\n') });
    assert.deepEqual(await review(), ['regressed', ['complexity x'], []]);
    shop.commit();
    shop.write({ 'x.py': '', 'y.py': branches('y', 17, '    while x:\n') });
    assert.deepEqual(await review(), ['stable', ['complexity y'], ['complexity x']]);
    shop.write({ 'c.py': steps('c', 20) });
    assert.equal((await review())[0], 'regressed');
  });

  it('keeps the findings of renamed files and functions, and parses only what differs', async () => {
    const { shop, review, engine } = await committed({ 'a.py': copy('a'), 'b.py': copy('b'), 'x.py': deep('x') });
    shop.git('mv', 'b.py', 'moved.py');
    shop.write({ 'x.py': deep('renamed') });
    const parsed: string[] = [];
    const parse = engine.parse.bind(engine);
    engine.parse = (path, text) => (parsed.push(path), parse(path, text));
    assert.deepEqual(await review(), ['stable', [], []]);
    assert.deepEqual([...new Set(parsed)], ['b.py', 'x.py']);
  });

  it('finds what a change does to files that it does not touch, through code or a manifest', async () => {
    const { shop, review, call } = await committed({
      'package.json': '{"private": true, "main": "api.js"}',
      'api.js': 'export function api() {}\n',
      'main.py': 'from lib import _help\n_help()\n',
      'lib.py': 'def _help(): pass\n',
    });
    shop.write({ 'main.py': '', 'package.json': '{"private": true}' });
    assert.deepEqual(await review(), ['stable', ['dead_code _help', 'dead_code api'], []]);
    shop.git('checkout', '.');
    shop.write({ 'lib.py': '' });
    const { verdict, broken_references } = await call('analyze_changed_paths');
    assert.deepEqual([verdict, [...new Set(broken_references.map(({ file }) => file))]], ['regressed', ['main.py']]);
  });

  it('compares with the merge base, and applies the gates of the config', async () => {
    const { shop, review } = await committed({ 'a.py': '' });
    shop.git('switch', '-c', 'topic');
    shop.write({ 'b.py': deep('mine'), 'test_b.py': deep('test_mine') });
    shop.commit();
    shop.git('switch', 'main');
    shop.write({ 'c.py': deep('theirs') });
    shop.commit();
    shop.git('switch', 'topic');
    const added = ['complexity mine', 'complexity test_mine'];
    assert.deepEqual(await review({ git_diff_ref: 'main' }), ['regressed', added, []]);
    shop.write({ '.plumbline/config.json': '{"findings": {"gates": {"min_severity": "high"}}}' });
    assert.deepEqual(await review({ git_diff_ref: 'main' }), ['stable', added, []]);
  });

  it('summarises a review by its id after the workspace has moved on, with names as text', async () => {
    const { shop, call, refusal } = await committed({ 'a.py': '' });
    const plain = (await call('analyze_repository')).run_id;
    const file = '`[x](y) @all & #1.ts';
    shop.write({
      [file]: `export class A { '<img src=x> [a](b) *c*'(x) { ${'if (x) '.repeat(8)}return; } }\nnew A();\n`,
    });
    const { run_id } = await call('analyze_changed_paths');
    shop.remove(file);
    shop.write({ 'a.py': '# later\n' });
    const html = new MarkdownIt({ html: true, linkify: true }).render(
      (await call('generate_pr_summary', { run_id })).content,
    );
    assert.deepEqual([...new Set(html.match(/(?<=<)\w+/g))].sort(), ['code', 'h2', 'h3', 'li', 'p', 'strong', 'ul']);
    assert.ok(html.includes('<li><code>`[x](y) @all &amp; #1.ts</code> (added)</li>'), html);
    assert.deepEqual((await call('generate_pr_summary', { run_id, format: 'json' })).changed_files, [file]);
    assert.equal((await refusal('generate_pr_summary', { run_id: plain, git_diff_ref: 'main' })).code, 'STALE_RUN');
  });

  it('names the cause when there is nothing to compare with, and falls back on the baseline for given paths', async () => {
    const shop = project({ 'a.py': deep('a'), 'b.py': deep('b') });
    const { call, refusal } = await openEngine(shop);
    const cause = async (input = {}) => {
      const { code, message } = await refusal('analyze_changed_paths', input);
      return `${code} ${message}`;
    };
    assert.match(await cause(), /^GIT_ERROR .* not in a git repository/);
    const { base, new_findings } = await call('analyze_changed_paths', { changed_paths: ['b.py'] });
    assert.deepEqual([base, new_findings.map(({ symbol }) => symbol)], [null, ['b']]);
    shop.git('init');
    assert.match(await cause(), /^GIT_ERROR .* no commits/);
    shop.commit();
    assert.match(await cause({ git_diff_ref: '--output=x' }), /^GIT_ERROR .* is not a ref/);
    assert.match(await cause({ git_diff_ref: 'nowhere' }), /^GIT_ERROR There is no branch/);
    assert.match(await cause({ changed_paths: ['c.py'] }), /^FILE_NOT_FOUND c\.py/);

    shop.commit();
    const shallow = project({});
    shallow.git('clone', '--depth=1', `file://${shop.root}`, '.');
    assert.match(
      (await (await openEngine(shallow)).refusal('analyze_changed_paths', { git_diff_ref: 'HEAD~1' })).message,
      /shallow clone/,
    );
  });
});
