import assert from 'node:assert/strict';
import { useSearch } from '../../support/search';

/** Makes a report of a title and a body, with enough lines to be one. */
const report = (title: string, body = 'It should not.') => `${title}\n\n${body}\n\nThanks!`;

const SHOP = `
  //- shop/checkout.py
  from shop.steps import apply_rate, note

  def checkout(cart):
      note(cart)
      return apply_rate(cart)
  //- shop/steps.py
  def note(thing):
      return thing

  def apply_rate(thing):
      return thing

  def archive(thing):
      return note(thing)

  def restore(thing):
      return note(thing)
  //- shop/mail.py
  def send_newsletter(address):
      return address
`;

describe('locating the fault of a report', () => {
  const open = useSearch();

  it('goes on from the function that is named to what it calls, a callee of its own before a shared one', async () => {
    const { results } = await open(SHOP);
    const found = await results(report('checkout() gives too much'), { kind: 'function' });
    assert.deepEqual(found.map(({ name }) => name).slice(0, 3), ['checkout', 'apply_rate', 'note']);
    assert.match(found[0].explanation, /^The report names it/);
    assert.equal(found[1].explanation, 'It is used by checkout.');
    assert.ok(!found.some(({ file }) => file === 'shop/mail.py'));
    for (const { score, scores } of found)
      assert.ok(score > 0 && Math.abs(scores.textual + scores.semantic + scores.functional - score) < 0.005);
  });

  it('is not misled by a template or a list of versions', async () => {
    const { names } = await open(`${SHOP}
  //- shop/about.py
  def show_versions():
      return ["numpy", "scipy", "pandas", "python", "byteorder", "newsletter"]
    `);
    const title = 'checkout() gives too much';
    const boilerplate = `<!-- Subscribe to our newsletter, and send mail to this address. -->
- [x] I have read the newsletter
### Output of \`show_versions()\`
\`\`\`
python: 3.12.1
byteorder: little
numpy: 1.26.4
pandas: None
\`\`\``;
    assert.deepEqual(await names(report(title, boilerplate)), await names(report(title)));
  });

  it('puts code before a test that has the very words, even if the title speaks of tests', async () => {
    const { names } = await open(`${SHOP}
  //- tests/test_checkout.py
  from shop.checkout import checkout
  def test_checkout_gives_too_much():
      assert checkout([1, 2]) == 3
    `);
    const text = report('Tests for checkout fail: it gives too much', '    assert checkout([1, 2]) == 3');
    assert.equal((await names(text))[0], 'checkout');
    assert.deepEqual(await names(text, { path: 'tests/**', kind: 'function' }), ['test_checkout_gives_too_much']);
  });

  it('puts the function that acts on an option before the one that lists all options', async () => {
    const options = ['dry-run', 'keep-going', 'skip-empty', 'force-color', 'max-depth', 'follow-links'];
    const { best } = await open({
      'tool/a.py': `def declare(parser):\n${options.map((each) => `    parser.add("--${each}")\n`).join('')}`,
      'tool/b.py': `def walk(config, paths):
    for path in paths:
        if config.skip_empty and not path.size:
            continue
        if path.is_folder:
            yield from walk(config, path.children)
`,
    });
    assert.equal((await best(report('--skip-empty also drops folders', 'A folder is lost.'))).name, 'walk');
  });

  it("trusts a frame's name before its line, which may be another version's", async () => {
    const { best } = await open(SHOP);
    const { name, explanation } = await best('Boom\n  File "/env/site-packages/shop/steps.py", line 2, in restore');
    assert.deepEqual([name, explanation.split(/[;.]/)[0]], ['restore', 'A stack trace passes through it']);
  });

  it("takes a library's frame for the workspace's only if the workspace is that library", async () => {
    const { results } = await open({
      'app.py': 'def first(): pass\n',
      'src/shop/__init__.py': '',
      'src/shop/cart.py': 'def second(): pass\n',
      'src/shop/requests/models.py': 'def third(): pass\n',
      'package.json': '{ "name": "shop" }',
      'index.js': 'export function fourth() {}\n',
      'go.mod': 'module example.com/shop\n',
      'db.go': 'package shop; func Fifth() {}\n',
    });
    const frames = {
      'File "/env/site-packages/flask/app.py", line 1, in f': [],
      'File "/usr/lib/python3.12/idlelib/app.py", line 1, in f': [],
      'File "/env/site-packages/requests/models.py", line 1, in f': [],
      'File "/env/lib/python3.12/site-packages/shop/cart.py", line 1, in f': ['src/shop/cart.py'],
      'File "/env/site-packages/shop-1.0.egg/shop/cart.py", line 1, in f': ['src/shop/cart.py'],
      'at f (/srv/node_modules/router/index.js:1:2)': [],
      'see /srv/node_modules/@scope/router/index.js:1:2': [],
      'at f (/srv/node_modules/shop/index.js:1:2)': ['index.js'],
      '/go/pkg/mod/example.com/orm@v1.2.3/db.go:1 +0x1d': [],
      '/go/pkg/mod/example.com/shop@v1.2.3/db.go:1 +0x1d': ['db.go'],
    };
    for (const [frame, files] of Object.entries(frames)) {
      const traced = (await results(report('Boom', frame))).filter(({ explanation }) =>
        /points at|stack trace|names its file/.test(explanation),
      );
      assert.deepEqual(
        traced.map(({ file }) => file),
        files,
        frame,
      );
    }
  });

  it('follows a link to a line, and the name of a module', async () => {
    const { best } = await open(SHOP);
    assert.equal((await best(report('Boom', 'https://example.com/o/r/blob/main/shop/steps.py#L8'))).name, 'archive');
    assert.equal((await best(report('Boom in shop.mail'))).file, 'shop/mail.py');
  });

  it('takes a method of the class that is named, also an inherited one, before its namesakes', async () => {
    const { best } = await open({
      'a.py': 'class Invoice:\n    def save(self):\n        return 1\n',
      'b.py': 'class Record:\n    def save(self):\n        return 1\n\nclass Voucher(Record):\n    pass\n',
      'c.py': 'def save():\n    return 1\n',
    });
    assert.equal((await best(report('Voucher.save() does nothing'))).id, 'b.py::method::Record.save');
  });

  it('goes from a request to its handler', async () => {
    const { best } = await open(`
      //- app.py
      from flask import Flask
      app = Flask(__name__)

      @app.post("/orders/<int:id>")
      def second(id):
          return id

      @app.get("/orders/<int:id>")
      def first(id):
          return id
      //- orders.py
      def post_orders(orders):
          return orders
    `);
    const { name, explanation } = await best(report('Server error', 'POST /orders/7 answers 500.'));
    assert.deepEqual([name, explanation.split(/[;.]/)[0]], ['second', 'It handles POST /orders/{id}']);
  });

  it('prefers the file that commits like the report have changed, and sees a new commit', async () => {
    const total = (rate: number) => `def total(rows):\n    return sum(rows) * ${rate}\n`;
    const { best, project } = await open({ 'a.py': total(1), 'b.py': total(1), 'c.py': 'def other(): pass\n' });
    const text = report('The total is off by a cent after rounding');
    project.commit();
    assert.equal((await best(text)).file, 'a.py');
    project.write({ 'a.py': total(2) });
    project.git('commit', '-am', 'Speed the sum up');
    project.write({ 'b.py': total(2) });
    project.git('commit', '-am', 'Round to a cent');
    assert.equal((await best(text)).file, 'b.py');
  });

  it('answers a report of the greatest length, however it is made', async () => {
    const { names } = await open(SHOP);
    const pieces = [
      '<!--',
      'a.',
      'a-',
      '/a',
      '`',
      '**',
      ' ',
      'at a(',
      'File "',
      'a.py:1\n',
      '```\n',
      'x: 1.2\n',
      'a::',
    ];
    for (const piece of pieces) {
      const text = `checkout() fails\nagain\n${piece.repeat(19_900 / piece.length)}.`;
      assert.equal((await names(text))[0], 'checkout', piece);
    }
  });
});
