// Handles Python's calls, including the built-in ones whose result no signature can describe, such as `super()`.
import { UNKNOWN, make, member, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import type { ArgumentSyntax } from '../walk';
import { noteAddingCall } from './empty-collections';
import { noteFixtureNames } from './fixtures';
import { noteExportList } from './imports';
import { noteKeywords } from './model-fields';
import { notePatch } from './patches';
import { lastName, literalContentOf, recordReference, type PyHandlers, type PyWalk } from './state';
import { typeOf } from './types';

export const CALL_HANDLERS: PyHandlers = { call: visitCall };

function visitCall(node: SyntaxNode, walk: PyWalk, expected: Expression): Expression {
  const target = node.field('function');
  const given = argumentsOf(node.field('arguments'));
  const result = walk.passArguments(make('call', calleeOf(walk, target)), given, expected);
  noteKeywords(walk, node.field('arguments'), result);
  notePatch(walk, node, result.of[1]);
  noteFixtureNames(walk, node);
  const [first, second] = given.map(({ value }) => value);
  const name = lastName(target);
  noteAddingCall(walk, target, result.of[1]?.op === 'spread' ? undefined : result.of[1]);
  // `typing.cast(Cart, value)` is a `Cart`.
  if (name === 'cast' && second) return make('known', typeOf(walk, first, { isAlsoVisited: true }), result);
  // `__all__.append("name")` and `__all__.extend([…])`.
  if (target?.type === 'attribute' && target.field('object')?.text === '__all__') noteExportList(walk, first);
  return (target?.type === 'identifier' && builtInResult(walk, name, result, given)) || result;
}

/** Visits what is called, and records it as a call site where it may lead to a symbol. */
function calleeOf(walk: PyWalk, written: SyntaxNode | undefined): Expression {
  if (!written || lastName(written) === '__class__') return walk.visit(written);
  const named = recordReference(walk, written, 'call');
  if (named) return named;
  const value = walk.visit(written);
  // The site of `f()()` is at the end of `f()`, since that of `f` is at its start.
  if (written.type === 'call') return walk.facts.site('call', { text: '', start: written.end - 1 }, value);
  // `Box[int]()` and `(a or b)()` may call a symbol, although no name stands right before the arguments.
  const mayBeNamed = written.type === 'subscript' || written.type === 'parenthesized_expression';
  return mayBeNamed ? walk.facts.site('call', { text: '', start: written.start }, value) : value;
}

/** The result of `super()`, `type(x)` or `getattr(x, "name")`. Undefined for any other function. */
function builtInResult(walk: PyWalk, name: string, call: Expression, given: ArgumentSyntax[]): Expression | undefined {
  const { owner, receiver } = walk.state;
  const [first, second] = given.map(({ value }) => value);
  const subject = call.of[1] ?? UNKNOWN;
  switch (name) {
    case 'super':
      // `super(Other, self)` starts the search after another class, which is not followed.
      if (!owner || (first && lastName(first) !== owner.shape.name)) return UNKNOWN;
      return make('super', owner.shape, ...(receiver ? [receiver.value] : []));
    case 'type':
      return given.length === 1 ? make('classOf', subject) : UNKNOWN;
    case 'getattr': {
      const key = literalContentOf(second);
      return key ? walk.facts.site('use', key, member(subject, key.text)) : UNKNOWN;
    }
    default:
      return undefined;
  }
}

/** In `sum(x for x in xs)`, the generator stands in place of the argument list. */
function argumentsOf(list: SyntaxNode | undefined): ArgumentSyntax[] {
  if (list?.type === 'generator_expression') return [{ value: list }];
  return (list?.children ?? []).map((each) => {
    if (each.type === 'keyword_argument') return { value: each.field('value'), name: each.field('name')?.text };
    const isSpread = each.type === 'list_splat' || each.type === 'dictionary_splat';
    return isSpread ? { value: each.children[0], isSpread } : { value: each };
  });
}
