// Lowers Go's calls to the flow form. Go's library has functions where other languages have methods, so those that
// build or test a text are rewritten in the form that the scan knows: `strings.HasPrefix(a, b)` as `a.startsWith(b)`.
import { EMPTY, type FlowCall, type FlowEntry, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { callOf, joined, knownCall, leave, listOf, literal, sequence, test, withMeaning } from '../flow-terms';
import type { Lowering } from '../lowering';
import { assuming, importedName, isHarmlessType, notesOn, stateOf } from './flow-state';
import { unwrap } from './state';

/** Rewrites a call, given its arguments. */
type Rewrite = (args: Term[], call: FlowCall, flow: Lowering) => Term;

/** Matches a verb of `fmt` with its flags, width and precision. It captures the argument's number and the letter. */
const VERB = /%[-+# 0]{0,5}[\d*]{0,4}(?:\.[\d*]{0,4})?(?:\[(\d{1,3})\])?([a-zA-Z%])/g;
/** The verbs that print a text as it is, or in quotes. */
const TEXT_VERBS = 'svqw';

/** A longer list of forbidden characters is not read. */
const MAX_SIGNS = 20;

/** The methods of the standard library, by the names under which the scan knows such methods. */
const MEANINGS = new Map(
  Object.entries({
    String: 'toString',
    Bytes: 'toString',
    Write: 'write',
    WriteString: 'write',
    WriteByte: 'write',
    WriteRune: 'write',
    Set: 'set',
    Add: 'set',
    MatchString: 'test',
    Match: 'test',
    Has: 'has',
    Contains: 'contains',
    Get: 'get',
  }),
);

const BUILT_IN = rewrites({
  string: ([value = EMPTY]) => value,
  any: ([value = EMPTY]) => value,
  'len cap make new delete copy clear min max': (args) => sequence(args),
  panic: (args, { at }) => leave('throw', sequence(args), { start: at, end: at }),
  append: (_, { args }) => listOf(args.map((each, i) => (i === 0 ? { ...each, isSpread: true } : each))),
});

const LIBRARY = rewrites({
  'fmt.Sprintf': (_, call, flow) => formatted(call, call.args, flow),
  'fmt.Sprint fmt.Sprintln': (args) => joined(args),
  'fmt.Fprintf': ([writer = EMPTY], call, flow) => written(writer, formatted(call, call.args.slice(1), flow), call),
  'fmt.Fprint fmt.Fprintln io.WriteString': ([writer = EMPTY, ...parts], call) => written(writer, joined(parts), call),
  // Nothing is known of what a reader gives before the data.
  'io.Copy': ([writer = EMPTY, reader = EMPTY], call) => written(writer, joined([EMPTY, reader]), call),
  'fmt.Appendf': ([start = EMPTY], call, flow) => joined([start, formatted(call, call.args.slice(1), flow)]),
  // A function that looks up a host, and asks whether an address is private, is taken to refuse such hosts.
  'net.LookupIP net.LookupHost': ([host = EMPTY], call, flow) =>
    stateOf(flow).checksAddresses ? assuming(test('equals', host, literal('public'))) : call,
  'regexp.MustCompile': ([pattern = EMPTY]) => pattern,
  'regexp.Compile': (_, { args }) => listOf(args),
  'strings.TrimSpace': ([text = EMPTY]) => knownCall(text, 'trim'),
  'strings.ReplaceAll': ([text = EMPTY, ...rest]) => knownCall(text, 'replace', ...rest),
  'regexp.MatchString regexp.Match': ([pattern = EMPTY, text = EMPTY]) => knownCall(pattern, 'test', text),
  'slices.Contains golang.org/x/exp/slices.Contains github.com/samber/lo.Contains': ([list = EMPTY, item = EMPTY]) =>
    test('in', item, list),
  'strings.EqualFold': ([one = EMPTY, other = EMPTY]) => test('equals', one, other),
  'strings.Contains strings.ContainsRune': ([text = EMPTY, part = EMPTY]) => test('in', part, text),
  'strings.ContainsAny': ([text = EMPTY, signs = EMPTY], call) =>
    signs.kind === 'literal' && signs.text.length <= MAX_SIGNS
      ? [...signs.text].reduce((any, sign) => test('or', any, test('in', literal(sign), text)), EMPTY)
      : call,
  'strings.HasPrefix': ([text = EMPTY, prefix = EMPTY]) => knownCall(text, 'startsWith', prefix),
  'strings.HasSuffix': ([text = EMPTY, suffix = EMPTY]) => knownCall(text, 'endsWith', suffix),
  'path/filepath.IsLocal io/fs.ValidPath': ([path = EMPTY]) => knownCall(path, 'isLocalPath'),
});

/** The functions that fail unless their first argument is a number or the like. */
const STRICT_PARSER = /^(?:strconv\.(?:Atoi|Parse\w+)|\S*\/uuid(?:\/v\d+)?\.(?:Parse|Validate|FromString))$/;

export function lowerCall(node: SyntaxNode, flow: Lowering): Term {
  const written = node.field('function');
  const target = written && withoutTypeArguments(unwrap(written));
  const args = (node.field('arguments')?.children ?? []).map((each): FlowEntry => {
    const isSpread = each.type === 'variadic_argument';
    return { value: flow.term(isSpread ? each.children[0] : each), at: each.start, isSpread };
  });
  const values = args.map(({ value }) => value);
  const imported = importedName(target, flow);
  const callee = flow.term(target);
  const call = callOf(imported ? callee : withMeaning(callee, MEANINGS), args, node);
  if (callee.kind !== 'name' || flow.isDeclared(callee.name))
    return LIBRARY.get(imported ?? '')?.(values, call, flow) ?? call;
  return isHarmlessType(callee.name) ? sequence(values) : (BUILT_IN.get(callee.name)?.(values, call, flow) ?? call);
}

/** If the call fails unless an argument is a number or the like, returns the test for which it gives an error. */
export function failureOfParser(node: SyntaxNode, call: Term, flow: Lowering): Term | undefined {
  const imported = importedName(node.field('function'), flow) ?? '';
  const position = imported === 'time.Parse' ? 1 : STRICT_PARSER.test(imported) ? 0 : -1;
  const parsed = call.kind === 'call' ? call.args[position]?.value : undefined;
  return parsed && test('not', knownCall(EMPTY, 'isNumeric', parsed));
}

function rewrites(table: Record<string, Rewrite>): ReadonlyMap<string, Rewrite> {
  return new Map(Object.entries(table).flatMap(([names, each]) => names.split(' ').map((name) => [name, each])));
}

/** The grammar reads `Decode[Form]` as an index. A table of functions is indexed by a literal or a local name. */
function withoutTypeArguments(callee: SyntaxNode): SyntaxNode {
  const isGeneric = callee.type === 'index_expression' && /^\*?(\w+\.)?\p{Lu}/u.test(callee.field('index')?.text ?? '');
  return (isGeneric && callee.field('operand')) || callee;
}

/** Puts each argument of `Sprintf` in the place of its verb, so that the text before it is known. */
function formatted(call: FlowCall, [first, ...args]: FlowEntry[], flow: Lowering): Term {
  const format = first?.value ?? EMPTY;
  const text = format.kind === 'literal' ? format.text : notesOn(format, flow).text;
  if (text === undefined || args.some(({ isSpread }) => isSpread)) return joined([format, { ...call, args }]);
  const parts: Term[] = [];
  const unused = new Set(args);
  let [end, next] = [0, 0];
  for (const { 0: verb, 1: number, 2: letter = '', index } of text.matchAll(VERB)) {
    parts.push(literal(text.slice(end, index) + (letter === '%' ? '%' : letter === 'q' ? '"' : '')));
    end = index + verb.length;
    if (letter === '%') continue;
    next = (number ? Number(number) - 1 : next + verb.split('*').length - 1) + 1;
    const argument = args[next - 1];
    if (!argument) continue;
    // An argument that is printed twice is followed to its first place only, so that it is evaluated once.
    const value = unused.delete(argument) ? argument.value : EMPTY;
    parts.push(TEXT_VERBS.includes(letter) ? value : sequence([value]));
  }
  return joined([...parts, literal(text.slice(end)), ...[...unused].map(({ value }) => value)]);
}

/** Calls the writer's `Write`. Rules match the call by the API path of the writer. */
function written(writer: Term, text: Term, call: FlowCall): Term {
  const [at, path] = ['at' in writer ? writer.at : -1, 'path' in writer ? writer.path : undefined];
  const callee: Term = { kind: 'member', object: writer, name: 'Write', meaning: 'write', at, path };
  return { ...call, callee, args: [{ value: text, at: call.at }] };
}
