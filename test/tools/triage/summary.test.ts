import assert from 'node:assert/strict';
import { openEngine } from '../../support/engine';
import { useProjects } from '../../support/project';

const view = (path: string, name: string, body: string) =>
  `\n@app.get("${path}")\ndef ${name}():\n    return ${body}\n`;
const HEAD = 'from flask import Flask\nfrom tax import rate\n\napp = Flask(__name__)\n';
const KEPT = view('/total', 'total', 'str(rate())') + view('/health', 'health', '"ok"');

describe('the summary of a pull request', () => {
  const project = useProjects();

  it("leads with source files, routes and tests, and ends with Plumbline's records", async () => {
    const shop = project({
      'app.py': HEAD + KEPT + view('/cart', 'cart', '"a"') + view('/old', 'old', '""'),
      'tax.py': 'def rate():\n    return 1\n',
      'money.py': 'def cents():\n    return 100\n\nprint(cents())\n',
      'tests/test_tax.py': 'from tax import rate\n\ndef test_rate():\n    assert rate()\n',
      'tests/test_money.py': 'from money import cents\n\ndef test_cents():\n    assert cents()\n',
    });
    shop.commit();
    const { call } = await openEngine(shop);
    shop.write({
      'app.py': HEAD + KEPT + view('/cart', 'cart', '"b"') + view('/new', 'new', '""'),
      'tax.py': 'def rate():\n    return 2\n',
      'README.md': 'A shop.\n',
      ...Object.fromEntries([...'abcdefg'].map((name) => [`.plumbline/memory/${name}.md`, `Note ${name}.\n`])),
    });
    const { content } = await call('generate_pr_summary');
    const isShown = (line: string) => line !== '' && !line.includes('a framework may use it');
    assert.deepEqual(content.split('\n').filter(isShown).slice(2), [
      '### Source files (2)',
      '- `app.py`: `cart`, `new`, `old`',
      '- `tax.py`: `rate`',
      '### Changed routes (3)',
      '- `GET /old` is gone. Its handler was in `app.py`',
      '- `GET /new` is new, with its handler in `app.py`',
      '- `GET /cart` has a changed handler in `app.py`',
      'The changed code can be reached from 1 other route: `GET /total`.',
      '### Tests to run (1)',
      '- `tests/test_tax.py`',
      '### Not seen (1)',
      'No new findings.',
      '### Other changed files (1)',
      '- `README.md` (added)',
      "### Plumbline's records (7)",
      ...[...'abcde'].map((name) => `- \`.plumbline/memory/${name}.md\` (added)`),
      '- and 2 more',
    ]);
  });

  it('says first why a review fails, and that no test is known', async () => {
    const shop = project({ 'lib.py': 'def f(): pass\n', 'main.py': 'from lib import f\n' });
    shop.commit();
    shop.write({ 'lib.py': '' });
    const { content } = await (await openEngine(shop)).call('generate_pr_summary');
    assert.match(
      content,
      /^## Plumbline review: regressed\n\n\*\*It fails for 1 broken reference\.\*\* 1 file changed/,
    );
    assert.match(content, /- `lib\.py`: `f`\n\nNo test is known to reach the change\.\n\n### Broken references/);
  });
});
