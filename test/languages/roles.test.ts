import assert from 'node:assert/strict';
import { readSource, roleTreeOf } from '../../src/languages/read-source';
import { LANGUAGES } from '../../src/languages/registry';

/** The same statement in each grammar: the total grows by a member's result, unless another branch is taken. */
const PROGRAMS = {
  'a.ts': 'function f(a: A) { if (a === null) {} else if (b) { total += shop.price<T>(item, 2); } }',
  'a.py': 'def f(a):\n  if a is None: pass\n  elif b: total += shop.price(item, 2)\n',
  'A.java': 'class A { void f(A a) { if (a == null) {} else if (b) { total += shop.price(item, 2); } } }',
  'a.go': 'package a\nfunc f(a *A) { if a == nil {} else if b { total += shop.Price(item, 2) } }',
  'a.rs': 'fn f(a: A) { if a == c {} else if b { total += shop.price(item, 2); } }',
  'A.cs': 'class A { void F(A a) { if (a == null) {} else if (b) { total += shop.Price(item, 2); } } }',
  'a.cpp': 'void f(A *a) { if (a == nullptr) {} else if (b) { total += shop->price(item, 2); } }',
};

describe('the roles of syntax nodes', () => {
  for (const [path, text] of Object.entries(PROGRAMS)) {
    it(`give the same view of ${path}`, async () => {
      const code = roleTreeOf(await readSource(path, text))!;
      const nodes = Array.from({ length: code.tree.size }, (_, node) => node);
      const withRole = (...roles: string[]) => nodes.filter((node) => roles.includes(code.role(node)));
      const [call] = withRole('call');
      const [assignment] = withRole('assignment');
      assert.deepEqual(
        {
          functions: withRole('function').length,
          continues: withRole('branch', 'elseBranch').map(
            (node) => code.role(node) === 'elseBranch' || code.continuesBranch(node),
          ),
          test: code.operator(code.ungrouped(code.part(withRole('branch')[0], 'condition'))),
          assignment: [code.text(code.part(assignment, 'target')), code.operator(assignment), code.valueOf(assignment)],
          callee: [code.text(code.receiver(call)), code.text(code.calleeName(call)).toLowerCase()],
          given: code.argumentsOf(call).map((node) => code.role(node)),
        },
        {
          functions: 1,
          continues: [false, true],
          test: '==',
          assignment: ['total', '+=', call],
          callee: ['shop', 'price'],
          given: ['identifier', 'number'],
        },
      );
    });
  }

  it('name only nodes and fields that a grammar of the language has', async () => {
    const unknown = [];
    for (const roles of new Set(LANGUAGES.flatMap(({ syntax }) => syntax?.roles ?? []))) {
      const extensions = LANGUAGES.filter(({ syntax, claims }) => syntax?.roles === roles && !claims).flatMap(
        (each) => each.extensions,
      );
      const known = new Set();
      for (const extension of extensions) {
        const { typeNames, fieldIds } = (await readSource(`a${extension}`, '')).tree!.vocabulary;
        for (const name of [...typeNames, ...fieldIds.keys()]) known.add(name);
      }
      const names = [...Object.values(roles.nodes), ...Object.values(roles.fields)].flatMap((each) => each.split(' '));
      unknown.push(...names.filter((name) => !known.has(name)).map((name) => `${extensions[0]} ${name}`));
    }
    assert.deepEqual(unknown, []);
  });
});
