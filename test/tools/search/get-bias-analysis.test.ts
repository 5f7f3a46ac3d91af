import assert from 'node:assert/strict';
import { useSearch } from '../../support/search';

const SIGNS = `
  //- signs.py
  def banner(name):
      """Compute the checksum of a file on disk."""
      return "Hello " + name

  def zq(a):
      return a.total

  def run(a):
      # Customers abroad pay customs duty and freight,
      # unless a treaty exempts their country.
      return zq(a)

  def late_payment_penalty(overdue, principal):
      charge = overdue
      charge = principal
      return zq(charge)

  def largest(a):
      """Finds the largest."""
      return max(zq(a).items, key=a.weight)
  //- plain.py
  def go(a):
      return sorted(open(a.path).read().split(a.separator))
  //- empty.py
  //- tests/test_signs.py
  def test_many_words_in_a_name(): pass
`;

describe('get_bias_analysis', () => {
  const open = useSearch();

  it('gives a file its faults and its shares of evidence, on their lines and worst first', async () => {
    const { call } = await open(SIGNS);
    const { indicators, suggestions } = await call('get_bias_analysis', { filePath: 'signs.py' });
    assert.deepEqual(
      indicators.map((each) => `${each.severity} ${each.type} ${each.symbol} ${each.line_start}-${each.line_end}`),
      [
        'high misleading_text banner 2-2',
        'medium opaque_code zq 5-6',
        'medium docstring_dependency banner 2-2',
        'medium identifier_name_bias late_payment_penalty 13-13',
        'low comment_over_reliance run 9-10',
      ],
    );
    assert.equal(indicators[0].description, 'The docs of banner say "checksum", and nothing in its code does that.');
    assert.equal(
      indicators[1].description,
      'zq is used in 3 places, but has no docs and a name that gives a search nothing.',
    );
    assert.equal(suggestions.length, 5);
    for (const suggestion of suggestions) assert.doesNotMatch(suggestion, /delete|remove|drop/i);
  });

  it('scores the share of the evidence that is only text', async () => {
    // The name is worth 3, the summary 2 and the parameter 0.5. The member is worth 1, and no masking takes it.
    const { call } = await open({
      'a.ts': '/** Price. */\nfunction cost(item) { return item.weight; }\nfunction f(a) { return a.weight; }\n',
    });
    const { bias_score, level, symbols } = await call('get_bias_analysis', { filePath: 'a.ts' });
    assert.deepEqual(
      [bias_score, level, symbols?.map((each) => [each.name, each.bias_score, each.level])],
      [
        0.73,
        'high',
        [
          ['cost', 0.85, 'high'],
          ['f', 0, 'low'],
        ],
      ],
    );
  });

  it('calls text misleading only where the code is plain to see', async () => {
    const { call } = await open(`
      //- a.js
      export function sortUsers(users) { return users; }
      /** @param {string} colour */
      export function paint(color) { return color; }
      /** @throws {RangeError} if it is negative */
      export function twice(n) { return n * 2; }

      export function sortOrders(orders) { return arrange(orders); }
      export function sortItems(items) { return items.toSorted(); }
      export function sortKey(item) { return item.name; }
      export function encryptText(text) { for (const c of text) text = c; return text; }
      export function retryAll() { throw new Error('not implemented'); }
      /** @param {object} options */
      export function start({ port }) { return port; }
    `);
    const { indicators } = await call('get_bias_analysis', { filePath: 'a.js' });
    assert.deepEqual(
      indicators.filter(({ type }) => type === 'misleading_text').map(({ description }) => description),
      [
        'The name sortUsers says "sort", and nothing in its code does that.',
        'The docs describe `colour`, but paint takes `color`.',
        'The docs of twice say that it raises RangeError, and its code raises nothing.',
      ],
    );
  });

  it("sums up a workspace's production files, with the same figures as the index tools", async () => {
    const { call } = await open(SIGNS);
    const [workspace, report] = [await call('get_bias_analysis'), await call('analyze_repository')];
    const [signs, plain] = await Promise.all(
      ['signs.py', 'plain.py'].map((filePath) => call('update_file', { filePath, changeType: 'modified' })),
    );
    assert.deepEqual(workspace.distribution, { low: 1, medium: 0, high: 1 });
    assert.deepEqual(workspace.high_bias_files, [{ file: 'signs.py', bias_score: signs.bias_score }]);
    assert.equal(workspace.bias_score, Number(((signs.bias_score + plain.bias_score) / 2).toFixed(2)));
    assert.deepEqual([report.average_bias_score, report.bias_detected], [workspace.bias_score, 1]);
    assert.deepEqual(
      workspace.indicators.map(({ type }) => type),
      ['misleading_text', 'opaque_code'],
    );
    assert.equal(report.bias_indicators, 2);
  });

  it('names the nearest file for one that does not exist', async () => {
    const { refusal } = await open(SIGNS);
    const { code, suggestions } = await refusal('get_bias_analysis', { filePath: 'sings.py' });
    assert.deepEqual([code, suggestions[0]], ['FILE_NOT_FOUND', 'signs.py']);
  });
});
