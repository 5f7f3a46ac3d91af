import assert from 'node:assert/strict';
import { replaceSymbol } from '../../../src/change/edit/replacement';
import { readSource } from '../../../src/languages/read-source';

/** Replaces the symbol called `f`. */
async function replace(file: string, text: string, code: string, allowSyntaxErrors = false) {
  const symbol = (await readSource(file, text)).facts.symbols.find(({ name }) => name === 'f')!;
  return replaceSymbol(text, symbol, code, (each) => readSource(file, each), { allowSyntaxErrors });
}

describe('replacing a symbol', () => {
  const PYTHON = 'class A:\n    def f(self):\n        return 1\n\n    def g(self): pass';

  it('takes code as extracted, from the margin, or at any depth', async () => {
    const lines = [
      'def f(self,',
      '      x):  # note:',
      '    if x:',
      '        y = g(',
      '            1',
      '    )',
      '',
      '    return 2',
    ];
    const at = (indent: string) => lines.map((line) => line && indent + line).join('\n');
    for (const code of [at('    ').trimStart(), at(''), at('  '), `\n\n${at('        ')}\n\n`]) {
      assert.equal(
        (await replace('a.py', PYTHON, code)).text,
        `class A:\n${at('    ')}\n\n    def g(self): pass`,
        code,
      );
    }
  });

  const STRINGS = {
    'a.py': [
      'class A:\n    §\n',
      'def f(self):\n    return f"""a\nb {x}\n  c"""',
      'def f(self):\n        return f"""a\nb {x}\n  c"""',
    ],
    'a.ts': ['class A {\n  §\n}', 'f() {\n  return `a\nb${1}\n`;\n}', 'f() {\n    return `a\nb${1}\n`;\n  }'],
    'a.tsx': [
      '{\n  §\n}',
      "function f() {\n  <p>\n    it's\n  </p>;\n}",
      "function f() {\n    <p>\n      it's\n    </p>;\n  }",
    ],
    'a.vue': ['<script>\n  §\n</script>', 'function f() {\n  `a\nb`;\n}', 'function f() {\n    `a\nb`;\n  }'],
    'A.java': ['class A {\n  §\n}', 'void f() {\n  g("""\na\n""");\n}', 'void f() {\n    g("""\na\n""");\n  }'],
    'a.go': ['package a\ntype I interface {\n\t§\n}', 'f(\n\ta int,\n)', 'f(\n\t\ta int,\n\t)'],
    'a.rs': ['mod a {\n  §\n}', 'fn f() {\n  p!("a\nb", r#"\n"#);\n}', 'fn f() {\n    p!("a\nb", r#"\n"#);\n  }'],
    'a.cs': ['class A {\n  §\n}', 'void f() {\n  g(@"a\nb");\n}', 'void f() {\n    g(@"a\nb");\n  }'],
    'a.cpp': ['class A {\n  §\n};', 'void f() {\n  g(R"(a\nb)");\n}', 'void f() {\n    g(R"(a\nb)");\n  }'],
  };
  for (const [file, [around, given, fitted]] of Object.entries(STRINGS)) {
    it(`indents code but not its strings, with the line ends of ${file}`, async () => {
      const whole = (code: string) => `\uFEFF${around.split('§').join(code)}`.replaceAll('\n', '\r\n');
      assert.equal((await replace(file, whole(fitted.replace('f(', 'f (')), given)).text, whole(fitted));
    });
  }

  it('indents the body of an arrow that has no closing bracket to go by', async () => {
    const around = (code: string) => `function g() {\n  ${code};\n}`;
    for (const code of ['const f = () =>\n  2;', 'const f = () =>\n    2;'])
      assert.equal((await replace('a.ts', around('const f = () => 1'), code)).text, around('const f = () =>\n    2'));
  });

  it('uses tabs or spaces as the old code did', async () => {
    const [tabs, spaces] = ['\t', '  '].map((unit) =>
      `class A {\n§f() {\n§§if (a)\n§§§b();\n§}\n}`.replaceAll('§', unit),
    );
    assert.equal((await replace('a.ts', tabs.replace('b', 'c'), 'f() {\n    if (a)\n        b();\n}')).text, tabs);
    assert.equal((await replace('a.ts', spaces.replace('b', 'c'), 'f() {\n\tif (a)\n\t\tb();\n}')).text, spaces);
  });

  it('leaves mixed line ends alone when the code is the same, and does not double a comma', async () => {
    const mixed = 'x = {\n  f() {\r\n    a();\n  },\n};';
    assert.equal((await replace('a.js', mixed, 'f() {\n    a();\n  }')).text, mixed);
    assert.equal((await replace('a.js', 'x = { f() {}, b };', 'f(a) {},')).text, 'x = { f(a) {}, b };');
  });

  it('refuses code that would damage the file', async () => {
    for (const [file, text, code, message] of [
      ['a.py', PYTHON, 'def f(self):\n    return (1', /syntax error/],
      ['a.py', 'def f(): pass\n', 'def f():\nreturn 1', /an indented block is missing/],
      ['a.py', PYTHON, 'def f(self):\n    a = 1\n      b = 2', /line 3: the indentation/],
      ['a.py', PYTHON, 'print(1)', /declares nothing/],
      ['a.ts', 'class A { f() {} g() {} }', 'f() {} } class B {', /take A.g out of its place/],
    ] as const) {
      await assert.rejects(replace(file, text, code), { code: 'SYNTAX_ERROR', message }, code);
    }
  });

  /** The old code stands between « and ». */
  async function replaced(file: string, marked: string, code: string, allowSyntaxErrors = false) {
    const [head, , tail] = marked.split(/[«»]/);
    const { text } = await replace(file, marked.replace(/[«»]/g, ''), code, allowSyntaxErrors);
    assert(text.startsWith(head) && text.endsWith(tail), text);
    return text.slice(head.length, text.length - tail.length);
  }

  it('mends a broken function, and no more than that', async () => {
    for (const [file, marked, code] of [
      ['a.ts', '«function f() {\n  if (x) {\n  return 1;\n}»\n\nfunction g() {\n  return 2;\n}\n', 'function f() {}'],
      ['a.js', '«function f() {\n  a(); }\n  b();\n}»\nrun();\n', 'function f() {}'],
      ['a.js', '«function f() { return 1 +; }»\nfunction g() {}\n', 'function f() {}'],
      [
        'a.py',
        'class A:\n    «def f(self):\n        return [1»\n\n    # About g\n    def g(self): pass\n',
        'def f(self): pass',
      ],
      ['a.cs', 'class A\n{\n  «void f()\n  {\n    if (x) {\n  }»\n  void G() { }\n}\n', 'void f() { }'],
      ['A.java', 'class A {\n  «void f() {\n    g(1;\n  }»\n  void g() { }\n}\n', 'void f() { }'],
      ['a.go', 'package a\n«func f() {\n\tif x {\n}»\n\nfunc g() {\n}\n', 'func f() {}'],
      ['a.rs', '«fn f() {\n    g(1;\n}»\n\nfn g() {\n}\n', 'fn f() {}'],
      ['a.c', '«int f() {\n  if (x) {\nout:\n  return 1;\n}»\n#define G 1\nint g() {\n}\n', 'int f() {}'],
    ]) {
      assert.equal(await replaced(file, marked, code), code, marked);
    }
  });

  it('refuses where the end of the old code cannot be told', async () => {
    for (const [file, text] of [
      ['a.c', '#ifdef A\nint f(int a) {\n#else\nint f(void) {\n#endif\n  return 1;\n}\n'],
      ['a.c', 'int f(void) {\n#if A\n  return 1; }\n#else\n  return 2; }\n#endif\n'],
      ['a.cs', 'class A { void f() { if (x) { } void G() { } }'],
      ['a.js', 'function f() { if (x) { return 1; } function g() { return 2; }'],
      ['a.js', 'function f() {\n  if (x) {\n}\nfunction g() {\n  }\n}\n'],
      ['a.js', 'function f() {\n  /* open\n}\nfunction g() {\n  /* shut */\n}\n'],
      ['a.js', 'const f = (n) => n\n[1].forEach(g);\n'],
      ['a.py', 'def f(): return 1 +\ng()\n'],
      ['a.py', 'def f():\n    x = """\n\ndef g():\n    """Doc."""\n'],
    ]) {
      await assert.rejects(replace(file, text, 'f', true), { code: 'PARSE_ERROR' }, text);
    }
  });

  it('keeps new code apart from what follows it', async () => {
    for (const [file, marked, code, written] of [
      ['a.js', '«const f = (n) => n;»\n[1].forEach(f);', 'const f = (n) => 2', 'const f = (n) => 2;'],
      ['a.js', '«function f() {}»\n(g)();', 'const f = () => 2 // two', 'const f = () => 2; // two'],
      ['a.js', '«function f() {}» function g() {}', 'function f() {} // end', 'function f() {} // end\n'],
      ['a.js', '«const f = () => 1»\n\n// All\n;[1].forEach(f)', 'const f = () => 2', 'const f = () => 2'],
      ['a.js', '«const f = () => 1» // One\ng()', 'const f = () => 2', 'const f = () => 2'],
      ['a.py', '«def f(): return 1»  # noqa\n', 'def f(): return 2  # two', 'def f(): return 2  # two'],
    ]) {
      assert.equal(await replaced(file, marked, code), written, marked);
    }
  });

  it('guards the neighbours even where syntax errors are allowed', async () => {
    const OVERLOADS = '@overload\ndef f(a: int): ...\nprint(1)\ndef f(a): pass\n';
    for (const [file, text, code] of [
      ['a.js', 'function f() {}\ng();\n', 'function f() { if (x) { }'],
      ['a.js', 'function f() {}\ng();\n', 'function f() {} /*'],
      ['a.js', 'function f() {}\ng(); /* end */\n', 'function f() {} /*'],
      ['a.js', 'function f() {}\ng();\n', 'function f() { `a }'],
      ['a.js', 'function f() {}\ng();\n', 'function f() {} if (x)'],
      ['a.js', 'a = b\nfunction f() {}\n', '(g)(); function f() {}'],
      ['a.py', 'def f(): pass\ng()\n', 'def f(): return 1 + \\'],
      ['a.py', 'def f(): pass\ndef g(): pass\n', 'def f(): pass\n@cache'],
      ['a.py', OVERLOADS, 'def f(a): pass'],
      ['a.rs', 'fn f() {}\nfn g() {}\n', 'fn f() {}\n#[test]'],
      ['a.c', 'int f() {}\nint g() {}\n', 'int f() {}\n#if 0'],
      ['a.cpp', 'struct A {\n  void f() {}\n  void g() {}\n};\n', 'private:\nvoid f() {}'],
      ['a.c', 'typedef struct f { int a; } G;\n', 'struct f { int b; };'],
      ['a.py', 'g = f = lambda: 1\n', 'def f(): pass'],
      ['a.c', 'int f() {}\n#define G 1\n', 'int f() {}\n#define H \\'],
    ]) {
      await assert.rejects(replace(file, text, code, true), { code: 'SYNTAX_ERROR' }, code);
    }
    assert.equal(
      await replaced('a.py', `«${OVERLOADS.trim()}»\n`, 'print(1)\ndef f(a): pass'),
      'print(1)\ndef f(a): pass',
    );
  });

  it('refuses to declare a neighbour once more, unless as another overload', async () => {
    const [python, java] = ['def g(): pass\ndef f(): pass\n', 'class A {\n  «void f() {}»\n  void g() {}\n}'];
    await assert.rejects(replace('a.py', python, 'def f(): g()\ndef g(): return 1'), { code: 'CONFLICT' });
    await assert.rejects(replaced('A.java', java, 'void f() {} void g() {}'), { code: 'CONFLICT' });
    assert.equal(await replaced('A.java', java, 'void g(int a) {}'), 'void g(int a) {}');
  });

  it('does not blame an edit for an error that the file had', async () => {
    const broken = 'function f() {}\nlet a = (;\n';
    assert.equal((await replace('a.ts', broken, 'function f() {\n}')).text, 'function f() {\n}\nlet a = (;\n');
    await assert.rejects(replace('a.ts', broken, 'function f() { let = ; ) }'), { code: 'SYNTAX_ERROR' });
  });

  it('warns of what was probably not meant', async () => {
    const warnings = async (...args: [string, string, string]) => (await replace(...args)).warnings;
    assert.deepEqual(await warnings('a.py', '@cache\ndef f(): pass', 'def f(): return'), [
      'It is no longer decorated with cache.',
    ]);
    assert.deepEqual(await warnings('a.ts', '/** A */\nexport function f() {}', '/** B */\nfunction f() {}'), [
      'The comment above a symbol is not part of it, so the old one still stands above the new one.',
      'It is no longer exported or public.',
    ]);
  });
});
