// Lowers C#'s calls and object creations to the flow form. The methods of .NET that build or test a text are rewritten
// in the form that the scan knows: `Regex.IsMatch(text, pattern)` as `pattern.test(text)`.
import { EMPTY, type FlowCall, type FlowEntry, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import {
  assignment,
  callOf,
  joined,
  knownCall,
  listOf,
  literal,
  memberOf,
  receiver,
  sequence,
  subscript,
  test,
  withMeaning,
} from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { ownMember } from './flow-state';
import { lastNameOf, wordOf } from './names';
import { identifierText } from './state';

/** The methods of .NET, by the names under which the scan knows such methods. */
const MEANINGS = new Map(
  Object.entries({
    add: 'Add AddRange Append AppendLine AppendJoin Insert Enqueue Push Write WriteLine',
    contains: 'Contains ContainsKey',
    equals: 'Equals',
    startsWith: 'StartsWith',
    endsWith: 'EndsWith',
    indexOf: 'IndexOf',
    some: 'Any',
    every: 'All',
    count: 'Count',
    test: 'IsMatch',
    toString: 'ToString',
    replace: 'Replace',
    get: 'GetValueOrDefault',
    filter: 'Where OrderBy OrderByDescending First FirstOrDefault Single SingleOrDefault Last LastOrDefault Find',
  }).flatMap(([meaning, names]) => names.split(' ').map((name) => [name, meaning])),
);
/** Matches the calls that succeed only for a number or the like. */
const STRICT_PARSER = /^(?:u?(?:int|long|short)|float|double|decimal|bool|Int\d\d|Guid|Date\w+|Enum)\.TryParse/;
/** Matches a placeholder of a composite format, such as `{0,5:x}`, and captures its number. */
const PLACEHOLDER = /\{(\d{1,3})[^{}]{0,40}\}/;

export const CALL_FLOW: FlowHandlers = {
  invocation_expression: lowerInvocation,
  object_creation_expression: (node, flow) => lowerCreation(node, node.field('type'), flow),
  implicit_object_creation_expression: (node, flow) => lowerCreation(node, undefined, flow),
  constructor_initializer: (node, flow) =>
    callOf(receiver({ text: 'this', start: node.start }), argumentsOf(node.children[0], flow), node),
  initializer_expression: (node, flow) => listOf(node.children.map((each) => entryOf(each, flow))),
  with_expression: (node, flow) =>
    withInitializers(flow.term(node.children[0]), node.childrenOf('with_initializer'), node, flow),
};

export function entryOf(node: SyntaxNode, flow: Lowering): FlowEntry {
  return { value: flow.term(node), at: node.start };
}

/** A variable that an `out` argument declares is passed like any other, so that the callee can fill it. */
function argumentsOf(list: SyntaxNode | undefined, flow: Lowering): FlowEntry[] {
  return (list?.children ?? []).map((argument) => {
    const [name, value = argument] = [argument.field('name'), argument.children.at(-1)];
    const declared = value.type === 'declaration_expression' ? value.field('name') : undefined;
    const term = declared ? flow.declare(wordOf(declared)) : flow.term(value);
    return { key: name && identifierText(name), value: term, at: argument.start };
  });
}

function lowerInvocation(node: SyntaxNode, flow: Lowering): Term {
  const written = node.field('function') ?? node;
  if (written.text === 'nameof') return EMPTY;
  const isOwn = /^(identifier|generic_name)$/.test(written.type) && !flow.isDeclared(wordOf(written).text);
  const callee = isOwn ? ownMember(written) : withMeaning(flow.term(written), MEANINGS);
  const call = callOf(callee, argumentsOf(node.field('arguments'), flow), node);
  // A lambda that is passed has the method as its decorator, since that may make it a request's handler.
  for (const { value } of call.args) if (value.kind === 'function') value.routine.decorators.push(callee);
  if (callee.kind !== 'member') return call;
  const owner = callee.object.kind === 'name' && !flow.isDeclared(callee.object.name) ? callee.object.name : '';
  return rewritten(`${owner}.${callee.name}`, callee.object, call, flow) ?? call;
}

/** `name` is `Type.Method` for a static method, and `.Method` for any other. */
function rewritten(name: string, object: Term, call: FlowCall, flow: Lowering): Term | undefined {
  const values = call.args.map(({ value }) => value);
  const [first = EMPTY, second = EMPTY] = values;
  const filling = (value: Term, check: Term): Term =>
    test('and', sequence([assignment(values.at(-1) ?? EMPTY, value, { start: call.at })]), check);
  if (STRICT_PARSER.test(name)) return filling(EMPTY, knownCall(EMPTY, 'isNumeric', first));
  if (name === 'Uri.TryCreate') return filling(second.kind === 'member' ? first : joined([first, second]), EMPTY);
  if (name.endsWith('.TryGetValue')) return filling(subscript(object, first, -1), test('in', first, object));
  if (/^[sS]tring\.Format$/.test(name)) return formatted(values, flow);
  if (/^[sS]tring\.Equals$/.test(name)) return test('equals', first, second);
  if (name.endsWith('.AppendFormat')) return knownCall(object, 'add', formatted(values, flow));
  if (name.endsWith('.IsLocalUrl')) return knownCall(first, 'isLocalUrl');
  if (/^[sS]tring\.IsNullOr/.test(name)) return knownCall(first, 'isEmpty');
  if (name === 'Regex.IsMatch') return knownCall(second, 'test', first);
  if (name === 'Enum.IsDefined') return knownCall(EMPTY, 'isNumeric', values.at(-1) ?? EMPTY);
  if (name.endsWith('.All') && first.kind === 'member' && /^Is(Ascii)?(Letter|(Hex)?Digit|Number)/.test(first.name))
    return knownCall(object, 'isalnum');
  if (name.endsWith('.GetBytes') && first.kind === 'literal') return first;
  return name.endsWith('.ConfigureAwait') ? object : undefined;
}

/** Puts each argument of `string.Format` in the place of its number, so that the text before it is known. */
function formatted(values: Term[], flow: Lowering): Term {
  const hasCulture = values[0]?.kind === 'member' && values[0].name.endsWith('Culture');
  const [format = EMPTY, ...args] = values.slice(hasCulture ? 1 : 0);
  if (format.kind !== 'literal') return joined([format, ...args]);
  const held = args.map(() => flow.temporary(-1));
  const parts = format.text
    .split(PLACEHOLDER)
    .map((part, i) => (i % 2 ? (held[Number(part)] ?? EMPTY) : literal(part)));
  return sequence(
    args.map((value, i) => assignment(held[i]!, value, { start: -1 })),
    joined(parts),
  );
}

function lowerCreation(node: SyntaxNode, type: SyntaxNode | undefined, flow: Lowering): Term {
  const word = type ? wordOf(lastNameOf(type)) : { text: 'new', start: node.start };
  const args = argumentsOf(node.child('argument_list'), flow);
  // A regular expression stands for its pattern.
  const declared = type ?? node.parent?.parent?.field('type');
  if (declared?.text === 'Regex' && args[0]) return args[0].value;
  const made = callOf({ kind: 'name', name: word.text, variable: '', at: word.start }, args, node);
  return withInitializers(made, node.child('initializer_expression')?.children ?? [], node, flow);
}

/** Lowers `{ Name = value, [key] = value, { key, value }, item }` as assignments to the object. */
function withInitializers(object: Term, initializers: SyntaxNode[], node: SyntaxNode, flow: Lowering): Term {
  if (initializers.length === 0) return object;
  const held = flow.temporary(node.start);
  const steps = initializers.map((each) => {
    const [left, right] = each.children;
    if (!left || !right || !/^(assignment_expression|with_initializer|initializer_expression)$/.test(each.type))
      return assignment({ kind: 'item', object: held }, flow.term(each), each);
    const isNamed = left.type === 'identifier' && each.type !== 'initializer_expression';
    const key = left.type === 'element_binding_expression' ? left.children[0]?.children[0] : left;
    const place = isNamed ? memberOf(held, wordOf(left)) : subscript(held, flow.term(key), -1);
    return assignment(place, flow.term(right), each);
  });
  return sequence([assignment(held, object, node), ...steps], held);
}
