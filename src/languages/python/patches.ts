// Resolves the strings by which a test names what it replaces: `patch("shop.mail.send")`, `patch.object(Cart, "total")`
// and their kin in pytest-mock and `monkeypatch`. See "The patchers" in the docs of `unittest.mock`.
import { Flag, UNKNOWN, member, named, type Expression } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { lastName, literalContentOf, type PyWalk } from './state';

const PATCHER = /^(?:(?:unittest\.|mock\.)?mock|(?:\w+\.)?\w*mocker)\.(?:patch(?:\.(?:object|multiple|dict))?|spy)$/;
const PATCHER_NAME = /^(?:\w*patch|object|multiple|dict|spy)$/;
const DOTTED_PATH = /^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*$/;
/** `patch` adds a built-in name to a module that lacks it. These are the ones that tests replace. */
const PATCHED_BUILTINS = new Set(['open', 'print', 'input', 'exit', 'getattr', 'hasattr', 'isinstance', '__import__']);
const MAX_PATH_LENGTH = 300;
/** A constant is looked for among so many of the file's first variables. */
const MAX_CONSTANTS = 200;

/** `subject` is the value of the call's first argument. */
export function notePatch(walk: PyWalk, call: SyntaxNode, subject: Expression | undefined): void {
  const callee = call.field('function');
  if (!callee || !subject || !isPatcher(walk, callee)) return;
  const given = call.field('arguments')?.children ?? [];
  const [first, second] = given.filter(({ type }) => type !== 'keyword_argument');
  const mayBeAbsent = given.some(({ text }) => /^(?:create\s*=\s*True|raising\s*=\s*False)$/.test(text));
  if (!first || mayBeAbsent) return;
  const takesObject = !/^(?:\w*patch|multiple|dict)$/.test(lastName(callee)) && first.type !== 'string';
  const key = takesObject ? literalContentOf(second) : undefined;
  if (key && !PATCHED_BUILTINS.has(key.text)) walk.facts.site('use', key, member(subject, key.text));
  else if (!key) notePath(walk, first);
}

/** A fixture such as `mocker` has no import to go by. No class but pytest's `MonkeyPatch` is known to have `setattr`. */
function isPatcher(walk: PyWalk, callee: SyntaxNode): boolean {
  const name = lastName(callee);
  if (callee.type === 'attribute' && (name === 'setattr' || name === 'delattr')) return true;
  if (!PATCHER_NAME.test(name) || callee.end - callee.start > MAX_PATH_LENGTH) return false;
  const [root = '', ...members] = callee.text.split('.');
  const binding = walk.facts.scope.visible(root)[0]?.binding;
  return PATCHER.test([importedPathOf(binding?.of[0]) ?? root, ...members].join('.'));
}

function importedPathOf(value: Expression | undefined): string | undefined {
  if (value?.op === 'module') return value.name;
  return value?.op === 'member' && value.of[0]!.op === 'module' ? `${value.of[0]!.name}.${value.name}` : undefined;
}

/** Records each name of a dotted path. Its start may be a constant, as in `f"{MODULE}.send"` and `MODULE + ".send"`. */
function notePath(walk: PyWalk, target: SyntaxNode): void {
  const { facts } = walk;
  const { prefix, written } = piecesOf(target);
  if (!written || written.text.length > MAX_PATH_LENGTH) return;
  const words = [...written.text.matchAll(/\w+/g)].map(({ 0: text, index }) => ({
    text,
    start: written.start + index,
  }));
  const start = prefix ? constantOf(walk, prefix.text) : '';
  if (start === undefined) for (const word of words) facts.site('mention', word, UNKNOWN);
  if (start === undefined || !DOTTED_PATH.test(start + written.text) || (prefix && written.text[0] !== '.')) return;
  const [top = '', ...inner] = prefix ? start.split('.') : [words.shift()!.text];
  const module = named('module', top);
  // The test needs the module to have the name, but what the module does as it loads is no concern of this call.
  facts.importSite({ text: top, start: target.start }, module, Flag.TypesOnly);
  noteMembers(
    walk,
    inner.reduce((object, name) => member(object, name), module),
    words,
  );
}

/** A name that may be a module is recorded as imported, so that the test depends on its file. */
function noteMembers({ facts }: PyWalk, start: Expression, words: readonly Word[]): void {
  let [object, mayBeModule] = [start, true];
  for (const word of words) {
    const isLast = word === words.at(-1);
    mayBeModule &&= !isLast && !/^_?[A-Z]/.test(word.text);
    if (isLast && PATCHED_BUILTINS.has(word.text)) return;
    object = facts.site(mayBeModule ? 'importName' : 'use', word, member(object, word.text));
  }
}

function piecesOf(target: SyntaxNode): { prefix?: SyntaxNode | undefined; written?: SyntaxNode | undefined } {
  if (target.type === 'binary_operator')
    return { prefix: target.field('left'), written: literalContentOf(target.field('right')) };
  const [, first, second, end] = target.type === 'string' ? target.children : [];
  const hasPrefix = first?.type === 'interpolation' && second?.type === 'string_content' && end?.type === 'string_end';
  return hasPrefix ? { prefix: first.children[0], written: second } : { written: literalContentOf(target) };
}

/** The string that a variable is given, if it is given only one. */
function constantOf({ facts }: PyWalk, name: string): string | undefined {
  const [only, other] = facts.scope.visible(name);
  const initializers = only && !other ? facts.initialValues.initializers.slice(0, MAX_CONSTANTS) : [];
  const text = literalContentOf(initializers.find(({ binding }) => binding === only?.binding)?.node)?.text;
  return text !== undefined && text.length <= MAX_PATH_LENGTH ? text : undefined;
}
