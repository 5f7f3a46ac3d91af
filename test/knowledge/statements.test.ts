import assert from 'node:assert/strict';
import { isRepeat } from '../../src/knowledge/memory/repeats';

describe('two statements', () => {
  it('are one if they differ only in case, punctuation or words that add nothing', () => {
    const pairs = [
      ['Ask finance before changing the rate.', 'Please always ask finance, before changing a rate!'],
      ['Call `flush` first.', 'call flush\nfirst'],
      ['Caf\u00e9 prices are "gross".', 'CAFE\u0301 prices are gross'],
      ['税率是固定的。', '税率是固定的'],
    ];
    assert.deepEqual(
      pairs.filter(([a, b]) => !isRepeat(a, b, 0)),
      [],
    );
  });

  it('stay apart if a word, a number, a sign or the order differs, whatever a model says', () => {
    const pairs = [
      ['The rate is fixed by law.', "The rate isn't fixed by law."],
      ['The cache is not always warm.', 'The cache is not warm.'],
      ['Retry the upload 3 times.', 'Retry the upload 5 times.'],
      ['The offset is -1.', 'The offset is 1.'],
      ['The limit is 1.000 rows.', 'The limit is 1,000 rows.'],
      ['Keep stock >= 0.', 'Keep stock > 0.'],
      ['Enable caching.', 'Disable caching.'],
      ['The parser is safe for threads.', 'The parser is unsafe for threads.'],
      ['Run the check before the wipe.', 'Run the wipe before the check.'],
      ['Use `Rate` here.', 'Use `rate` here.'],
      ['The job runs at night.', 'The job runs at night?'],
      ['Ставка установлена законом.', 'Ставка не установлена законом.'],
      ['税率是法律规定的', '税率不是法律规定的'],
      ['दर तय है', 'दर तय नहीं है'],
    ];
    assert.deepEqual(
      pairs.filter(([a, b]) => isRepeat(a, b, 0.99)),
      [],
    );
  });
});
