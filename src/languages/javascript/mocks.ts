// Handles the calls by which a test names a module or a member in a string. See "The Jest Object" in Jest's docs, "Vi" in
// Vitest's API reference, and "Stubs" and "Spies" in Sinon's docs.
import { Flag, UNKNOWN, builtin, make, member, named, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { prototypeOwner } from './assignments';
import { importSite } from './imports';
import { patternModule } from './module-patterns';
import { pathValue, requireResultOf } from './references';
import { isFunction, keyText, unwrapped, type JsWalk } from './state';
import { literalOf } from './written-paths';

/** The objects of test libraries, with the packages that they come from unless they are globals. */
const LIBRARIES = new Map([
  ['jest', '@jest/globals'],
  ['vi', 'vitest'],
  ['vitest', 'vitest'],
  ['sinon', 'sinon'],
  ['mock', 'node:test'],
]);
const REPLACES_MODULE = /^(?:mock|doMock|setMock|unstable_mockModule)$/;
const NAMES_MODULE = /^(?:unmock|doUnmock|dontMock|deepUnmock)$/;
const GIVES_MODULE = /^(?:(?:require|import)(?:Actual|Mock)|(?:create|gen)MockFromModule)$/;
const NAMES_MEMBER = /^(?:spyOn|replaceProperty|spy|stub|replace|method)$/;
/** How deeply the objects in a factory's result are matched with the module's. */
const MAX_NESTING = 3;

/** Records what a call of a test library names, and returns its result if that is a module. */
export function noteMockingCall(walk: JsWalk, call: SyntaxNode, callee: SyntaxNode): Expression | undefined {
  const method = libraryMethodOf(walk, callee);
  const [first, second, options] = method ? (call.field('arguments')?.children ?? []) : [];
  if (!method || !first) return undefined;
  if (NAMES_MEMBER.test(method)) return void noteMember(walk, first, second);
  // Vitest also takes `import('./cart')`, which has been recorded as an import.
  const source = first.field('function')?.type === 'import' ? first.field('arguments')?.children[0] : first;
  const specifier = literalOf(source);
  if (!source || !specifier || options?.text.includes('virtual')) return undefined;
  if (GIVES_MODULE.test(method)) {
    const module = importSite(walk, source, Flag.Lazy).of[0]!;
    return method.startsWith('import') ? builtin('Promise', module) : requireResultOf(module);
  }
  // The test needs the file to exist, but does not run it.
  if (source === first && (REPLACES_MODULE.test(method) || NAMES_MODULE.test(method)))
    importSite(walk, source, Flag.TypesOnly);
  if (!REPLACES_MODULE.test(method)) return undefined;
  if (second) for (const result of resultsOf(second)) noteKeys(walk, result, named('module', specifier), MAX_NESTING);
  else walk.facts.importSite({ text: '', start: callee.start }, patternModule('mock', [specifier]), Flag.Lazy);
  return undefined;
}

/** The name of the method, if the callee belongs to a test library. Jasmine's `spyOn` is a global. */
function libraryMethodOf({ facts }: JsWalk, callee: SyntaxNode): string | undefined {
  const object = callee.type === 'member_expression' ? callee.field('object') : callee;
  const name = object?.type === 'identifier' ? object.text : '';
  if (object === callee ? name !== 'spyOn' : !LIBRARIES.has(name)) return undefined;
  const binding = facts.scope.visible(name)[0]?.binding;
  const isFromLibrary = binding ? moduleOf(binding) === LIBRARIES.get(name) : name !== 'mock';
  return isFromLibrary ? (callee.field('property') ?? callee).text : undefined;
}

/** The specifier of the module that a binding's value is taken from. */
function moduleOf(value: Expression): string {
  const isTaken = value.op === 'binding' || value.op === 'member' || value.op === 'merged';
  return isTaken ? moduleOf(value.of[0]!) : value.op === 'module' ? value.name : '';
}

function noteMember(walk: JsWalk, object: SyntaxNode, key: SyntaxNode | undefined): void {
  const [name, owner] = [literalOf(key), prototypeOwner(unwrapped(object))];
  const value = owner ? make('instance', pathValue(walk, owner)) : pathValue(walk, unwrapped(object));
  if (name && value !== UNKNOWN) walk.facts.site('use', { text: name, start: key!.start + 1 }, member(value, name));
}

/** The expressions that a factory returns from its outermost block. */
function resultsOf(factory: SyntaxNode): SyntaxNode[] {
  const body = isFunction(factory) ? factory.field('body') : factory;
  if (body?.type !== 'statement_block') return body ? [body] : [];
  return body.childrenOf('return_statement').flatMap(({ children }) => children);
}

/** Ties each key to the export that it replaces. A shorthand key is a variable too, so a rename only lists it. */
function noteKeys(walk: JsWalk, written: SyntaxNode, replaced: Expression, levels: number): void {
  const object = unwrapped(written);
  for (const part of object.type === 'object' && levels > 0 ? object.children : []) {
    const [key, value] = [part.field('key') ?? part.field('name'), part.field('value')];
    if (!key || key.type === 'computed_property_name') continue;
    const lookUp = walk.facts.site('key', { text: keyText(key), start: key.start }, member(replaced, keyText(key)));
    if (value) noteKeys(walk, value, lookUp, levels - 1);
  }
}
