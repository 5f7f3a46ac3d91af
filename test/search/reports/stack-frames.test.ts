import assert from 'node:assert/strict';
import { stackTracesIn } from '../../../src/search/reports/stack-frames';

const tracesOf = (text: string) =>
  stackTracesIn(text.split('\n')).map((frames) => frames.map(({ path, line, name }) => `${path}:${line} ${name}`));

const TRACES: Record<string, [text: string, frames: string[]]> = {
  Python: [
    `Traceback (most recent call last):
  File "C:\\My Shop\\main.py", line 3, in <module>
    go()
  File "/srv/db.py", line 9, in ask
    return rows[0]
IndexError: list index out of range`,
    ['/srv/db.py:9 ask', 'C:/My Shop/main.py:3 undefined'],
  ],
  IPython: [
    `IndexError          Traceback (most recent call last)
~/env/shop/main.py in go(self, rows)
      2 def go(self, rows):
----> 3     ask(rows)

File ~/env/shop/db.py:9, in Table.ask(self, rows)
----> 9     return rows[0]`,
    ['~/env/shop/db.py:9 ask', '~/env/shop/main.py:undefined go'],
  ],
  'a Python test runner': [
    'shop/main.py:3: in go\n    ask(rows)\nE   IndexError\n\nshop/db.py:9: IndexError',
    ['shop/db.py:9 undefined', 'shop/main.py:3 go'],
  ],
  Node: [
    `TypeError: rows is not iterable
    at Table.ask [as query] (C:\\app\\db.js:9:4)
    at async go (file:///srv/main.mjs:3:1)
    at /srv/start.js:7:2`,
    ['C:/app/db.js:9 ask', '///srv/main.mjs:3 go', '/srv/start.js:7 undefined'],
  ],
  Chrome: ['    at ask (http://localhost:5173/src/db.ts?t=17:9:4)', ['/src/db.ts:9 ask']],
  webpack: [
    '    at ask (webpack-internal:///(rsc)/./src/app/(shop)/db.ts:9:4)',
    ['///(rsc)/./src/app/(shop)/db.ts:9 ask'],
  ],
  Firefox: ['ask@http://localhost:5173/src/db.ts?t=17:9:4', ['/src/db.ts:9 ask']],
  'the JVM': [
    '\tat shop.db.Table$Row.lambda$ask$0(Table.java:9)\n\tat app//shop.Main.go(Main.kt:3) ~[main/:na]',
    ['shop/db/Table.java:9 ask', 'shop/Main.kt:3 go'],
  ],
  '.NET': ['   at Shop.Table.Ask(Int32 id) in C:\\My Shop\\Table.cs:line 9', ['C:/My Shop/Table.cs:9 Ask']],
  Go: [
    'goroutine 1 [running]:\nshop/db.(*Table).Ask.func1({0x0, 0x1})\n\t/srv/db/table.go:9 +0x1d\nmain.main()\n\t/srv/main.go:3 +0x25',
    ['/srv/db/table.go:9 Ask', '/srv/main.go:3 main'],
  ],
  Rust: [
    '   3: shop::db::Table::ask::h0123456789abcdef\n             at ./src/db.rs:9:5\n   4: shop::main\n             at ./src/main.rs:3:5',
    ['./src/db.rs:9 ask', './src/main.rs:3 main'],
  ],
  Ruby: [
    "/srv/db.rb:9:in 'Table#ask': undefined method\n\tfrom /srv/main.rb:3:in `block in go'",
    ['/srv/db.rb:9 ask', '/srv/main.rb:3 go'],
  ],
  'Node in a folder with a space': ['    at ask (C:\\Program Files\\db.js:9:4)', ['C:/Program Files/db.js:9 ask']],
  Vitest: [' ❯ Table.ask src/db.ts:9:4\n ❯ src/db.test.ts:3:1', ['src/db.ts:9 ask', 'src/db.test.ts:3 undefined']],
  'a quotation or a log': [
    '>   at ask (/srv/db.js:9:4)\nweb-1  |   at go (/srv/a.js:3:1)',
    ['/srv/db.js:9 ask', '/srv/a.js:3 go'],
  ],
  'a Python that has crashed': [
    'Current thread 0x1 (most recent call first):\n  File "db.py", line 9 in ask\n  File "main.py", line 3 in go',
    ['db.py:9 ask', 'main.py:3 go'],
  ],
  'async or generic .NET': [
    '   at Shop.Table.<Ask>d__3.MoveNext() in /src/Table.cs:line 9\n   at Shop.Main.Go[T](T id) in /src/Main.cs:line 3',
    ['/src/Table.cs:9 Ask', '/src/Main.cs:3 Go'],
  ],
  'generic Go': ['shop/db.(*Table[...]).Ask(0x0)\n\t/srv/table.go:9 +0x1d', ['/srv/table.go:9 Ask']],
  "Rust's panic": ["thread 'main' panicked at src/db.rs:9:5:\nindex out of bounds", ['src/db.rs:9 undefined']],
  RSpec: ["  # ./app/db.rb:9:in `ask'", ['./app/db.rb:9 ask']],
  'an uncaught error in PHP': [
    'PHP Fatal error:  Uncaught Exception: no row in /srv/Row.php:4\nStack trace:\n#0 /srv/Table.php(9): Row->get()',
    ['/srv/Row.php:4 undefined', '/srv/Table.php:9 undefined'],
  ],
  PHP: [
    '#0 /srv/Table.php(9): Row->get()\n#1 /srv/main.php(3): Table->ask()',
    ['/srv/Table.php:9 undefined', '/srv/main.php:3 undefined'],
  ],
};

describe('stack traces', () => {
  for (const [runtime, [text, frames]] of Object.entries(TRACES))
    it(`are read as ${runtime} prints them, the frame of the error first`, () =>
      assert.deepEqual(tracesOf(text), [frames]));

  it('are kept apart when one error has led to another', () => {
    const trace = (file: string) => `Traceback (most recent call last):\n  File "${file}", line 1, in f\nKeyError: 1\n`;
    assert.deepEqual(tracesOf(trace('a.py') + trace('b.py')), [['a.py:1 f'], ['b.py:1 f']]);
    assert.deepEqual(tracesOf('at A.f(A.java:1)\nCaused by: X\nat B.g(B.java:2)'), [['A.java:1 f'], ['B.java:2 g']]);
  });

  it('are not seen in prose that names a file', () => {
    assert.deepEqual(tracesOf('The fault is in db.py:9, I think.\nat least on example.com:8080 it is'), []);
  });
});
