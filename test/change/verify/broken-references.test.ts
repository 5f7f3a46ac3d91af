import assert from 'node:assert/strict';
import { check } from '../../support/breakage';

describe('broken references', () => {
  it('checks the arguments of Python calls by place and by name', async () => {
    const reasons = await check(`
      //- a.py
      def tax(amount, «rate=1¦country, level=1»): ...
      def cut(a«, b¦»): ...
      class Base:
          def __init__(self«¦, size»): ...
      //- b.py
      from a import tax, cut, Base
      tax(1)  # @broken
      tax(1, 2)
      tax(1, rate=2)  # @broken
      tax(*args)
      cut(1, 2)  # @broken
      class Box(Base):
          def __init__(self):
              Base.__init__(self)  # @broken
              super().__init__()  # @broken
      def other(tax): tax(1)
      `);
    assert.deepEqual(reasons, [
      'tax is given nothing for country.',
      'tax has no parameter rate.',
      'cut takes 1 argument, and is given 2.',
      'Base.__init__ is given nothing for size.',
      'Base.__init__ is given nothing for size.',
    ]);
  });

  it('finds the users of a deleted module, a removed import and a removed method', () =>
    check(`
      //- gone.py
      «def helper(): ...¦»
      //- a.py
      «import os¦»
      import gone  # @broken
      class Cart:
          «def total(self): ...¦pass»
      class Table(dict):
          «def get(self, key): ...¦pass»
      def run(unknown):
          os.getcwd()  # @broken
          Cart().total()  # @broken
          Table().get(1)  # @doubtful
          unknown.total()
      `));

  it('blames nothing that was wrong before, has moved, or now comes from a package', () =>
    check(`
      //- lib.py
      def one(a): ...
      «def slug(a): ...¦»
      //- a.py
      from lib import one
      from «lib¦slugify» import slug
      slug(1)
      «from lib import nothing
      one()¦»
      //- b.py
      «¦from lib import nothing, one
      one()»
      `));

  it('judges new code', () =>
    check(`
      //- lib.py
      def one(a): ...
      @command
      def main(a): ...
      //- a.py
      «¦from lib import one, main
      from lib import two  # @broken
      from .none import three  # @broken
      import requests
      one(1, 2)  # @broken
      main()  # @doubtful
      four()  # @broken»
      `));

  it('follows TypeScript through barrels, types, visibility and overrides', () =>
    check(`
      //- a.ts
      «export ¦»function one() {}
      «export ¦»interface Shape {}
      export function two(a: number«¦, b?: number») {}
      export class Base { «¦private »hide() {} «run() {}¦» go(a: number) {} }
      //- index.ts
      export * from './a';
      //- b.ts
      import { one } from './index'; // @broken
      import type { Shape } from './index'; // @broken
      import { two, Base } from './index';
      one(); // @broken
      two(1);
      new Base().hide(); // @broken
      class Box extends Base {
        override run() {} // @broken
        go(a: number«¦, b: number») {} // @broken
      }
      `));

  it('sees a manifest take an alias away, and lets JavaScript take any arguments', () =>
    check(`
      //- tsconfig.json
      { "compilerOptions": { "paths": { «"~/*": ["./src/*"]¦» } } }
      //- src/a.js
      export function one(a«, b¦») {}
      «export function two() {}¦»
      //- src/b.ts
      import '~/a'; // @broken
      //- src/c.vue
      <script>
      import { one } from './a';
      import { two } from './a'; // @broken
      one(1, 2);
      </script>
      `));

  it('tells Java overloads apart', () =>
    check(`
      //- p/A.java
      package p;
      public class A implements java.io.Closeable {
        void add(String a«¦, int b») {}
        void add(A a) {}
        «void drop() {}¦»
        «@Override public String toString() { return ""; }¦»
        void run(«¦int a») {}
      }
      //- p/Gone.java
      «package p; class Gone {}¦»
      //- p/B.java
      package p;
      class B extends A {
        Gone gone; // @broken
        @Override void run() {} // @broken
        void use(A a) {
          a.add("x"); // @broken
          a.add(a);
          a.drop(); // @broken
          a.toString();
        }
      }
      `));

  it('checks Go', () =>
    check(`
      //- go.mod
      module example.com/m
      //- a/a.go
      package a
      type T struct{}
      func (T) Run(a int«¦, b int») {}
      func «One¦one»() {}
      func Pair() (int, int) { return 1, 2 }
      func Two(a, b int) {}
      type All []T
      «func (All) Sort() {}¦»
      //- main.go
      package main
      import "example.com/m/a"
      func main() {
        a.T{}.Run(1) // @broken
        a.One() // @broken
        a.All{}.Sort() // @broken
        «¦a.Two(a.Pair())
        a.Two(1) // @broken»
      }
      `));

  it('checks Rust, inside macros too', () =>
    check(`
      //- Cargo.toml
      [package]
      name = "m"
      //- src/a.rs
      pub struct T;
      impl T { pub fn run(&self«¦, a: u8») {} }
      «pub ¦»fn one() {}
      «pub fn two() {}¦»
      //- src/lib.rs
      mod a;
      use a::two; // @broken
      fn main(t: a::T) {
        println!("{:?}", t.run()); // @broken
        a::T::run(&t); // @broken
        a::one(); // @broken
      }
      `));

  it('finds a lost using of C#', () =>
    check(`
      //- M.cs
      namespace Shop.Models;
      public class Post {}
      //- B.cs
      «using Shop.Models;¦»
      «using System.Text;¦»
      namespace Shop.Web;
      public class B {
        Post post; // @broken
        List<int> counts;
      }
      `));

  it('checks C#, C and C++', () =>
    check(`
      //- A.cs
      class A { public void Run(«¦int a») {} «public void Drop() {}¦» public void Go(«¦int a = 1») {} }
      //- B.cs
      class B { void Use(A a) {
        a.Run(); // @broken
        a.Drop(); // @broken
        a.Go();
      } }
      //- a.h
      int one(int a«¦, int b»);
      int two(int a); // @broken
      int three(int a); // @broken
      //- a.c
      #include "a.h"
      int one(int a«¦, int b») { return a; }
      «int two(int a) { return a; }¦»
      int three(int a«¦, int b») { return a; }
      //- b.c
      #include "a.h"
      int main() { return one(1); } // @broken
      //- c.cpp
      struct S { void run(«¦int a») {} };
      void use(S s) { s.run(); } // @broken
      `));
});
