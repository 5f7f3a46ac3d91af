import assert from 'node:assert/strict';
import { syntaxProblems } from '../../src/change/source';
import { readSource } from '../../src/languages/read-source';
import { check } from '../support/graph';

const VALID: Record<string, string[]> = {
  'a.tsx': [
    'const a = <p title="a&b">Q&A: Save & Exit {n & 1} && (a&b=c); &amp; &</p>;',
    "const a = <a href='/?a=1&b=2'>\n  R&D {x && y}\n  &\n</a>;",
  ],
  'a.jsx': [
    'const a = <p>AT&T</p>;',
    "import defer * as a from 'a';\nimport source b from 'b';",
    'class A { accessor x = 1; accessor() {} }',
    'const path = String.raw`C:\\users\\x`;',
    'var using = 1; using(2);',
    'function f(using) { return using + 1; }',
  ],
  'a.ts': [
    'const a = await db.$queryRaw<{ id: number; f: () => void }[]>`SELECT ${b}`;',
    'const a = db.$queryRaw<string[]>`${b}`;',
    'const a = styled.div<{\n  a: Map<string, B>;\n}>`\n  color: red;\n`;',
    "const a = await importOriginal<typeof import('./x')>();",
    "let a: import('./x').B<C<D>>, b: import('./x').B[], c: keyof import('./x').B, d: import('x').E<F>[];",
    'class A { accessor() {} }\nclass B { private accessor = 1; override accessor x = 2 }',
    'abstract class A { protected abstract override readonly kind: string; override abstract f(): void }',
    'class A { static declare a; readonly declare b: 1 }',
    'interface A { abstract?: boolean\n  in: string }',
    'type A = [symbol: number, /** Why */ string?: 1];',
    'export default function (a: string): { b: 1 };\n',
    'type A = { [type in keyof B]: 1 };',
    'for (using a of b) {}\nfor (await using c of d) {}',
    'for (let i = 0; i < unique.length; i++) {}',
  ],
  'a.py': [
    'def f[T: (int, str) = dict[str, list[int]]](a): pass',
    'def f():\n    x = (1 +  # One\n2)\n    return (a.\n  b, "(")\n',
    'lazy import json\nlazy from a import b',
    'x = {**a for a in b}',
  ],
  'a.go': [
    'package a\nfunc make(a, b int) int { return a }\nvar n = make(1, 2)\n',
    'package a\nvar a, b, c, d, e = new(42), new("x"), new(f(1)), new(T{A: 1}), new([]int{1})\nvar g, h = new([]int), new(map[a]b)\n',
    'package a\nfunc (l *List[T]) Map[U ~[]E, E any](f func(T) U) List[U] { return nil }\n',
  ],
  'A.java': [
    'class A { int f() { return switch (o) { case B(C.D(int x), _) -> 1; case E.F _, G _ -> 2; case final H h -> 3; }; } }',
    'import module java.base;\nclass A { A(int a) { check(a); super(a); } void f(int @B ... a) {} }',
  ],
  'a.rs': [
    'unsafe extern "C" { pub safe fn f(); safe static A: u8; }',
    "fn f(a: &(dyn 'static + A)) { try!(b); str![[c]]; m!(~ d); let C { #[cfg(e)] g, .. } = h; }",
  ],
  'a.cs': ['class A<T> where T : allows ref struct { void F() { a?.B = 1; a?[0] += 1; } }'],
  'a.cpp': [
    'void f(B b = {}) { if consteval {} (a->*m)(); }\ntemplate class A<int>;',
    'void f() {\n  g(va_arg(list, char *));\n  switch (a) { case 1 ... 3: break; }\nout:\n}',
  ],
};

/** Each is one sign away from what a repair mends. */
const INVALID = {
  'a.tsx': 'const a = <p>Q&A {n &}</p>;',
  'a.ts': 'const a = db.$queryRaw<string[>`x`;',
  'a.py': 'def f():\n    x = (1 +\n2\n',
  'a.go': 'package a\nvar a = new(4 2)\n',
  'A.java': 'class A { A() { check(); super(; } }',
};

describe('valid code that a grammar rejects', () => {
  for (const [file, samples] of Object.entries(VALID)) {
    it(`is read whole in ${file}`, async () => {
      for (const text of samples) assert.deepEqual(syntaxProblems(await readSource(file, text)), [], text);
    });
  }

  it('is told from invalid code', async () => {
    for (const [file, text] of Object.entries(INVALID))
      assert((await readSource(file, text)).facts.syntaxErrors > 0, text);
  });

  it('keeps its calls', () =>
    check(`
      //- a.tsx
      function price(n: number) { return n; }
      abstract class Shape {
        protected abstract override readonly kind: string;
        accessor() { return <p>Q&A {price(1)}</p>; } // @calls price
        area() { return this.accessor(); } // @calls Shape.accessor
      }
      //- a.go
      package a
      type List struct{}
      func size() int { return 1 }
      func (l List) Map[U any](u U) U { _ = new(size()); return u } // @calls size
      func run(l List) { l.Map(1) } // @calls List.Map
      //- A.java
      class A {
        A(int a, int b) {} // @def pair
        A(int a) { int b = a; this(a, b); } // @calls pair
      }`));
});
