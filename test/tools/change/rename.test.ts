import assert from 'node:assert/strict';
import fs from 'node:fs';
import { openEngine } from '../../support/engine';
import { filesOf } from '../../support/graph';
import { useProjects } from '../../support/project';

describe('rename_symbol', () => {
  const project = useProjects();

  /**
   * Renames a symbol of the first source file. `«old¦new»` marks each change, and `«old»` one to `fresh`. `@left` marks
   * the lines of not_renamed.
   */
  async function check(target_type: string, target_name: string, text: string, new_name = 'fresh') {
    const marked = Object.entries(filesOf(text.replace(/«([^¦»]*)»/g, `«$1¦${new_name}»`)));
    const side = (n: number) =>
      Object.fromEntries(marked.map(([file, it]) => [file, it.replace(/«([^¦]*)¦([^»]*)»/g, `$${n}`)]));
    const shop = project(side(1));
    const file_path = marked.find(([, content]) => content.includes('«'))![0];
    const result = await (
      await openEngine(shop)
    ).call('rename_symbol', { file_path, target_type, target_name, new_name, allow_partial: true });
    const pathOf = (file: string) => result.moved.find(({ from }) => from === file)?.to ?? file;
    const read = marked.map(([file]) => [file, fs.readFileSync(shop.path(pathOf(file)), 'utf8')]);
    assert.deepEqual(Object.fromEntries(read), side(result.status === 'preview' ? 1 : 2));
    assert.deepEqual(
      result.not_renamed.map(({ file, line }) => `${file}:${line}`).sort(),
      marked
        .flatMap(([file, it]) =>
          it.split('\n').flatMap((line, i) => (line.includes('@left') ? `${file}:${i + 1}` : [])),
        )
        .sort(),
    );
    return { ...result, shop };
  }

  it('follows TypeScript re-exports, and keeps aliases, default imports and shorthand keys', async () => {
    const { mentions } = await check(
      'function',
      'old',
      `
      //- a.ts
      \uFEFFexport function «old»(a: string): void;
      export function «old»(a: unknown) { «old»(''); }
      export default «old»;
      export const all = { «old¦old: fresh» };
      //- index.ts
      export { «old», «old» as other } from './a';
      //- b.ts
      import { «old», «old» as mine } from './index';
      import * as a from './a';
      «old»('old'); mine(''); a.«old»(''); a['«old»'](''); a.all.old('');
      function inner(old: () => void) { old(); }
      //- c.ts
      import { other as old } from './index';
      old('');
      //- d.ts
      import old from './a';
      old('');
      //- e.ts
      import * as a from './a';
      const { «old¦fresh: old» } = a;
      old('');
      `,
    );
    assert.deepEqual(mentions, [{ file: 'b.ts', line: 3 }]);
  });

  it('renames a method with all that overrides it, and lists what may be it', () =>
    check(
      'method',
      'a.ts::method::Box.old',
      `
      //- a.ts
      export interface Shape { «old»(): void }
      export class Box implements Shape { «old»() {} static old() {} }
      class Ball implements Shape { «old» = () => {} }
      class Other { old() {} } // @left
      const literal: Shape = { «old»() {} };
      declare const run: () => void;
      const typed: Shape = { «old»: run };
      const loose = { old: run }; // @left
      function make(): Shape { const made = () => {};
        made.old = run; // @left
        return made; }
      type Part = Pick<Box, '«old»'>;
      function use(shape: Shape, other: Other, any, either: Box | Other) {
        shape.«old»(); other.old(); Box.old();
        any.old(); // @left
        either.old(); // @left
        (shape || Date).old(); // @left
      }
      //- b.ts
      import { Shape } from './a';
      const keyed: Shape | string = { «old»: console.log };
      function old() {}
      const short: Shape = { «old¦fresh: old» };
      //- c.ts
      class Unrelated { old() {} }
      `,
    ));

  it('renames what passes for an interface by its members alone, if the two meet', async () => {
    await check(
      'method',
      'Feed.old',
      `
      //- feed.ts
      class Base { stop() {} }
      export class Feed extends Base { «old»() {} }
      export class Part { old() {} }
      //- sink.ts
      export interface Sink { «old»(): void; stop(): void; pause?(): void }
      //- use.ts
      import { Feed, Part } from './feed';
      import type { Sink } from './sink';
      const sink: Sink = new Feed();
      sink.«old»(); new Feed().«old»(); new Part().old();
      //- far.ts
      class Far { old() {} stop() {} } // @left
      `,
    );
    await check(
      'method',
      'Sink.old',
      `
      //- a.py
      from typing import Protocol
      class Sink(Protocol):
          def «old»(self): ...
          def stop(self): ...
      class Feed:
          def «old»(self): pass
          def stop(self): pass
      class Part:
          def old(self): pass
      `,
    );
  });

  it('keeps the keys of CommonJS exports, and lists the markup of components', () =>
    check(
      'function',
      'old',
      `
      //- a.js
      function «old»() {}
      module.exports = { «old¦old: fresh» };
      //- b.js
      const { old } = require('./a');
      old(); require('./a').old();
      //- c.svelte
      <p>{old()}</p> <!-- @left -->
      `,
    ));

  it('follows Python packages, __all__ and stubs', () =>
    check(
      'function',
      'old',
      `
      //- p/a.py
      __all__ = ["«old»"]
      def «old»(old=1): return old
      //- p/a.pyi
      def «old»(old: int = ...): ...
      //- p/__init__.py
      from .a import «old» as «old»
      //- b.py
      import p
      from p import «old», «old» as mine
      «old»(old=2), mine(), p.«old»(), f"{«old»()} old"
      `,
    ));

  it('renames both halves of a property', () =>
    check(
      'method',
      'a.py:2',
      `
      //- a.py
      class A:
          @property
          def «old»(self): return 1
          @«old».setter
          def «old»(self, old): pass
      class B(A):
          def use(self): self.«old» = self.«old»
      `,
    ));

  it('moves a Java class with its file', async () => {
    const { moved, shop } = await check(
      'class',
      'Old',
      `
      //- p/Old.java
      package p;
      public class «Old» { public «Old»() {} «Old»(int a) { this(); } public static «Old» make() { return new «Old»(1); } }
      //- q/Use.java
      package q;
      import p.«Old»;
      class Use extends «Old» { «Old» a = p.«Old».make(); Runnable b = «Old»::new; }
      `,
      'Fresh',
    );
    assert.deepEqual(
      [moved, fs.readdirSync(shop.path('p'))],
      [[{ from: 'p/Old.java', to: 'p/Fresh.java' }], ['Fresh.java']],
    );
  });

  it('renames one Java overload, and imports both names', () =>
    check(
      'method',
      'p/A.java:3',
      `
      //- p/A.java
      package p;
      public class A {
        public static void «old»(int a) {}
        public static void old(int a, int b) { «old»(a); }
      }
      //- q/B.java
      package q;
      import static p.A.old;«¦\n      import static p.A.fresh;»
      class B { void use() { «old»(1); old(1, 2); } }
      `,
    ));

  it('renames a Go method in its interface and in every type that satisfies it', () =>
    check(
      'method',
      'Box.old',
      `
      //- go.mod
      module example.com/m
      //- a.go
      package a
      type Box struct{}
      func (Box) «old»() {}
      //- b.go
      package a
      type Shape interface{ «old»() }
      type Ball struct{}
      func (*Ball) «old»() {}
      type Other struct{}
      func (Other) old(a int) {}
      func use(s Shape, o Other) { s.«old»(); o.old(1) }
      `,
    ));

  it('renames the field that embeds a Go type', () =>
    check(
      'class',
      'Old',
      `
      //- a.go
      package a
      type «Old» struct{}
      func (o *«Old») run() {}
      type Box struct{ «Old» }
      func use(b Box) { b.«Old».run(); _ = Box{«Old»: «Old»{}} }
      `,
      'Fresh',
    ));

  it('follows Rust traits, uses, macros and shorthand fields', async () => {
    const crate = `
      //- Cargo.toml
      [package]
      name = "m"`;
    await check(
      'function',
      'old',
      `${crate}
      //- src/a.rs
      pub fn «old»() {}
      //- src/lib.rs
      mod a;
      pub use a::{«old», «old» as other};
      struct S { old: fn() }
      fn main() { assert_eq!(«old»(), other()); let s = S { «old¦old: fresh» }; (s.old)(); }
      `,
    );
    await check(
      'method',
      'Shape.old',
      `${crate}
      //- src/lib.rs
      trait Shape { fn «old»(&self); }
      struct Ball;
      impl Shape for Ball { fn «old»(&self) {} }
      fn main(b: Ball) { b.«old»(); Shape::«old»(&b); }
      `,
    );
  });

  it('only previews where calls are partly resolved', async () => {
    const c = await check(
      'function',
      'old',
      `
      //- a.c
      #include "a.h"
      static int use() { return «old»(); }
      int «old»(void) { return 1; }
      //- a.h
      int «old»(void);
      `,
    );
    const sharp = await check(
      'class',
      'Old',
      `
      //- A.cs
      class «Old» { public «Old»() {} ~«Old»() {} static «Old» a = new «Old»(); }
      `,
    );
    assert.deepEqual(
      [c.status, c.files, c.occurrences, sharp.status, sharp.occurrences],
      ['preview', ['a.c', 'a.h'], 3, 'preview', 5],
    );
  });

  describe('with doubtful places', () => {
    const FILES = {
      'cart.py':
        'class Cart:\r\n    def net_total(self): pass  # net_total is cheap\r\ndef a(x): x.net_total()\r\ndef b(x): x.net_total()\r\n',
      'templates/cart.html': '\uFEFF<p>é {{ cart.net_total }}</p>\r\n<p>net_total</p>\r\n',
    };
    const INPUT = { file_path: 'cart.py', target_type: 'method', target_name: 'net_total', new_name: 'due' };
    const placesOf = (list: { file: string; line: number }[]) => list.map(({ file, line }) => `${file}:${line}`);

    async function open() {
      const shop = project(FILES);
      const texts = () => Object.keys(FILES).map((file) => fs.readFileSync(shop.path(file), 'utf8'));
      return { ...(await openEngine(shop)), shop, texts };
    }

    it('writes nothing until each is confirmed or the rest is waived', async () => {
      const { call, shop, texts } = await open();
      const first = await call('rename_symbol', INPUT);
      const also = ['./cart.py:3', `${shop.path('templates/cart.html')}:1`];
      const second = await call('rename_symbol', { ...INPUT, also });
      assert.deepEqual(
        [first, second].map((each) => [each.status, each.backup_path, placesOf(each.not_renamed)]),
        [
          ['preview', null, ['cart.py:3', 'cart.py:4', 'templates/cart.html:1']],
          ['preview', null, ['cart.py:4']],
        ],
      );
      assert.deepEqual(texts(), Object.values(FILES));

      const third = await call('rename_symbol', { ...INPUT, also, allow_partial: true });
      assert.deepEqual(
        [third.status, third.occurrences, placesOf(third.not_renamed), placesOf(third.mentions)],
        ['renamed', 3, ['cart.py:4'], ['cart.py:2']],
      );
      assert.deepEqual(texts(), [
        'class Cart:\r\n    def due(self): pass  # net_total is cheap\r\ndef a(x): x.due()\r\ndef b(x): x.net_total()\r\n',
        '\uFEFF<p>é {{ cart.due }}</p>\r\n<p>net_total</p>\r\n',
      ]);
    });

    it('refuses to confirm a place that it did not list', async () => {
      const { refusal, texts } = await open();
      for (const [place, code] of [
        ['cart.py:1', 'INVALID_INPUT'],
        ['templates/cart.html:2', 'INVALID_INPUT'],
        ['cart.py', 'INVALID_INPUT'],
        ['../cart.py:3', 'PATH_OUTSIDE_WORKSPACE'],
      ])
        assert.equal((await refusal('rename_symbol', { ...INPUT, also: [place], allow_partial: true })).code, code);
      assert.deepEqual(texts(), Object.values(FILES));
    });

    it('is held back by a possible hook, until that is waived', async () => {
      const shop = project({ 'a.py': 'import vendor\nclass A(vendor.Base):\n    def paint(self): pass\n' });
      const { call } = await openEngine(shop);
      const input = { file_path: 'a.py', target_type: 'method', target_name: 'paint', new_name: 'draw' };
      const { status, gaps } = await call('rename_symbol', input);
      const message = 'vendor.Base may use A.paint by its name.';
      assert.deepEqual([status, gaps], ['preview', [{ kind: 'outside_caller', message, file: 'a.py', line: 3 }]]);
      assert.equal((await call('rename_symbol', { ...input, allow_partial: true })).status, 'renamed');
    });
  });

  it('refuses a name that collides, is reserved or is not its to change', async () => {
    const files = filesOf(`
      //- a.ts
      import { imported } from 'lib';
      export function old() { return parseInt('1'); }
      function sibling() {}
      class Base { inherited() {} }
      export class Box extends Base { constructor() { super(); } run() {} }
      class Wide extends Box { below() {} }
      class Fault extends Error { override toString() { return ''; } }
      //- b.ts
      import { old } from './a';
      const neighbour = 1;
      function use(local: number) { return old() + local; }
      //- go.mod
      module m
      //- g/a.go
      package g
      func Old() {}
      //- g/b.go
      package g
      func Taken() {}
      //- main.go
      package main
      import "m/g"
      func main() { g.Old() }
      `);
    const shop = project(files);
    const { refusal } = await openEngine(shop);
    for (const [target_name, new_name, expected] of [
      ['old', 'sibling', 'CONFLICT a.ts:3'],
      ['old', 'imported', 'CONFLICT a.ts:1'],
      ['old', 'parseInt', 'CONFLICT a.ts:2'],
      ['old', 'neighbour', 'CONFLICT b.ts:3'],
      ['old', 'local', 'CONFLICT b.ts:3'],
      ['run', 'inherited', 'CONFLICT a.ts:5'],
      ['run', 'below', 'CONFLICT a.ts:6'],
      ['toString', 'text', 'CONFLICT a.ts:7'],
      ['Old', 'Taken', 'CONFLICT g/b.go:2'],
      ['Old', 'hidden', 'CONFLICT main.go:3'],
      ['old', 'class', 'INVALID_INPUT'],
      ['old', 'a()', 'INVALID_INPUT'],
      ['constructor', 'make', 'INVALID_INPUT'],
    ]) {
      const file_path = target_name === 'Old' ? 'g/a.go' : 'a.ts';
      const { code, details } = await refusal('rename_symbol', {
        file_path,
        target_type: 'function',
        target_name,
        new_name,
      });
      assert.equal(details.file ? `${code} ${details.file}:${details.line}` : code, expected, new_name);
    }
    for (const [file, text] of Object.entries(files)) assert.equal(fs.readFileSync(shop.path(file), 'utf8'), text);
  });
});
