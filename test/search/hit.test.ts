import assert from 'node:assert/strict';
import { useSearch } from '../support/search';

describe('the scale of scores', () => {
  const open = useSearch();

  it('ranks a full match in a small folder above a partial one in a large folder', async () => {
    const others = Array.from({ length: 1500 }, (_, at) => `export function step${at}() {}`).join('\n');
    const large = await open({
      'steps.ts': others,
      'a.ts': 'export function refundFee(invoice: number) { return invoice; }',
    });
    const small = await open({ 'a.ts': 'export function refundInvoice() {}' });
    const [decoy, wanted] = [await large.best('refund an invoice'), await small.best('refund an invoice')];
    assert.deepEqual([decoy.name, wanted.name], ['refundFee', 'refundInvoice']);
    assert(wanted.score > decoy.score, `${wanted.score} is not above ${decoy.score}`);
  });
});
