// What the lowering of one Go file to the flow form remembers from earlier declarations and statements.
import { EMPTY, type FlowName, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { choice, leave, sequence } from '../flow-terms';
import type { Lowering } from '../lowering';
import { unwrap } from './state';

export interface GoFlowState {
  /** The path of each import, by the name under which the file uses it. */
  imports: Map<string, string>;
  /** What is known of each variable from its declaration and its latest assignment, by the variable's id. */
  variables: Map<string, VariableNotes>;
  /** The results of the function around the current node. */
  results: { name?: FlowName | undefined; type: string }[];
  /** Whether the function asks if some address is private. */
  checksAddresses?: boolean;
  /** The condition of the innermost `if` whose first branch holds the current node. */
  condition?: Term | undefined;
}

export interface VariableNotes {
  /** The variable's text, if it is a literal. */
  text?: string | undefined;
  /** The API path of its type. */
  path?: string | undefined;
  /** The fields of its anonymous struct whose tags allow only harmless text. */
  checkedFields?: ReadonlySet<string> | undefined;
}

/** Matches a struct tag by which go-playground/validator, and so Gin, admits only fixed values, letters or digits. */
export const CHECKING_TAG =
  /^[^{]{0,500}\b(?:binding|validate):"(?:[^"]{0,200},)?(?:oneof(?:ci)?=|eq=|datetime=|(?:alpha|alphanum|numeric|number|hexadecimal|hexcolor|boolean|uuid[345]?|ulid|md5|sha256|semver|iso3166_1_alpha[23]|iso4217|bcp47_language_tag)[,"])/;

/** Types that cannot hold an attacker's text, alone or in a slice. A `[]byte` or a `[]rune` is text. */
const HARMLESS_TYPE =
  /^(?:\.\.\.|\*|\[\])*(?:u?int(?:16|32|64)?|float(?:32|64)|bool|error|[\w.]{0,60}Error(?:Wrapper)?|time\.(?:Time|Duration)|uuid\.UUID|context\.Context)$/;

const states = new WeakMap<Lowering, GoFlowState>();

export function stateOf(flow: Lowering): GoFlowState {
  if (!states.has(flow)) states.set(flow, { imports: new Map(), variables: new Map(), results: [] });
  return states.get(flow)!;
}

export function notesOn(term: Term | undefined, flow: Lowering): VariableNotes {
  return (term?.kind === 'name' && stateOf(flow).variables.get(term.variable)) || {};
}

/** Returns `path/filepath.Join` for `filepath.Join`, or undefined if the node is no member of an imported package. */
export function importedName(node: SyntaxNode | undefined, flow: Lowering): string | undefined {
  const owner = node?.field('operand') ?? node?.field('package');
  const name = node?.field('field') ?? node?.field('name');
  if (!name || !owner?.type.endsWith('identifier') || flow.isDeclared(owner.text)) return undefined;
  const path = stateOf(flow).imports.get(owner.text);
  return path && `${path}.${name.text}`;
}

/** What a variable's written type says of it. */
export function notesOfType(written: SyntaxNode | undefined, flow: Lowering): VariableNotes {
  const type = written && unwrap(written);
  if (!type || /^(string|any|interface\{\})$/.test(type.text)) return {};
  // The fields of a named struct are symbols, whose tags the scan reads where they are used. These have none.
  const fields = type.child('field_declaration_list')?.children ?? [];
  const checked = fields.filter((each) => CHECKING_TAG.test(each.field('tag')?.text ?? ''));
  return {
    path: `${importedName(type, flow) ?? (type.field('element') ? 'slice' : 'struct')}()`,
    checkedFields: new Set(checked.flatMap((each) => each.fields('name').map(({ text }) => text))),
  };
}

/** What the value that a variable is declared with says of its type, as `&Form{}` and `new(Form)` do. */
export function notesOfValue(written: SyntaxNode, flow: Lowering): VariableNotes {
  const value = (written.has('&') && written.field('operand')) || written;
  if (value.type === 'composite_literal') return notesOfType(value.field('type'), flow);
  const callee = value.field('function');
  if (/^strings\.(Split|Fields)/.test(importedName(callee, flow) ?? '')) return { path: 'slice()' };
  return callee && /^(new|make)$/.test(callee.text) ? notesOfType(value.field('arguments')?.children[0], flow) : {};
}

/** A step after which a condition holds. */
export function assuming(condition: Term): Term {
  return choice(condition, EMPTY, leave('throw', EMPTY, { start: -1, end: -1 }));
}

export function isHarmlessType(type: string): boolean {
  return HARMLESS_TYPE.test(type);
}

/** Drops the data of a value that is given a harmless type. The value's code still runs. */
export function withType(type: string, value: Term): Term {
  return value.kind !== 'literal' && isHarmlessType(type) ? sequence([value]) : value;
}
