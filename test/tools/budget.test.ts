import assert from 'node:assert/strict';
import fc from 'fast-check';
import { PlumblineError } from '../../src/base/errors';
import { fitEnvelope } from '../../src/tools/budget';
import { failure, success } from '../../src/tools/envelope';
import { fitAnswer } from '../../src/tools/fitting/fit';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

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
      for (const [name, whole] of [
        ['a', a],
        ['b', b],
      ] as const) {
        const seen: string[] = [];
        while (seen.length < whole.length) {
          const page = fitAnswer({ a, nested: { b } }, { offset: seen.length }, 600);
          const data = page.data as { a: string[]; nested: { b: string[] } };
          assert.ok(bytes(page) <= 600);
          seen.push(...(name === 'a' ? data.a : data.nested.b));
        }
        assert.deepEqual(seen, whole);
      }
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

  it('shares the room by bytes and weight, and goes on past a list that has stopped', () => {
    const texts = (length: number) => numbers(90).map(() => 'x'.repeat(length - 3));
    const data = { wide: texts(200), narrow: texts(20), main: texts(20), gaps: texts(100).slice(0, 9), few: [1, 2, 3] };
    const page = fitAnswer(data, {}, 3000, { weights: { main: 2 } });
    assert.deepEqual(
      page.truncated.map(({ field, shown }) => `${field} ${shown}`),
      ['wide 2', 'narrow 25', 'main 50'],
    );
    assert.ok(bytes(page) <= 3000 && bytes(page) > 2980);
  });

  it('shortens the details of the items before it leaves one out, those of the last first', () => {
    const results = numbers(4).map(() => ({ regions: ['a', 'b'].map((letter) => letter.repeat(100)) }));
    const page = fitAnswer({ results }, {}, 780, { details: { regions: 1 } });
    assert.deepEqual(
      [(page.data as { results: typeof results }).results.map(({ regions }) => regions.length), page.truncated],
      [[2, 2, 1, 1], [{ field: 'results[].regions', shown: 6, total: 8 }]],
    );
  });

  it('keeps the gaps on a page past their end', () => {
    assert.deepEqual(fitAnswer({ items: numbers(9), other: [1], gaps: ['unread'] }, { offset: 8 }, 600).data, {
      items: [8],
      other: [],
      gaps: ['unread'],
    });
  });

  it('cuts a diff before what a rename has left, and gives it the room that is free', () => {
    const diff = '+ a line\n'.repeat(900);
    const cuts = (left: number) => fitAnswer({ diff, not_renamed: numbers(left) }, {}, 3000);
    assert.deepEqual(
      [cuts(400), cuts(0)].map((page) => [page.truncated.map(({ field }) => field), bytes(page) > 2900]),
      [
        [['diff'], true],
        [['diff'], true],
      ],
    );
  });

  it('cuts a derived list only if one item is too much with it', () => {
    const derived = { edges: (_shown: object, whole: { edges: number[] }) => whole.edges };
    const page = fitAnswer({ nodes: ['hub'], edges: numbers(900) }, {}, 300, { derived });
    assert.deepEqual([page.truncated.map(({ field }) => field), bytes(page) <= 300], [['edges'], true]);
  });

  it('gives an aside one item until the other lists are whole', () => {
    const lengths = (main: number, offset = 0) => {
      const data = { main: numbers(main), aside: { calls: numbers(900) } };
      const fitted = fitAnswer(data, { offset }, 600, { asides: ['aside'] }).data as typeof data;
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

  it('cuts a text that is too long at the end of a line, says so, and keeps the short lists beside it', () => {
    const page = fitAnswer({ code: 'one line\n'.repeat(500), dependencies: ['a', 'b', 'c'] }, {}, 1000);
    assert.deepEqual(page, {
      data: {
        code: `${'one line\n'.repeat(80)}… cut here (3781 more characters): a call with any limit gives them …`,
        dependencies: ['a', 'b', 'c'],
      },
      truncated: [{ field: 'code', shown: 719, total: 4500 }],
    });
  });

  it("cuts an item's text before the answer's own", () => {
    const data = { code: 'x'.repeat(3000), context: [{ code: 'y'.repeat(9000) }] };
    assert.deepEqual(
      fitAnswer(data, {}, 5000).truncated.map(({ field }) => field),
      ['context[0].code'],
    );
  });

  it('bounds any envelope, and keeps its status and a trace of every list', () => {
    const text = fc.tuple(fc.string({ unit: 'grapheme', maxLength: 4 }), fc.nat(3000)).map(([s, n]) => s.repeat(n));
    const list = fc
      .tuple(text, fc.nat(40))
      .map(([message, count]) => numbers(count).map((line) => ({ line, message })));
    const isBounded = fc.property(text, list, list, fc.nat(200), (diff, gaps, not_renamed, warnings) => {
      const whole = success({ status: 'preview', diff, gaps, not_renamed });
      whole.metadata.warnings = numbers(warnings).map((n) => `Key ${n} of the config is unknown.`);
      const fitted = fitEnvelope(whole, { page: {}, maxBytes: 8192 }) as typeof whole;
      const cutOf = (name: string) => fitted.metadata.truncated?.find(({ field }) => field === name);
      assert.ok(bytes(fitted) <= 8192);
      assert.equal(fitted.data!.status, 'preview');
      assert.equal(fitted.data!.diff === diff, !cutOf('diff'));
      for (const name of ['gaps', 'not_renamed'] as const) {
        const [shown, total] = [fitted.data![name].length, whole.data![name].length];
        assert.deepEqual([shown > 0, cutOf(name)?.total ?? shown], [total > 0, total]);
      }
    });
    fc.assert(isBounded, { seed: 1, numRuns: 60 });
  });

  it('bounds a single long warning', () => {
    const whole = { ...success({}), metadata: { warnings: ['é'.repeat(9000)] } };
    assert.ok(bytes(fitEnvelope(whole, { page: {}, maxBytes: 8192 })) <= 8192);
  });

  it('bounds an error too', () => {
    const error = new PlumblineError('CONFLICT', 'It is used.', { details: { places: numbers(9000) } });
    const fitted = fitEnvelope(failure(error), { page: {}, maxBytes: 8192 });
    assert.deepEqual(
      [fitted.error?.code, fitted.error?.message, fitted.metadata.truncated?.map(({ field }) => field)],
      ['CONFLICT', 'It is used.', ['error.details.places']],
    );
    assert.ok(bytes(fitted) <= 8192 && bytes(fitted) > 8100);
  });

  it("begins the next page of a tool's own paging at the first item that was cut", () => {
    const whole = success({ items: numbers(20).map(() => 'x'.repeat(300)), next_offset: 60 });
    const { data } = fitEnvelope(whole, { page: {}, maxBytes: 2048, ownOffset: 40 }) as typeof whole;
    assert.deepEqual([data!.items.length, data!.next_offset], [6, 46]);
  });
});

describe('code that is too long for an answer', () => {
  const project = useProjects();

  it('fills the room with the structure of a file whose second class is too large for it', async () => {
    const methods = numbers(200).map((n) => `    def method_${n}(self): ...\n`);
    const functions = numbers(20).map((n) => `def function_${n}(): ...\n`);
    const text = ['import os, sys\nclass Small: ...\nclass Large:\n', ...methods, ...functions].join('');
    const answer = await (await openEngine(project({ 'a.py': text }))).envelope('analyze_code', { file_path: 'a.py' });
    assert.deepEqual(
      answer.metadata.truncated.map(({ field, total }) => [field, total]),
      [['classes[1].methods', 200]],
    );
    assert.ok(bytes(answer) <= 8192 && bytes(answer) > 8000);
  });

  it('is marked as cut, cannot be written back, and comes whole with a limit', async () => {
    const code = `def long():${numbers(900)
      .map((n) => `\n    print(${n})`)
      .join('')}`;
    const { envelope, call, refusal } = await openEngine(project({ 'a.py': `${code}\n` }));
    const target = { file_path: 'a.py', target_type: 'function', target_name: 'long' };
    const answer = await envelope('extract_code', target);
    assert.ok(bytes(answer) <= 8192 && bytes(answer) > 8100);
    assert.deepEqual(
      answer.metadata.truncated.map(({ field, total }) => [field, total]),
      [['code', code.length]],
    );
    assert.equal((await refusal('update_symbol', { ...target, new_code: answer.data.code })).code, 'SYNTAX_ERROR');
    assert.equal((await call('extract_code', { ...target, limit: 100 })).code, code);
  });
});
