import assert from 'node:assert/strict';
import type { ToolData } from '../../../src/tools/registry';
import { useSearch } from '../../support/search';

type Answer = ToolData<'explore'>;

const SHOP = `
  //- shop/views.py
  from flask import Flask, render_template
  from shop.pricing import discounted

  app = Flask(__name__)

  @app.post("/orders/<int:number>")
  def checkout(number):
      return render_template("receipt.html", total=discounted(number))

  @app.get("/about")
  def about():
      return "We sell tea."
  //- shop/pricing.py
  def discounted(total):
      """Takes the loyalty discount off."""
      return total - rebate(total)

  def rebate(total):
      return total // 10
  //- shop/templates/receipt.html
  <p>{{ total }}</p>
  //- shop/mail.py
  def send_newsletter(address):
      return address
  //- web/basket.js
  export function pay(number) {
    return fetch(\`/orders/\${number}\`, { method: 'POST' });
  }
  //- tests/test_pricing.py
  from shop.pricing import discounted

  def test_it():
      assert discounted(10) == 9
  //- tests/test_mail.py
  from shop.mail import send_newsletter

  def test_it():
      assert send_newsletter("a")
`;

const namesOf = ({ code = [] }: Answer) => code.map(({ symbol, file }) => symbol ?? file);
const textOf = ({ code = [] }: Answer) => code.map(({ text }) => text).join('\n');
const nameIn = (id: string) => id.split('::').at(-1);
const flowOf = ({ flow = [] }: Answer) =>
  flow.map(({ source, type, target, confidence = '' }) =>
    `${nameIn(source)} ${type} ${nameIn(target)} ${confidence}`.trim(),
  );
const repeated = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');
const steps = (from: number, count: number) => repeated(count, (at) => `    value_${from + at} = prepare(row, ${at})`);

describe('explore', () => {
  const open = useSearch();

  it('answers a question with the source of each step, in order, and with the tests', async () => {
    const { call } = await open(SHOP);
    assert.deepEqual(await call('explore', { query: 'discounted' }), {
      code: [
        {
          file: 'web/basket.js',
          line_start: 1,
          line_end: 3,
          symbol: 'pay',
          text: "export function pay(number) {\n  return fetch(`/orders/${number}`, { method: 'POST' });\n}",
        },
        {
          file: 'shop/views.py',
          line_start: 6,
          line_end: 8,
          symbol: 'checkout',
          text: '@app.post("/orders/<int:number>")\ndef checkout(number):\n    return render_template("receipt.html", total=discounted(number))',
        },
        {
          file: 'shop/pricing.py',
          line_start: 1,
          line_end: 3,
          symbol: 'discounted',
          text: 'def discounted(total):\n    """Takes the loyalty discount off."""\n    return total - rebate(total)',
        },
        {
          file: 'shop/pricing.py',
          line_start: 5,
          line_end: 6,
          symbol: 'rebate',
          text: 'def rebate(total):\n    return total // 10',
        },
        { file: 'shop/templates/receipt.html', line_start: 1, line_end: 1, text: '<p>{{ total }}</p>' },
      ],
      flow: [
        {
          source: 'web/basket.js::function::pay',
          target: 'shop/views.py::function::checkout',
          type: 'requests',
          line: 2,
        },
        {
          source: 'shop/views.py::function::checkout',
          target: 'shop/pricing.py::function::discounted',
          type: 'calls',
          line: 8,
        },
        {
          source: 'shop/views.py::function::checkout',
          target: 'shop/templates/receipt.html',
          type: 'renders',
          line: 8,
        },
        {
          source: 'shop/pricing.py::function::discounted',
          target: 'shop/pricing.py::function::rebate',
          type: 'calls',
          line: 3,
        },
      ],
      routes: [{ method: 'POST', path: '/orders/{number}', handler: 'shop/views.py::function::checkout' }],
      tests: [{ file: 'tests/test_pricing.py' }],
    });
  });

  it('takes a question, names, an id, or a route that stands alone or in a sentence', async () => {
    const { call } = await open(SHOP);
    const flow = ['checkout', 'discounted', 'pay', 'rebate', 'shop/templates/receipt.html'];
    for (const query of [
      'What happens when a user checks out?',
      'checkout, rebate',
      'shop/views.py::function::checkout',
      'POST /orders/7',
      'Why is `POST /orders/7` slow?',
    ])
      assert.deepEqual(namesOf(await call('explore', { query })).sort(), flow, query);
  });

  it('shows the one registration that serves a route if its handler has no name', async () => {
    const { call } = await open(`
      //- app.js
      import express from 'express';
      import { store, greet } from './work.js';
      const app = express();
      app.get('/hello', (request, response) => {
        response.send(greet());
      });
      app.post('/notes', (request, response) => {
        response.send(store(request.body));
      });
      //- work.js
      export function store(note) { return note; }
      export function greet() { return 'hi'; }
    `);
    const text = textOf(await call('explore', { query: 'POST /notes' }));
    assert.match(text, /app\.post\('\/notes'[^]*function store/);
    assert.doesNotMatch(text, /greet/);
    assert.deepEqual(flowOf(await call('explore', { from: 'POST /notes', to: 'store' })), ['app.js calls store']);
    assert.match((await call('explore', { from: 'POST /notes', to: 'greet' })).message ?? '', /^No known way/);
  });

  it('says that nothing matches, and spends no room on noise', async () => {
    const { call } = await open(SHOP);
    assert.deepEqual(await call('explore', { query: 'kubernetes operator' }), {
      message:
        'Nothing matches. The index lacks "kubernetes", "operator". Try other words, or grep for an exact string.',
    });
    const weak = await call('explore', { query: 'kubernetes helm chart sidecar ingress address' });
    assert.deepEqual([weak.code, weak.more], [undefined, ['shop/mail.py::function::send_newsletter']]);
    const unserved = await call('explore', { query: 'DELETE /orders/7' });
    assert.deepEqual([unserved.message, unserved.code], ['No known route serves DELETE /orders/7.', undefined]);
  });

  it('shows the deciding lines of a long function, with their condition, and marks the pieces as parts', async () => {
    const lines = [
      'def load(row):',
      steps(0, 200),
      '    if row.is_frozen:',
      steps(200, 1).replace(/^/, '    '),
      '        raise ValueError("the invoice is overdue")',
      steps(201, 200),
    ];
    const { call } = await open({ 'load.py': `${lines.join('\n')}\n` });
    const answer = await call('explore', { query: 'when is an invoice overdue', budget_kb: 2 });
    assert.match(textOf(answer), /^def load\(row\):[^]*if row\.is_frozen:\n.*\n.*overdue/);
    assert.deepEqual(
      new Set(answer.code?.map(({ symbol, part_of }) => `${symbol} ${part_of?.join()}`)),
      new Set(['load 1,404']),
    );
  });

  it("shows for a bug report the line that its trace names, and no function's docs", async () => {
    const docs = `    """Loads a row.\n\n${repeated(40, (at) => `    >>> load(${at})`)}\n    """`;
    const { call } = await open({ 'app/load.py': `def load(row):\n${docs}\n${steps(0, 600)}\n` });
    const query =
      'Loading crashes\nTraceback (most recent call last):\n  File "/srv/app/load.py", line 500, in load\nKeyError';
    const text = textOf(await call('explore', { query }));
    assert.match(text, /value_455 =/);
    assert.doesNotMatch(text, />>>/);
  });

  it('shows a long class as its outline, and no line twice', async () => {
    const methods = repeated(
      8,
      (at) => `    def part_${at}(self, row):\n${steps(0, 40).replaceAll('    ', '        ')}\n`,
    );
    const { call } = await open({ 'ledger.py': `class Ledger:\n    currency = "EUR"\n\n${methods}` });
    const answer = await call('explore', { query: 'Ledger' });
    assert.equal(textOf(answer).match(/class Ledger|currency|def part_\d/g)?.length, 10);
    const lines = answer.code!.flatMap(({ line_start, text }) => text.split('\n').map((_, at) => line_start + at));
    assert.equal(new Set(lines).size, lines.length);
  });

  it("fits the whole envelope in the budget, and never alters a file's text", async () => {
    const body = (at: number) =>
      repeated(30, (line) => `    größe_${line} = "価格\\t${'😀'.repeat(line)}" + price_${(at + 1) % 20}()`);
    const files: Record<string, string> = {
      '.plumbline/config.json': JSON.stringify(
        Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`unknown_${at}`, 1])),
      ),
      'prices.py': `\uFEFF${repeated(20, (at) => `def price_${at}():\n${body(at)}\n`)}`.replaceAll('\n', '\r\n'),
      'table.py': `def price_table():\n    rows = "${'price '.repeat(5000)}"\n    return rows\n`,
    };
    const { envelope } = await open(files);
    const inputs = [
      { query: 'price' },
      { query: 'price_table' },
      { query: 'the price 価格\n'.repeat(1500) },
      { from: 'price_0', to: 'price_19' },
    ];
    for (const input of inputs) {
      for (const budget_kb of [1, 2.5, undefined, 30]) {
        const answer = await envelope('explore', { ...input, budget_kb });
        const { code = [] } = answer.data as Answer;
        assert.ok(Buffer.byteLength(JSON.stringify(answer)) <= (budget_kb ?? 8) * 1024);
        assert.ok(answer.metadata.warnings && !answer.metadata.truncated);
        assert.ok(code.length > 0 || (budget_kb ?? 8) < 8);
        for (const { file, line_start, line_end, text } of code) {
          const lines = files[file]!.replace('\uFEFF', '')
            .split(/(?<=\n)/)
            .slice(line_start - 1, line_end);
          assert.equal(text, lines.join('').replace(/\r?\n$/, ''));
        }
      }
    }
  });

  it('adds the memory of the code that it shows, and of no other', async () => {
    const { call } = await open(SHOP);
    await call('record_memory', { text: 'Finance fixed the rebate at a tenth.', symbols: ['rebate'] });
    await call('record_memory', { text: 'Marketing owns the wording.', symbols: ['about'] });
    const { memory } = await call('explore', { query: 'checkout' });
    assert.deepEqual(
      memory?.map(({ text, status }) => [text, status]),
      [['Finance fixed the rebate at a tenth.', 'draft']],
    );
  });

  it('keeps to the folder that is given as root', async () => {
    const { call, project } = await open(SHOP);
    const answer = await call('explore', { query: 'POST /orders/7', root: `${project.root}/shop` });
    assert.deepEqual(
      [namesOf(answer).includes('pay'), namesOf(answer)[0], answer.tests],
      [false, 'checkout', undefined],
    );
  });

  describe('from one symbol to another', () => {
    it('gives the shortest way, through a request', async () => {
      const { call } = await open(SHOP);
      const answer = await call('explore', { from: 'pay', to: 'rebate' });
      assert.deepEqual(flowOf(answer), [
        'pay requests checkout',
        'checkout calls discounted',
        'discounted calls rebate',
      ]);
      assert.deepEqual(namesOf(answer), ['pay', 'checkout', 'discounted', 'rebate']);
      assert.deepEqual(flowOf(await call('explore', { from: 'POST /orders/7', to: 'shop/templates/receipt.html' })), [
        'checkout renders shop/templates/receipt.html',
      ]);
    });

    it('marks a step to an override as possible', async () => {
      const { call } = await open(`
        //- send.ts
        interface Channel { send(): void }
        export class Mail implements Channel { send() { connect(); } }
        function connect() {}
        export function alert(channel: Channel) { channel.send(); }
      `);
      assert.deepEqual(flowOf(await call('explore', { from: 'alert', to: 'connect' })), [
        'alert calls Mail.send possible',
        'Mail.send calls connect',
      ]);
    });

    it('leads into a nested function, and says if the way does not fit', async () => {
      const chain = repeated(30, (at) => `def step_${at}(): return step_${at + 1}()`);
      const { call } = await open({
        'a.py': `${chain}\ndef step_30():\n    def inner(): return last()\n    return inner\ndef last(): pass\n`,
      });
      assert.deepEqual(flowOf(await call('explore', { from: 'step_30', to: 'last' })), [
        'step_30 uses step_30.inner',
        'step_30.inner calls last',
      ]);
      const { message } = await call('explore', { from: 'step_0', to: 'last', budget_kb: 1 });
      assert.equal(message, 'The way has 32 steps, and only the first fit. Raise budget_kb.');
    });

    it('says that there is no way, and where one may go on unseen', async () => {
      const { call } = await open(`
        //- jobs.py
        class Archive:
            def compress(self):
                return pack()

        def pack(): return 1
        def nightly(job): return job.compress()
        def hourly(job): return job.rotate()
      `);
      const unseen = await call('explore', { from: 'nightly', to: 'pack' });
      assert.deepEqual(
        [unseen.message, unseen.flow, unseen.gaps],
        [
          'No known way leads from nightly to pack.',
          undefined,
          [
            {
              kind: 'unknown_target',
              message: 'The flow may go on through compress, whose target is unknown: jobs.py:6.',
              file: 'jobs.py',
              line: 6,
            },
          ],
        ],
      );
      assert.equal((await call('explore', { from: 'hourly', to: 'pack' })).gaps, undefined);
      assert.equal(
        (await call('explore', { from: 'pack', to: 'Archive' })).message,
        'No known way leads from pack to Archive. Archive leads to pack, in 1 step.',
      );
    });

    it('names a computed name, a hook and a skipped file through which a missing way may go on', async () => {
      const { call } = await open({
        'jobs.py': `class Jobs:
    def run(self, name): return getattr(self, "do_" + name)()
    def do_pack(self): return pack()
class Lock:
    def __enter__(self): return acquire()
def pack(): pass
def acquire(): pass
def store(): pass
def guarded():
    with Lock(): pass
def idle(): pass
`,
        'big.py': `from jobs import store\ndef through(): store()\n${'# padding here\n'.repeat(200_000)}`,
      });
      const gapsOf = async (from: string, to: string) =>
        (await call('explore', { from, to })).gaps?.map(({ kind, file, line }) => `${kind} ${file}:${line}`);
      assert.deepEqual(await gapsOf('Jobs.run', 'pack'), ['mention jobs.py:2']);
      assert.deepEqual(await gapsOf('guarded', 'acquire'), ['outside_caller jobs.py:5']);
      assert.deepEqual(await gapsOf('idle', 'store'), ['skipped_file big.py:1']);
      assert.deepEqual([await gapsOf('idle', 'pack'), await gapsOf('idle', 'acquire')], [undefined, undefined]);
      assert.equal(
        (await call('explore', { from: 'Jobs', to: 'Jobs.do_pack' })).message,
        'Jobs.do_pack is part of Jobs, and no known way leads to it from the rest.',
      );
    });

    it('refuses anything but a query or both ends', async () => {
      const { refusal } = await open(SHOP);
      for (const input of [
        {},
        { from: 'pay' },
        { query: 'pay', from: 'pay', to: 'rebate' },
        { query: 'pay', budget_kb: 0 },
      ])
        assert.equal((await refusal('explore', input)).code, 'INVALID_INPUT');
      assert.equal((await refusal('explore', { from: 'pay', to: 'nowhere' })).code, 'SYMBOL_NOT_FOUND');
    });
  });

  it('starts from the rule and not from the script that makes sample data, unless that is asked for', async () => {
    const { call } = await open({
      'shop/rules.py': 'def check(voucher):\n    return voucher.expiry > 0\n',
      'shop/seed.py': 'def add_voucher():\n    return {"expiry": 1}\n',
    });
    assert.equal(namesOf(await call('explore', { query: 'when does a voucher reach its expiry' }))[0], 'check');
    assert.equal(namesOf(await call('explore', { query: 'which voucher does the seed add' }))[0], 'add_voucher');
  });

  it('follows a call on an unknown value to the one function of that name, as a possible step', async () => {
    const { call } = await open({
      'view.py': 'def timeline(reader):\n    return reader.followed() + reader.size()\n',
      'model.py':
        'class A:\n    def followed(self): return 1\n    def size(self): return 2\nclass B:\n    def size(self): return 3\n',
    });
    assert.deepEqual(flowOf(await call('explore', { query: 'timeline' })), ['timeline calls A.followed possible']);
  });

  it('does not cut a long function within a short statement', async () => {
    const statement = `    found = query(\n${repeated(7, (at) => `        column_${at}=${at === 0 ? 'trash' : at},`)}\n    )`;
    const { call } = await open({ 'job.py': `def nightly(row):\n${steps(0, 80)}\n${statement}\n${steps(80, 80)}\n` });
    const answer = await call('explore', { query: 'trash', budget_kb: 1 });
    assert.ok(textOf(answer).includes(statement) && answer.code![0].part_of, textOf(answer));
  });
});
