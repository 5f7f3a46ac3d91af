// What the lowering of one C# file to the flow form knows of the declarations around a node, and of types.
import type { Word } from '../../syntax/facts-builder';
import type { Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { assignment, knownCall, memberOf, receiver, sequence } from '../flow-terms';
import type { Lowering } from '../lowering';
import { wordOf } from './names';

export interface CsFlowState {
  /** The fields, properties and primary constructor's parameters that the enclosing type declares in this file. */
  members: ReadonlySet<string>;
  /** The simple names of the enclosing type's bases. */
  bases: readonly string[];
  /** The enclosing type's properties that have an attribute, once for each, by which a framework may fill them. */
  attributed: readonly { name: Word; attribute: string }[];
  /** The written result type of the enclosing method. */
  result: string;
  /** The names of the `out` and `ref` parameters. */
  references: Set<string>;
}

/** Types that cannot hold an attacker's text, such as numbers and dates, alone or in a task or a collection. */
const HARMLESS_TYPE =
  /^(?:(?:\w*Task|I?(?:ReadOnly)?(?:List|Collection)|IEnumerable|HashSet|Nullable)<){0,2}(?:u?(?:int|long|short)|float|double|decimal|bool|U?Int(?:16|32|64)|Guid|Date(?:Time(?:Offset)?|Only)|Time(?:Span|Only)|CancellationToken)[?>[\]]*$/;

const states = new WeakMap<Lowering, CsFlowState>();

export function stateOf(flow: Lowering): CsFlowState {
  if (!states.has(flow))
    states.set(flow, { members: new Set(), bases: [], attributed: [], result: '', references: new Set() });
  return states.get(flow)!;
}

export function withState<T>(flow: Lowering, changes: Partial<CsFlowState>, lower: () => T): T {
  const outer = stateOf(flow);
  states.set(flow, { ...outer, ...changes });
  const result = lower();
  states.set(flow, outer);
  return result;
}

export function isHarmlessType(type: string | undefined): boolean {
  return HARMLESS_TYPE.test(type ?? '');
}

/** Drops the data of a value that is given a harmless type, as in `int id = …`. The value's code still runs. */
export function withType(type: string | undefined, value: Term): Term {
  // A boolean is kept, since it may hold the outcome of a check.
  return value.kind !== 'literal' && isHarmlessType(type) && !type?.includes('bool') ? sequence([value]) : value;
}

/** A member of the receiver that is not written, as in `Total` or `Add(item)`. */
export function ownMember(name: SyntaxNode): Term {
  return memberOf(receiver({ text: '', start: -1 }), wordOf(name));
}

/** Stores a value in a variable, a member, or the names of `var (a, b)`. `declares` says whether the names are new. */
export function store(target: SyntaxNode | undefined, value: Term, flow: Lowering, declares: boolean): Term {
  if (!target || target.text === '_' || flow.isTooDeep(target)) return value;
  if (target.type === 'argument') return store(target.children.at(-1), value, flow, declares);
  if (target.type === 'declaration_expression')
    return store(target.field('name'), withType(target.field('type')?.text, value), flow, true);
  if (/^tuple_|^parenthesized_variable/.test(target.type)) {
    const whole = flow.temporary(target.start);
    const steps = target.children.map((each, i) =>
      store(each, memberOf(whole, { text: String(i), start: -1 }), flow, declares),
    );
    return sequence([assignment(whole, value, target), ...steps]);
  }
  const place = declares ? flow.declare(wordOf(target)) : flow.term(target);
  // What is stored in an `out` parameter changes the caller's variable, which a plain assignment does not.
  const isReference = place.kind === 'name' && stateOf(flow).references.has(place.name);
  return isReference ? knownCall(place, 'add', value) : assignment(place, value, target);
}
