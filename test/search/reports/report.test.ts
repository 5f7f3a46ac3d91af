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

  const BODIES: Record<string, [body: string, parts: string[]]> = {
    'an issue form': [
      '### Logs\n_No response_\n### What browsers are you seeing the problem on?\nFirefox\n### Steps to reproduce in the browser\nPay',
      ['prose: Pay'],
    ],
    'folded versions': ['<details><summary>Versions</summary>\nlocale C\n</details>\nPay', ['prose: Pay']],
    'a folded block under a heading': ['### Versions\n<details>\nlocale C\n</details>\nPay', ['prose: Pay']],
    'a label after the versions': [
      '**Version**\nlatest\n**Expected**: a total\nPay',
      ['prose: **Expected**: a total', 'prose: Pay'],
    ],
    'an error under the versions': [
      '### Environment\n```\nlocale C\nKeyError: coupon\n```',
      ['error: KeyError: coupon'],
    ],
    'an unclosed fence': ['### Environment\n```\nlocale C\n### Description\nPay', ['prose: Pay']],
    'a fence that ends a line': ['```\npay()```\nPay', ['code: pay()```', 'prose: Pay']],
    'a heading that names code': ['### Crash in add_coupon', ['prose: ### Crash in add_coupon']],
    'envinfo and pip list': [
      '```\n  System:\n    OS: macOS 14.1\n    CPU: (8) arm64 Apple M1\n    Memory: 93.94 MB / 16.00 GB\n  npmPackages:\n    vite: ^5.0.0 => 5.0.2\nPackage    Version\npytz       2024.1\n```',
      [],
    ],
    'results that look like versions': [
      'Expected: 12.5\nget_total returns None',
      ['prose: Expected: 12.5', 'prose: get_total returns None'],
    ],
  };
  for (const [name, [body, parts]] of Object.entries(BODIES))
    it(`keeps its own words, and no others, with ${name}`, () =>
      assert.deepEqual(partsOf(`Boom\n${body}`), ['title: Boom', ...parts]));

  it('has its first words for a title if it was pasted without one, or its error if it is a stack trace', () => {
    assert.deepEqual(partsOf('### Describe the bug\nLogin fails'), ['title: Login fails']);
    assert.deepEqual(
      partsOf('Traceback (most recent call last):\n  File "a.py", line 1, in f\n    go()\nKeyError: 1'),
      ['title: KeyError: 1', 'trace: go()'],
    );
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
