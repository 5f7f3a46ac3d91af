// Lists a file's literals, each with the keys that it gives and the keys that its declared type expects. JSX elements,
// functions with a declared type and the calls of generated constructors count as literals too.
import { checkingFor } from '../../frameworks/registry';
import { Flag } from '../../syntax/expressions';
import { unpackKeys, type Keys } from '../../syntax/keys';
import type { PackedSite } from '../../syntax/packing';
import type { SymbolFact } from '../../syntax/symbols';
import { isRequired } from './arguments';
import type { CodeFile, Node } from './code';
import type { Context } from './context';
import { expectedType, expectedKeysOf, keysOfConstructor, keysOfFields, type ExpectedKeys } from './declared-types';
import { withoutVariable } from './generics';
import { declaredMember } from './members';
import { libraryCallsOf } from './orm/library-calls';
import { signaturesOf } from './signatures';
import { declarationsOf } from './targets';
import type { Instance, Value } from './values';

export interface LiteralSite {
  kind: 'object' | 'function' | 'tag';
  /** The name of the function or variable that the literal is given to, or empty. */
  name: string;
  line: number;
  /** The symbol that the literal lies in. */
  source: SymbolFact | undefined;
  /** A key that maps to false is one that any type accepts, such as React's `key`. */
  keys: Keys;
  /** How many values it gives by position. For a function, how many arguments it needs. */
  count: number;
  /** It may give further keys, through a spread or a computed key. */
  isPartlyKnown: boolean;
  /** The compiler lets it have keys that the type lacks, as it does when the object is held in a variable. */
  mayHaveOthers: boolean;
  /** The literal has to fit one of these. Undefined if its type cannot be seen. */
  expectedKeys: ExpectedKeys[] | undefined;
  /**
   * The ids of the members that its spreads and its type have under a key. One that is no symbol, or is unknown, is empty.
   */
  membersNamed?(key: string): { spread: string[]; expected: string[] };
}

/** Django writes a condition on a field as `field__gte`. */
const FIELD_LOOKUP = /__.*/;
/** The longest chain of calls that is followed back to the model that it starts at. */
const MAX_CHAIN = 24;

/**
 * The list depends on the file alone for its length and order, so two versions of the workspace can be compared by it.
 */
export function literalsIn(context: Context, file: CodeFile): LiteralSite[] {
  const hasModels = checkingFor(file)?.knownBase !== undefined;
  return file.sites().flatMap((site) => {
    const isCall = hasModels && site.kind === 'call' && site.passes !== undefined;
    if (site.kind !== 'literal' && !isCall) return [];
    const place = { name: site.name, line: site.line, source: file.symbols[site.source] };
    const node = file.node(site.target);
    return {
      ...place,
      ...context.memo.complete(() => (isCall ? describeCall(context, site, node) : describeLiteral(context, node))),
    };
  });
}

type LiteralDetails = Omit<LiteralSite, 'name' | 'line' | 'source'>;

function describeLiteral(context: Context, node: Node): LiteralDetails {
  const isFunction = node.has(Flag.Method);
  const expectedKeys = isFunction
    ? expectedParametersOf(context, node)
    : expectedKeysOf(context, expectedType(context, node.operand));
  return {
    kind: isFunction ? 'function' : node.has(Flag.ByNameOnly) ? 'tag' : 'object',
    keys: unpackKeys(node),
    count: node.number,
    isPartlyKnown: node.has(Flag.Incomplete) || hasDefaultProps(context, node.operand),
    mayHaveOthers: node.has(Flag.Optional),
    expectedKeys,
    membersNamed: (key) => context.memo.complete(() => membersNamed(context, node, key)),
  };
}

function membersNamed(context: Context, literal: Node, name: string): { spread: string[]; expected: string[] } {
  const idsIn = (value: Value): string[] => {
    const found = context.member(value, { name, space: Flag.Value, from: literal.file.semantics });
    const { members, otherValues } = declarationsOf(context, found);
    const ids = members.map(({ node }) => (node.symbol ? `${node.file.path}::${node.symbol.key}` : ''));
    return otherValues.length > 0 ? [...ids, ''] : ids;
  };
  const spread = literal.of.slice(1).flatMap((each) => idsIn(context.evaluate(each)));
  return { spread, expected: idsIn(expectedType(context, literal.operand)) };
}

/** What a declared function type expects of a function: `positions` are the type's parameters. */
function expectedParametersOf(context: Context, node: Node): ExpectedKeys[] | undefined {
  const type = expectedType(context, node.operand);
  const signatures = type.kind === 'union' ? [] : signaturesOf(context, type, node.file.semantics);
  const lists = signatures.map((each) => each.node.parts('parameter'));
  if (lists.length === 0 || lists.flat().some((each) => !isRequired(each) && each.has(Flag.Rest))) return undefined;
  return lists.map((list) => ({
    type: '',
    keys: new Map(),
    otherKeys: 'rejected',
    positions: list.map(({ name }) => name),
  }));
}

/** A React component's `defaultProps` may supply the keys that an element leaves out. */
function hasDefaultProps(context: Context, expected: Node): boolean {
  if (expected.op !== 'accepted') return false;
  return (
    declaredMember(context, context.evaluate(expected.operand), 'defaultProps', expected.file.semantics) !== undefined
  );
}

/** Treats the keyword arguments of a call as a literal, if it constructs a model or queries one by its fields. */
function describeCall(context: Context, { passes = '' }: PackedSite, callee: Node): LiteralDetails {
  // Each label ends in a comma, so the last piece is empty. An empty label is a positional argument, and `*` a spread.
  const labels = passes.split(',').slice(0, -1);
  const names = labels.filter((label) => label !== '' && label !== '*');
  const constructed = classNamedBy(context, callee);
  const given = { kind: 'object', mayHaveOthers: false } as const;
  if (constructed) {
    const expectedKeys = keysOfConstructor(context, constructed);
    const count = labels.filter((label) => label === '').length;
    return {
      ...given,
      keys: allRequired(names),
      count,
      isPartlyKnown: labels.includes('*'),
      expectedKeys: expectedKeys && [expectedKeys],
    };
  }
  const model = names.length > 0 ? queriedModel(context, callee) : undefined;
  const fields = model && keysOfFields(context, model);
  const keys = allRequired(names.map((name) => name.replace(FIELD_LOOKUP, '')));
  return {
    ...given,
    keys,
    count: 0,
    isPartlyKnown: true,
    expectedKeys: fields && [{ ...fields, otherKeys: 'possible' }],
  };
}

function allRequired(names: string[]): Keys {
  return new Map(names.map((name) => [name, true]));
}

/** The class that an expression names directly. `cls` does not count, since it may be a subclass with other fields. */
function classNamedBy(context: Context, node: Node): Instance | undefined {
  const value = context.evaluate(node);
  return value.kind === 'class' && value.instance.kind === 'instance' ? value.instance : undefined;
}

/** The class at the start of a chain of outside methods, such as `Order.objects.filter(…).exclude(…)`. */
function queriedModel(context: Context, callee: Node): Instance | undefined {
  if (context.find(callee).members.length > 0) return undefined;
  // The keywords of a method that a framework describes are resolved as sites, which is more exact.
  if (libraryCallsOf(context, context.evaluate(callee), []).some(({ method }) => method.keywords)) return undefined;
  let node = callee;
  for (let step = 0; step < MAX_CHAIN && ['member', 'call', 'binding'].includes(node.op); step++) {
    node = node.operand;
    const value = context.evaluate(node);
    const instance = value.kind === 'class' ? withoutVariable(context, value.instance) : undefined;
    if (instance?.kind === 'instance') return instance;
  }
  return undefined;
}
