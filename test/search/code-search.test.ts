import assert from 'node:assert/strict';
import { useSearch } from '../support/search';

const HTTP = `
  //- src/http.ts
  /** Waits longer after each failure. */
  export function backOff(wait: number) { return wait * 2; }
  export class Client {
    parseHTTPHeaders(text: string) {
      const lines = text.trim();
      throw new Error('malformed cookie in the jar');
    }
  }
  export function of() {}
  export function taxSales() {}
  export function salesTax() {}
  export function jarCookie() { return 'cookie jar, not malformed'; }
`;

describe('searching code', () => {
  const open = useSearch();

  describe('by text', () => {
    it('finds a name in any style, in part, or abbreviated', async () => {
      const { names } = await open(HTTP);
      assert.deepEqual(await names('parsing hdr'), ['parseHTTPHeaders']);
      assert.deepEqual(await names('backoff'), ['backOff']);
      assert.deepEqual(await names('head'), ['parseHTTPHeaders']);
      assert.deepEqual(await names('of'), ['of']);
      assert.deepEqual(await names('sales_tax'), ['salesTax', 'taxSales']);
      assert.deepEqual(await names('taxSales'), ['taxSales', 'salesTax']);
    });

    it('takes punctuation as nothing, and any word as a word', async () => {
      const { names } = await open(HTTP);
      for (const query of ['std::vector', '-', 'title:x^', "'; --", '*', '__proto__ hasOwnProperty', '#sort', '='])
        assert.deepEqual(await names(query), [], query);
    });

    it('tells methods of one name apart by their class, and a class from a function by its case', async () => {
      const { best } = await open(`
        //- shop.py
        class Order:
            def save(self): pass
        class Cart:
            def save(self): pass
        def cart(): pass
      `);
      assert.equal((await best('Cart.save')).id, 'shop.py::method::Cart.save');
      assert.equal((await best('Cart')).kind, 'class');
      assert.equal((await best('cart')).kind, 'function');
    });

    it('gives the same answer for a file with a byte order mark and CRLF, in any script', async () => {
      const text = '# 📦\ndef größe(wert):\n    """Measures a parcel. 计算订单金额"""\n    return wert\n';
      const { results } = await open({ 'a/größe.py': text, 'b/größe.py': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
      for (const query of ['parcel', '订单', 'GRÖßE'.toLowerCase().normalize('NFD')]) {
        const [clean, saved] = (await results(query)).filter(({ kind }) => kind === 'function');
        assert.deepEqual({ ...saved, id: clean.id, file: clean.file }, clean);
      }
    });

    it('ignores a licence header', async () => {
      const { names } = await open({
        'a.js': '// Copyright Acme.\n// Permission is granted.\n\n// Starts the engine.\nstart();\n',
      });
      assert.deepEqual([await names('permission'), await names('engine')], [[], ['a.js']]);
    });
  });

  describe('by what the body does', () => {
    it('finds code whose names say nothing, and says why', async () => {
      const { best } = await open(`
        //- a.py
        def f(a):
            b = a[0]
            for c in a:
                if c > b:
                    b = c
            return b
        def g(a):
            return sorted(a)
      `);
      const { name, scores, explanation, description } = await best('the largest');
      assert.deepEqual(
        { name, textual: scores.textual, explanation, description },
        {
          name: 'f',
          textual: 0,
          explanation: 'It finds a maximum, for largest.',
          description: 'Finds a maximum, takes the first item.',
        },
      );
      assert.ok(scores.functional > 0);
    });

    it('puts code that does the job before a name and docs that only claim to', async () => {
      const { results } = await open(`
        //- a.ts
        /** Encrypts a note. */
        export function encryptNote(a: string) { return a.trim(); }
        //- b.ts
        export function seal(note: string, b: Buffer) { return createCipheriv('aes-256-gcm', b, b).update(note); }
      `);
      const [real, claimed] = await results('encrypt a note');
      assert.deepEqual([real.name, claimed.name], ['seal', 'encryptNote']);
      assert.match(claimed.explanation, /its text counts less, as the code does not do what it says/);
    });
  });

  describe('by what others say', () => {
    it('trusts callers less for a method that many classes have', async () => {
      const classes = Array.from({ length: 12 }, (_, at) => `class Other${at}:\n    def save(self): pass\n`).join('');
      const { names } = await open({
        'a.py': `class Cart:\n    def save(self): pass\n    def weigh(self): pass\n${classes}`,
        'b.py': 'from a import Cart\ndef go(cart: Cart):\n    cart.save(postage)\n    cart.weigh(postage)\n',
      });
      assert.deepEqual(await names('postage', { kind: 'method' }), ['weigh', 'save']);
    });

    it("follows callers' names and tests' titles to the function that is called, and not to its namesake", async () => {
      const { results } = await open(`
        //- src/x.ts
        export function zq(a: number) { return a; }
        //- src/y.ts
        export function zq(a: number) { return a; }
        //- src/bill.ts
        import { zq } from './x';
        export const bill = (overdueDays: number) => { const penalty = zq(overdueDays); };
        //- test/y.test.ts
        import { zq } from '../src/y';
        it('grants a loyalty bonus', () => { zq(1); });
      `);
      const found = async (query: string) =>
        (await results(query)).filter(({ name }) => name === 'zq').map((each) => [each.file, each.explanation]);
      assert.deepEqual(await found('penalty'), [['src/x.ts', "A caller's names have penalty."]]);
      assert.deepEqual(await found('overdue'), [['src/x.ts', "A caller's names have overdue."]]);
      assert.deepEqual(await found('loyalty'), [['src/y.ts', "A test's or a caller's title has loyalty."]]);
    });

    it('finds a method by the docs of the one that it overrides', async () => {
      const { results } = await open(`
        //- Store.java
        interface Store {
          /** Archives the invoice. */
          void put();
        }
        //- Disk.java
        class Disk implements Store { public void put() {} }
        //- Golf.java
        class Golf { public void put() {} }
      `);
      assert.deepEqual(
        (await results('archive invoice')).map(({ file, explanation }) => [file, explanation]),
        [
          ['Store.java', 'Its docs or comments have archive, invoice.'],
          ['Disk.java', 'It overrides Store.put, whose docs match.'],
        ],
      );
    });
  });

  describe('from a pasted report', () => {
    it('finds the code that raises a message, before code with the same words', async () => {
      const { best } = await open(HTTP);
      assert.equal((await best('Error: malformed cookie in the jar')).name, 'parseHTTPHeaders');
    });

    it("follows a stack trace from another machine, through a long report's noise", async () => {
      const { names } = await open(`
        //- app/db.py
        def connect(): pass
        def ask(rows):
            return rows[0]
        //- app/main.py
        def go(): return 1
      `);
      const noise = Array.from({ length: 300 }, (_, at) => `word${at}x`).join(' ');
      const trace = '  File "/srv/shop/app/main.py", line 1\n  File "/srv/shop/app/db.py", line 3';
      assert.deepEqual(
        (await names(`It crashes\n${noise}\nTraceback (most recent call last):\n${trace}`)).slice(0, 2),
        ['ask', 'go'],
      );
    });

    it('follows a stack trace through a path in any script', async () => {
      const text = 'def first(): pass\ndef second(): pass\n';
      const { best } = await open({ 'données/读取.py': text, 'autres/读取.py': text });
      const { id, explanation } = await best('It crashes\n  File "/srv/données/读取.py", line 2');
      assert.equal(id, 'données/读取.py::function::second');
      assert.match(explanation, /^The query points at its line 2/);
    });
  });

  describe('in order', () => {
    it('puts production code before tests, even those in its own file, unless tests are asked for', async () => {
      const { names } = await open(`
        //- src/lib.rs
        pub fn make_slug(title: &str) -> &str { title }
        #[cfg(test)]
        mod tests {
            #[test]
            fn slug() {}
        }
      `);
      assert.equal((await names('a slug'))[0], 'make_slug');
      assert.equal((await names('tests for a slug')).at(-1), 'make_slug');
    });

    it("lists a test in the result's own file as a test, and not as a caller", async () => {
      const { best } = await open(`
        //- src/lib.rs
        pub fn make_slug() {}
        pub fn publish() { make_slug(); }
        #[cfg(test)]
        mod tests {
            fn set_up() {}
            #[test]
            fn works() { set_up(); super::make_slug(); }
        }
      `);
      const related = async (name) =>
        (await best(name, { includeContext: true })).related_components.map(({ id, relationship }) => [
          id,
          relationship,
        ]);
      assert.deepEqual(await related('make_slug'), [
        ['src/lib.rs::function::publish', 'caller'],
        ['src/lib.rs::function::tests.works', 'test'],
      ]);
      assert.deepEqual(await related('set_up'), [['src/lib.rs::function::tests.works', 'caller']]);
    });

    it('spreads equal matches over files', async () => {
      const pair = 'export function payCash() {}\nexport function payCard() {}\n';
      const { results } = await open({ 'a.ts': pair, 'b.ts': pair });
      assert.deepEqual(
        (await results('pay now')).map(({ file }) => file),
        ['a.ts', 'b.ts', 'a.ts', 'b.ts'],
      );
    });

    it('filters by path, language and kind before it counts the results', async () => {
      const { find, project } = await open({
        'a/pay.ts': 'export function pay() {}\nexport class PayRun {}\n',
        'b/c/pay.py': 'def pay_later(): pass\n',
      });
      const best = (filter: object) => find('pay', { maxResults: 1, ...filter });
      for (const path of ['b', '*.py', 'b/**/*.py', project.path('b/c')]) {
        assert.deepEqual(await best({ path }), ['b/c/pay.py::function::pay_later'], path);
      }
      assert.deepEqual(await best({ language: 'Python' }), ['b/c/pay.py::function::pay_later']);
      assert.deepEqual(await best({ kind: 'class' }), ['a/pay.ts::class::PayRun']);
    });
  });

  describe('with regions', () => {
    const steps = (count: number) => '    step(rows)\n'.repeat(count);

    it('that hold the deciding lines, best first, each with words of its own', async () => {
      const body = `    notify(owner)\n${steps(20)}    cookie.expires = 1\n    drop(cookie)\n${steps(20)}    eat(cookie)\n`;
      const { best } = await open({ 'job.py': `def nightly(rows):\n${body}` });
      assert.deepEqual((await best('tell the owner when the cookie expires')).regions, [
        { line_start: 23, line_end: 24, snippet: '    cookie.expires = 1\n    drop(cookie)' },
        { line_start: 2, line_end: 2, snippet: '    notify(owner)' },
      ]);
    });

    it('in the passage of a file that has no grammar', async () => {
      const { results } = await open({
        'lib/mail.rb': `def other\n${steps(3)}end\n\n# Sends it to all subscribers.\ndef deliver_newsletter\n  send_all\nend\n`,
        'lib/cron.rb': 'deliver_newsletter\n',
      });
      const [{ id, kind, line_start, line_end, regions }, other] = await results('deliver_newsletter');
      assert.deepEqual(
        [id, kind, line_start, line_end, regions, other.id],
        [
          'lib/mail.rb',
          'file',
          7,
          10,
          [{ line_start: 8, line_end: 8, snippet: 'def deliver_newsletter' }],
          'lib/cron.rb',
        ],
      );
    });
  });
});
