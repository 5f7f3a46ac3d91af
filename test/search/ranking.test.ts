import assert from 'node:assert/strict';
import { useSearch } from '../support/search';

// Ties go by path, so in each case the file that should win is named to lose a tie.
describe('ranking the answers to a question', () => {
  const open = useSearch();

  /** Returns a function that lists the files of a query's results, best first and each once. */
  async function filesFor(files: string | Record<string, string>) {
    const { results } = await open(files);
    return async (query: string, more = {}) => [...new Set((await results(query, more)).map(({ file }) => file))];
  }

  it('prefers a file that refers to another match, and not one that refers to something else', async () => {
    const files = await filesFor(`
      //- a.py
      from d import peer
      def invoice(): return peer
      //- b.py
      from c import peer
      def invoice(): return peer
      //- c.py
      peer = 'invoice'
      //- d.py
      peer = 'holiday'
    `);
    assert.deepEqual(await files('the invoice'), ['b.py', 'a.py', 'c.py']);
    assert.deepEqual(await files('the invoice', { maxResults: 1 }), ['b.py']);
  });

  it('takes no support from tests', async () => {
    const files = await filesFor(`
      //- a.py
      def invoice(): pass
      //- b.py
      def invoice(): pass
      //- test_b.py
      from b import invoice
    `);
    assert.deepEqual(await files('the invoice'), ['a.py', 'b.py', 'test_b.py']);
  });

  it('prefers a file whose own docs are about the query to one with the same words in a function', async () => {
    const files = await filesFor(`
      //- a.py
      """Holidays."""
      def total(): pass
      def other():
          # Invoices.
          pass
      //- b.py
      """Invoices."""
      def total(): pass
      def other():
          # Holidays.
          pass
    `);
    assert.deepEqual(await files('total of an invoice'), ['b.py', 'a.py']);
  });

  it('prefers a long function to a short one for a topic, but not for an action', async () => {
    const files = await filesFor({
      'a.py': 'def invoice():\n    pass\n',
      'b.py': `def invoice():\n${'    pass\n'.repeat(40)}`,
    });
    assert.deepEqual(await files('send the invoice'), ['a.py', 'b.py']);
    assert.deepEqual(await files('the invoice'), ['b.py', 'a.py']);
  });

  it('prefers a function to a method for a topic, but not for an action', async () => {
    const files = await filesFor({
      'a.py': 'class A:\n    def invoice(): pass\n',
      'b.py': 'class A: pass\ndef invoice(): pass\n',
    });
    assert.deepEqual(await files('the invoice'), ['b.py', 'a.py']);
    assert.deepEqual(await files('send the invoice'), ['a.py', 'b.py']);
  });

  it('prefers a file with several matches', async () => {
    const files = await filesFor({
      'a.py': `def first(): return 'invoice'\ndef second(): return 'holiday'\n`,
      'b.py': `def first(): return 'invoice'\ndef second(): return 'invoice'\n`,
    });
    assert.deepEqual(await files('the invoice'), ['b.py', 'a.py']);
  });

  it('prefers the file that is named for the query alone', async () => {
    const files = await filesFor({ 'cached_invoice.py': 'def run(): pass', 'invoice.py': 'def run(): pass' });
    assert.deepEqual(await files('the invoice'), ['invoice.py', 'cached_invoice.py']);
  });

  it('puts an older version of a folder after the later one, unless the query names it', async () => {
    const code = 'def invoice(): pass';
    const files = await filesFor({ 'api/v10/a.py': code, 'api/v9/a.py': code, 'web/v1/a.py': code });
    assert.deepEqual(await files('the invoice'), ['api/v10/a.py', 'web/v1/a.py', 'api/v9/a.py']);
    assert.deepEqual(await files('v9 invoice'), ['api/v9/a.py', 'api/v10/a.py', 'web/v1/a.py']);
  });

  it('finds the initials of three words, but not of two', async () => {
    const { names, best } = await open('//- a.js\nfunction writeSSE() {}\nfunction writeSS() {}');
    assert.deepEqual(await names('server-sent events'), ['writeSSE']);
    assert.equal((await best('server-sent events')).explanation, 'Its name has server sent events.');
  });

  it('takes the noun for what does something as nearly its verb', async () => {
    const { names } = await open('//- a.js\nfunction login() {}\nfunction logger() {}\nfunction scan() {}');
    assert.deepEqual([await names('the logging'), await names('the scanner')], [['logger'], ['scan']]);
  });

  describe('a name that is re-exported', () => {
    it('is found where it is passed on from a library, and not where it is only imported', async () => {
      const files = await filesFor(`
        //- a.ts
        import { RetryPolicy } from 'library';
        //- c.ts
        export { RetryPolicy } from 'library';
        //- d.py
        from library import TimeLimit
        //- e.py
        from library import TimeLimit
        __all__ = ['TimeLimit']
        //- f.rs
        use library::FromRequest;
        //- g.rs
        pub use library::FromRequest;
      `);
      assert.deepEqual(await files('RetryPolicy'), ['c.ts', 'a.ts']);
      assert.deepEqual(await files('TimeLimit'), ['e.py', 'd.py']);
      assert.deepEqual(await files('FromRequest'), ['g.rs', 'f.rs']);
    });

    it('is found at its declaration if the workspace has one', async () => {
      const files = await filesFor(`
        //- a.ts
        export { RetryPolicy } from './b';
        //- b.ts
        export class RetryPolicy {}
      `);
      assert.deepEqual(await files('RetryPolicy'), ['b.ts', 'a.ts']);
    });
  });
});
