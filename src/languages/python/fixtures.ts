// Resolves pytest's fixtures. pytest passes each parameter of a test the result of the fixture with that name. It looks
// for the fixture in the test's class and file, then in the `conftest.py` of each folder upwards, and then in plugins
// (pytest's "Fixtures reference", "Fixture availability").
import { posix } from 'node:path';
import { Flag, make, member, named, type Expression } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { sourceKindOf } from '../../workspace/source-kind';
import { folderOf, foldersUpFrom, pathWithin } from '../paths';
import { lastName, literalContentOf, type PyWalk } from './state';

/** A fixture is declared under its name with this prefix. The space keeps it apart from any name in the code. */
const FIXTURE_PREFIX = 'fixture ';
/** The key of the namespace that holds the fixtures of plugins. */
const PLUGINS = 'pytest plugins';
/** The last two are from the plugins for lazy fixtures. */
const NAMES_FIXTURES = new Set(['usefixtures', 'getfixturevalue', 'lazy_fixture', 'lf']);

/** Declares what a `@fixture` function yields or returns, under its own name or that in `@fixture(name="…")`. */
export function declareFixture(walk: PyWalk, node: SyntaxNode, definition: Expression): void {
  const { facts, state } = walk;
  const marks = node.parent?.childrenOf('decorator').flatMap(({ children }) => children) ?? [];
  const mark = marks.find((each) => lastName(each.field('function')) === 'fixture');
  const given = mark && literalContentOf(keywordOf(mark, 'name'));
  const key = FIXTURE_PREFIX + (given?.text ?? definition.name);
  // The function's first operand is its signature, whose first operand is the result.
  const result = definition.of[0]!.of[0]!;
  const yields = /^\s*yield\b/m.test(node.text);
  const value = make(yields ? 'element' : 'await', result);
  const symbol = definition.number;
  const binding = facts.declare(key, value, { symbol }, state.bindingScope);
  // A name that repeats the function's is renamed with it.
  if (given?.text === definition.name) facts.site('use', given, binding, symbol);
  if (isPlugin(state.path) && state.bindingScope.kind === 'module')
    facts.declare(key, value, { symbol }, facts.providedScope(PLUGINS));
}

/** Whether pytest fills the function's parameters, as it does for a test and for another fixture. */
export function takesFixtures(walk: PyWalk, node: SyntaxNode, decorators: readonly string[]): boolean {
  const { bindingScope, path } = walk.state;
  const hasTestName = bindingScope.kind !== 'function' && node.field('name')?.text.startsWith('test');
  // Any file among the tests may hold a class whose tests others inherit.
  return (hasTestName && (isTestFile(path) || sourceKindOf(path, '') === 'test')) || decorators.includes('fixture');
}

/** The value of a parameter: its declared type, or else what the nearest fixture of its name gives. */
export function useFixture(walk: PyWalk, node: SyntaxNode, name: SyntaxNode, declared: Expression): Expression {
  if (isParametrized(node, name.text)) return declared;
  // A fixture with a parameter of its own name overrides a fixture further out, and is given that one.
  return make('known', declared, requestFixture(walk, name, node.field('name')?.text === name.text));
}

/** Records the fixtures that a call names in strings, as `usefixtures("basket")` and an indirect `parametrize` do. */
export function noteFixtureNames(walk: PyWalk, call: SyntaxNode): void {
  const name = lastName(call.field('function'));
  if (name === 'parametrize') for (const word of indirectNamesOf(call)) requestFixture(walk, word, false);
  if (!NAMES_FIXTURES.has(name)) return;
  for (const word of (call.field('arguments')?.children ?? []).flatMap(namesIn)) requestFixture(walk, word, false);
}

/**
 * Whether one of two files has fixtures that can override those of the other. A `conftest.py` serves its folder, a test
 * file only itself, and a plugin any test.
 */
export function sharesFixtures(file: string, other: string): boolean {
  const serves = (path: string, user: string): boolean =>
    isConftest(path) ? pathWithin(folderOf(path), user) !== undefined : !isTestFile(path) || path === user;
  return serves(file, other) || serves(other, file);
}

function requestFixture(walk: PyWalk, name: Word, isOverride: boolean): Expression {
  const { facts, state } = walk;
  const key = FIXTURE_PREFIX + name.text;
  // These are the relative imports `.conftest`, `..conftest` and so on.
  const conftests = foldersUpFrom(folderOf(state.path)).map((_, up) =>
    named('module', `${'.'.repeat(up + 1)}conftest`),
  );
  const { owner } = state;
  const own = facts.name({ text: key, start: name.start }, Flag.Value);
  const inClass = owner && member(make(isOverride ? 'super' : 'self', owner.shape), key);
  // A fixture of a class may also override one of the class's own file.
  const inFile = inClass ? [inClass, isOverride ? member(facts.module, key) : own] : isOverride ? [] : [own];
  const places = [
    ...inFile,
    ...conftests.slice(isConftest(state.path) ? 1 : 0).map((conftest) => member(conftest, key)),
    ...(isOverride && isPlugin(state.path) ? [] : [member(named('namespace', PLUGINS), key)]),
  ];
  return facts.site('use', name, make('first', ...places));
}

/** Whether `@pytest.mark.parametrize("name", …)` supplies the parameter itself, in which case no fixture does. */
function isParametrized(node: SyntaxNode, name: string): boolean {
  const has = (words: Word[]): boolean => words.some(({ text }) => text === name);
  const ownClass = node.parent?.type === 'block' ? node.parent.parent : node.parent?.parent?.parent;
  const decorated = [node.parent, ownClass?.type === 'class_definition' ? ownClass.parent : undefined];
  return decorated
    .flatMap((each) => (each?.type === 'decorated_definition' ? each.childrenOf('decorator') : []))
    .some(({ children: [call] }) => {
      const isMark = call && lastName(call.field('function')) === 'parametrize';
      return isMark && has(parametrizedNamesOf(call)) && !has(indirectNamesOf(call));
    });
}

function parametrizedNamesOf(mark: SyntaxNode): Word[] {
  return namesIn(keywordOf(mark, 'argnames') ?? mark.field('arguments')?.children[0]);
}

/** Each place where a `parametrize` mark names a fixture to which it passes its values. */
function indirectNamesOf(mark: SyntaxNode): Word[] {
  const indirect = keywordOf(mark, 'indirect');
  if (!indirect) return [];
  if (indirect.type === 'true') return parametrizedNamesOf(mark);
  const listed = namesIn(indirect);
  const names = new Set(listed.map(({ text }) => text));
  return [...parametrizedNamesOf(mark).filter(({ text }) => names.has(text)), ...listed];
}

function keywordOf(call: SyntaxNode, name: string): SyntaxNode | undefined {
  const keywords = call.field('arguments')?.childrenOf('keyword_argument');
  return keywords?.find((each) => each.field('name')?.text === name)?.field('value');
}

/** The names in `"a, b"` or in `["a", "b"]`. */
function namesIn(node: SyntaxNode | undefined): Word[] {
  const strings = node?.type === 'list' || node?.type === 'tuple' ? node.children : [node];
  return strings.flatMap((each) => {
    const { text = '', start = 0 } = literalContentOf(each) ?? {};
    return [...text.matchAll(/\p{ID_Continue}+/gu)].map((match) => ({ text: match[0], start: start + match.index }));
  });
}

function isTestFile(path: string): boolean {
  return /^test_|_test\.py$/.test(posix.basename(path));
}

function isConftest(path: string): boolean {
  return posix.basename(path) === 'conftest.py';
}

/** The fixtures of any other module can be reached only as a plugin's, or by an import. */
function isPlugin(path: string): boolean {
  return !isTestFile(path) && !isConftest(path);
}
