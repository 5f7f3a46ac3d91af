import assert from 'node:assert/strict';
import { isReport, readReport } from '../../../src/search/reports/report';

const partsOf = (text: string) => readReport(text).lines.map(({ part, text: line }) => `${part}: ${line}`);

const REPORT = `Totals ignore the coupon
<!-- Thanks for reporting!
Please fill in each section. -->
- [x] I have searched the issues
### Describe the bug
The coupon is lost in 2.1, see https://example.com/issues/7 @someone
**To Reproduce**
\`\`\`python
>>> cart.total()
12.5
\`\`\`
\`\`\`
Traceback (most recent call last):
  File "/srv/cart.py", line 9, in total
    return sum(prices)
TypeError: prices is None
\`\`\`
    rate = 0.25
numpy: 1.26.4
byteorder: little
scipy: None
pluggy==0.13.1
### Environment
Ubuntu with the mail server
\`\`\`
commit: unknown
\`\`\`
### Additional context
Gift cards work.`;

describe('a bug report', () => {
  it('is divided into its parts, without its template, links and versions', () => {
    assert.deepEqual(partsOf(REPORT), [
      'title: Totals ignore the coupon',
      'prose: The coupon is lost in 2.1, see',
      'code: cart.total()',
      'output: 12.5',
      'trace: return sum(prices)',
      'error: TypeError: prices is None',
      'code: rate = 0.25',
      'prose: Gift cards work.',
    ]);
  });

  it('reads the same with CRLF and a byte order mark', () => {
    assert.deepEqual(partsOf(`\uFEFF${REPORT.replaceAll('\n', '\r\n')}`), partsOf(REPORT));
  });

  it('keeps a title that is a heading, a version or a decorator', () => {
    assert.deepEqual(partsOf('# Login fails\nfor all'), ['title: # Login fails', 'prose: for all']);
    assert.deepEqual(partsOf('Django 5.0 breaks login\n```\n@cached\n```'), [
      'title: Django 5.0 breaks login',
      'code: @cached',
    ]);
  });

  it('has its first sentence for a title if it is one paragraph', () => {
    const rest = 'and then '.repeat(20).trim();
    assert.deepEqual(partsOf(`Login fails. ${rest}`), ['title: Login fails', `prose: ${rest}`]);
  });

  it('is any text of several lines or of many words, and no question', () => {
    const texts = [
      'Login fails\nfor all\nusers',
      'word '.repeat(60),
      'Boom\n  at go (a.js:1:2)',
      'how are redirects\n\nfollowed\n',
    ];
    assert.deepEqual(texts.map(isReport), [true, true, true, false]);
  });
});
