import assert from 'node:assert/strict';
import { hookOf } from '../../../src/graph/gaps/hooks';
import { MemoryGraph } from '../../support/graph';

/** The last function or method of a line that says `@required` or `@possible` is such a hook, and no other is one. */
async function check(text: string) {
  const workspace = await MemoryGraph.of(text);
  // Nothing is resolved after a restart, and the answer must not depend on that.
  await workspace.restart();
  const { graph, files } = workspace;
  const actual = graph.files().flatMap(({ path }) =>
    graph.symbolsIn(path).flatMap((symbol) => {
      const hook = ['function', 'method'].includes(symbol.kind) && hookOf(graph, symbol);
      const line = files.get(path)!.slice(0, symbol.nameStart).split('\n').length;
      return hook ? `${path}:${line} ${hook.isRequired ? 'required' : 'possible'}` : [];
    }),
  );
  const expected = [...files].flatMap(([path, content]) =>
    content.split('\n').flatMap((line, i) => {
      const marker = /@(required|possible)/.exec(line)?.[1];
      return marker ? `${path}:${i + 1} ${marker}` : [];
    }),
  );
  assert.deepEqual(actual.sort(), expected.sort());
}

describe('hooks', () => {
  it('knows what Python and its libraries call', () =>
    check(`
      //- a.py
      import ast, threading, vendor
      from django import forms
      class Plain:
          def __init__(self): pass
          def __str__(self): pass # @required
          def run(self): pass
          def write(self, text): pass # @possible
      class Mixin:
          def run(self): pass # @required
      class Worker(Mixin, threading.Thread):
          def tally(self): pass
      class Deeper(Worker):
          def run(self): pass # @required
      class Names(ast.NodeVisitor):
          def visit_Name(self, node): pass # @required
      class Signup(forms.Form):
          def clean_email(self): pass # @required
      class Counts(dict):
          def get(self, key): pass # @required
          def total(self): pass
      class Widget(vendor.Base):
          def paint(self): self.outline() # @possible
          def outline(self): pass
          def resize(self): super().resize() # @required
          def move(self): vendor.Base.move(self) # @required
          def __secret(self): pass
      class Fault(ValueError):
          def explain(self): pass
      def main(): pass
      def upgrade(): pass
      //- migrations/versions/one.py
      def upgrade(): pass # @required
      `));

  it('knows what JavaScript and its frameworks call', () =>
    check(`
      //- package.json
      { "dependencies": { "next": "15", "react": "19", "vendor": "1" } }
      //- a.ts
      import { Transform } from 'node:stream';
      import React, { Component } from 'react';
      import { Base, serve } from 'vendor';
      class Money {
        toJSON() {} // @required
        render() {}
      }
      class Upper extends Transform {
        _transform() {} // @required
        count() {}
      }
      class One extends Component { render() {} } // @required
      class Two extends React.Component { componentDidMount() {} } // @required
      class Three extends Base {
        override paint() {} // @required
        resize() { super.resize(); } // @required
        outline() {} // @possible
        private inner() {}
      }
      serve({ fetch() {} }); // @possible
      export function GET() {}
      export function POST() {} // @required
      //- app/items/route.ts
      export { POST } from '../../a';
      export function GET() {} // @required
      function PUT() {}
      //- app/page.tsx
      export default function Page() {}
      export function generateMetadata() {} // @required
      `));

  it('knows what Java calls', () =>
    check(`
      //- A.java
      import java.util.TimerTask;
      import org.vendor.Base;
      interface Shape { int area(); }
      class A implements Runnable, Shape {
        public static void main(String[] args) {} // @required
        public void run() {} // @required
        @Override public int area() { return 1; }
        public int hashCode() { return 1; } // @required
        static String toString(int a) { return ""; }
        public void tally() {
          new TimerTask() {
            public void run() {} // @required
          };
        }
      }
      class B extends Base {
        @Override public void paint() {} // @required
        public void outline() {} // @possible
      }
      `));

  it('knows what Go calls, by name and types', () =>
    check(`
      //- main.go
      package main
      type A struct{}
      func (a A) String() string { return "" } // @required
      func (a *A) Write(p []byte) (n int, err error) { return } // @required
      func (a A) Read(id int) {}
      func (a A) Title() string { return "" } // @possible
      func (a A) hidden() {}
      func init() {} // @required
      func main() { A{}.Read(1) } // @required
      `));

  it("knows the methods of Rust's outside traits", () =>
    check(`
      //- src/main.rs
      pub trait Shape { fn area(&self); }
      struct A;
      impl Shape for A { fn area(&self) {} }
      impl A { fn next(&self) {} pub fn fmt(&self) {} }
      impl Drop for A { fn drop(&mut self) {} } // @required
      impl vendor::Widget for A { fn paint(&self) {} } // @required
      fn main() {} // @required
      `));
});
