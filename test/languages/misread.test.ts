import assert from 'node:assert/strict';
import { readSource } from '../../src/languages/read-source';
import { CodeReader } from '../../src/syntax/packing';

async function sitesOf(file: string, text: string) {
  const { facts, lines } = await readSource(file, text);
  return [...new CodeReader(facts.code).sites()].map(({ kind, name, offset }) => ({
    kind,
    name,
    line: lines.at(offset),
  }));
}

async function mentionsIn(file: string, text: string) {
  const mentions = (await sitesOf(file, text)).filter(({ kind }) => kind === 'mention');
  return mentions.map(({ name, line }) => `${name}:${line}`);
}

describe('code that the grammar misreads', () => {
  const BROKEN = {
    'a.ts': 'class A {\n  abstract odd words kind: string;\n  area() { return price(1); }\n}\n',
    'a.js': 'function f() {\n  g(;\n  ) ] x.price ( {\n}\n',
    'a.py': 'def f():\n    g(]\n    def x.price(\n',
    'A.java': 'class A {\n  void f() { } }\n  ) price(1, ;\n}\n',
    'a.go': 'package a\nfunc f() { }}\n) . price(1, \n',
    'a.rs': 'fn f() { }\n}\n) . price(1, \n',
    'a.cs': 'class A {\n  void F() { }\n  ) . price(1, ;\n}\n',
    'a.cpp': 'class A {\n  void f() { }\n  ) . price(1, ;\n};\n',
  };
  for (const [file, text] of Object.entries(BROKEN)) {
    it(`has a site for each name, in ${file}`, async () => {
      const lines = (await sitesOf(file, text)).filter(({ name }) => name === 'price').map(({ line }) => line);
      assert.deepEqual(lines, [3]);
    });
  }

  it('leaves out comments, keywords, declarations and the functions that were read well', async () => {
    const text = `class A {
      int field;
      void sound(int decoy) { int local = 1; }
      int broken() {
        // remark
        int ) lost = "quoted";
      }
    }
    class B { int other; }`;
    assert.deepEqual(await mentionsIn('A.java', text), ['lost:6']);
  });

  it('counts the names that a repair hides, and has no mentions where nothing is misread', async () => {
    assert.deepEqual(await mentionsIn('a.py', 'class Box[T = Price]:\n    size = 1\n'), ['Price:1']);
    assert.deepEqual(await mentionsIn('a.py', 'class Box[T]:\n    size = 1\n'), []);
  });
});
