import assert from 'node:assert/strict';
import { useSearch } from '../../support/search';

const SHOP = `
  //- src/tax.ts
  function round(amount: number) { return amount; }
  export function rate() { return round(1); }
  export function salesTax() { return rate(); }
  //- src/cart.ts
  import { salesTax } from './tax';
  export function total() { return salesTax(); }
  //- test/tax.test.ts
  import { salesTax } from '../src/tax';
  it('works', () => salesTax());
`;
const RELATED = [
  { id: 'src/cart.ts::function::total', relationship: 'caller', confidence: 'resolved' },
  { id: 'src/tax.ts::function::rate', relationship: 'callee', confidence: 'resolved' },
  { id: 'test/tax.test.ts', relationship: 'test', confidence: 'resolved' },
];

describe('the search tools', () => {
  const open = useSearch();

  it('give a score that is the sum of its three parts, and related code if asked', async () => {
    const { results, best } = await open(SHOP);
    for (const { score, scores } of await results('sales tax rate')) {
      assert.ok(Math.abs(scores.textual + scores.semantic + scores.functional - score) < 0.002);
    }
    assert.equal((await best('salesTax')).related_components, undefined);
    assert.deepEqual((await best('salesTax', { includeContext: true })).related_components, RELATED);
  });

  it('give the context of each result, and a diagram', async () => {
    const { call } = await open(SHOP);
    const { results, mermaid_diagram } = await call('query_code_with_context', { query: 'salesTax', maxResults: 1 });
    assert.deepEqual(
      results.map((each) => [each.related_components, each.dependency_chain, each.context_explanation]),
      [
        [
          RELATED,
          ['salesTax', 'rate', 'round'].map((name) => `src/tax.ts::function::${name}`),
          'It has 1 caller, 1 callee, 1 calling test.',
        ],
      ],
    );
    assert.deepEqual(mermaid_diagram.split('\n'), [
      'graph LR',
      '  n0["salesTax"]',
      '  n1["total"]',
      '  n2["rate"]',
      '  n3["test/tax.test.ts"]',
      '  n1 -->|"calls"| n0',
      '  n0 -->|"calls"| n2',
      '  n3 -->|"calls"| n0',
    ]);
    const bare = await call('query_code_with_context', { query: 'salesTax', includeRelated: false });
    assert.deepEqual(bare.results[0].related_components, []);
  });

  it('join a function with the inner function that it returns', async () => {
    const { best } = await open({
      'auth.js':
        'export function requireRole() { return function guard() {}; }\nexport const all = () => [requireRole];\n',
      'timing.py': 'def timed():\n    def stopwatch(): ...\n    return stopwatch\n',
      'log.go': 'package log\nfunc Logged() func() { printer := func() {}; return printer }\n',
    });
    const related = async (query: string) =>
      (await best(query, { includeContext: true })).related_components?.map((it) => `${it.relationship} ${it.id}`);
    assert.deepEqual(await related('requireRole'), ['callee auth.js::function::requireRole.guard']);
    assert.deepEqual(await related('guard'), ['caller auth.js::function::requireRole']);
    assert.deepEqual(await related('stopwatch'), ['caller timing.py::function::timed']);
    assert.deepEqual(await related('printer'), ['caller log.go::function::Logged']);
  });

  it("follow a save, also in what one file says of another's function", async () => {
    const { names, call, project } = await open(SHOP);
    assert.deepEqual(await names('levy'), []);
    project.write({
      'src/cart.ts': "import { salesTax } from './tax';\nexport function total() { const levy = salesTax(); }\n",
    });
    await call('update_file', { filePath: 'src/cart.ts', changeType: 'modified' });
    assert.deepEqual((await names('levy')).sort(), ['salesTax', 'total']);
  });
});
