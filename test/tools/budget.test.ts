import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fitAnswer } from '../../src/tools/budget';

const numbers = (count: number) => Array.from({ length: count }, (_, n) => n);
const bytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

describe('fitting an answer', () => {
  it('pages every list that is not inside another, and names those that it cut', () => {
    const data = {
      name: 'a',
      items: [{ tags: numbers(9) }, { tags: numbers(9) }],
      byType: { calls: numbers(5), uses: [] },
    };
    assert.deepEqual(fitAnswer(data, { offset: 1, limit: 2 }, Infinity), {
      data: { name: 'a', items: [{ tags: numbers(9) }], byType: { calls: [1, 2], uses: [] } },
      truncated: [
        { field: 'items', shown: 1, total: 2 },
        { field: 'byType.calls', shown: 2, total: 5 },
      ],
    });
    assert.deepEqual(fitAnswer(data, {}, 1000), { data, truncated: [] });
  });

  it('stays within the budget, and its pages add up to the whole', () => {
    const list = fc.array(fc.string({ unit: 'grapheme', maxLength: 8 }), { maxLength: 150, size: 'max' });
    const pagesAddUp = fc.property(list, list, (a, b) => {
      const seen = { a: [] as string[], b: [] as string[] };
      for (let offset = 0; offset < Math.max(a.length, b.length);) {
        const page = fitAnswer({ a, nested: { b } }, { offset }, 600);
        const data = page.data as { a: string[]; nested: { b: string[] } };
        assert.ok(bytes(page) <= 600);
        seen.a.push(...data.a);
        seen.b.push(...data.nested.b);
        offset += Math.max(data.a.length, data.nested.b.length);
      }
      assert.deepEqual(seen, { a, b });
    });
    fc.assert(pagesAddUp, { seed: 1, numRuns: 40 });
  });

  it('cuts the lists inside an item only when one item is too much', () => {
    const page = fitAnswer({ classes: [{ methods: numbers(900) }, { methods: [] }] }, {}, 300);
    assert.deepEqual(
      page.truncated.map(({ field, total }) => [field, total]),
      [
        ['classes', 2],
        ['classes[0].methods', 900],
      ],
    );
    assert.ok(bytes(page) <= 300 && bytes(page) > 290);
  });

  it('gives an aside one item until the other lists are whole', () => {
    const lengths = (main: number, offset = 0) => {
      const data = { main: numbers(main), aside: { calls: numbers(900) } };
      const fitted = fitAnswer(data, { offset }, 600, ['aside']).data as typeof data;
      return [fitted.main.length, fitted.aside.calls.length];
    };
    assert.deepEqual(
      [lengths(900), lengths(100), lengths(900, 890)],
      [
        [142, 1],
        [100, 73],
        [10, 10],
      ],
    );
  });

  it('keeps short lists beside a document that is over the budget by itself', () => {
    const data = { code: 'x'.repeat(5000), dependencies: ['a', 'b', 'c'] };
    assert.deepEqual(fitAnswer(data, {}, 1000), { data, truncated: [] });
  });
});
