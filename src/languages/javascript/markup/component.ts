// Records the component that a compiler makes of a whole file. It is the file's default export, and a symbol that is
// named after the file.
//
// Its value can be called with props, as a function component can, so a tag and a JSX element resolve in the same way.
// The declarations of its scripts stay at the top of the file, and only its props and its state are its members.
import { posix } from 'node:path';
import { pascalCaseOf } from '../../../base/name-case';
import {
  BOTH_SPACES,
  Flag,
  OUTSIDE,
  Protocol,
  UNKNOWN,
  at,
  functionOf,
  make,
  parameter,
  spanned,
  type Expression,
} from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import { keysExpression, type KeySource } from '../../../syntax/keys';
import { Modifier } from '../../../syntax/modifiers';
import type { Scope } from '../../../syntax/scopes';
import type { Span } from '../../../syntax/symbols';
import type { SyntaxNode } from '../../../syntax/tree';
import { basicDraft } from '../../declarations';
import { keysOfType } from '../literal-keys';
import { MemberDeclarer } from '../members';
import { keyText, type JsWalk } from '../state';
import { listDestructured } from './destructured';

/** One prop that is declared by a key or a string, and not by a type. */
export interface PropDeclaration {
  key: SyntaxNode;
  /** The whole declaration. */
  node: SyntaxNode;
  value: Expression;
  isRequired: boolean;
}

const MAX_SIGNATURE_LENGTH = 200;

export class FileComponent {
  readonly name: string;
  readonly symbol: number;
  readonly binding: Expression;
  /** The value that the component is given. Each declaration of props adds a part. */
  readonly props = make('merged');
  /** The same, with the keys that a tag has to give. */
  readonly checkedProps = make('merged');
  /** The shape whose members a reference to the mounted component has. */
  readonly instance = make('shape');
  /** The scope of what each slot passes to its content. */
  readonly slots: Scope;

  constructor(
    private readonly facts: FactsBuilder,
    readonly path: string,
    length: number,
  ) {
    this.name = componentNameOf(path);
    const [span, head] = [length, 0].map((end) => ({ start: 0, end })) as [Span, Span];
    const modifiers = Modifier.FileComponent | Modifier.Default;
    const draft = { name: this.name, nameStart: 0, span, head, exported: true, modifiers };
    this.symbol = facts.symbol({ kind: 'function', ...draft });
    this.describeProps('');
    const callback = spanned('callback', 0, length + 1);
    facts.initialValues.functions.push(callback);
    facts.initialValues.props = at('formal', 0, callback);
    this.slots = facts.newScope('members', make('shape'));
    const exports = facts.newScope('members', facts.module);
    this.binding = facts.declare('default', this.value(), { flags: BOTH_SPACES, symbol: this.symbol }, exports);
  }

  /** Records that a macro's call gives the props, so that a value can be followed from a tag into the component. */
  notePropsCall(call: SyntaxNode): void {
    const { lookUpsByOffset, props } = this.facts.initialValues;
    lookUpsByOffset.set(call.start, props!);
  }

  /** Adds the props that a type declares. `checked` is that type as a tag has to satisfy it. */
  addTypedProps(type: Expression, written: string, checked = type): void {
    this.props.of.push(type);
    this.checkedProps.of.push(checked);
    this.describeProps(`props: ${written}`);
    this.facts.symbols.facts[this.symbol]!.parameterTypes = [written.replace(/\s+/g, ' ')];
  }

  /** Whether a value is one that was declared as the props, or has that as its first part. */
  isProps(value: Expression): boolean {
    return this.props.of.includes(value.op === 'merged' && !this.props.of.includes(value) ? value.of[0]! : value);
  }

  /** Declares each prop as a field of the component, and returns the shape that has them all. */
  declareProps(props: readonly PropDeclaration[], source: KeySource): Expression {
    const keys = new Map(props.map(({ key, isRequired }) => [keyText(key), isRequired]));
    const shape = make('shape', keysExpression(source, keys));
    const scope = this.facts.newScope('members', shape);
    for (const { key, node, value } of props) this.declareField(key, node, value, scope, true);
    this.props.of.push(shape);
    this.checkedProps.of.push(shape);
    this.describeProps(`{ ${[...keys.keys()].join(', ')} }`);
    return shape;
  }

  /** Handles a type literal that declares the props. Its members become symbols, which those of others do not. */
  propsTypeOf(walk: JsWalk, literal: SyntaxNode): Expression {
    const shape = make('shape', keysOfType(literal));
    this.facts.inSymbol(this.symbol, () => new MemberDeclarer(walk, shape, true).declareAll(literal));
    return shape;
  }

  /** Only a prop counts as exported. Any other field is the component's own state. */
  declareField(key: SyntaxNode, node: SyntaxNode, value: Expression, scope: Scope, exported = false): void {
    const { facts } = this;
    const name = { text: keyText(key), start: key.start };
    const draft = { ...basicDraft(facts, 'field', name, node), exported };
    facts.declare(name.text, value, { symbol: facts.symbols.add(draft, this.symbol) }, scope);
  }

  /** Records that the component runs a symbol that nothing names, as it does a lifecycle hook. */
  runs(symbol: number): void {
    const { name, nameStart } = this.facts.symbols.facts[symbol]!;
    const binding = this.facts.declare(name, UNKNOWN, { symbol }, this.facts.newScope('members'));
    this.facts.site('use', { text: '', start: nameStart }, binding, this.symbol);
  }

  /** Walks the statements that run for each instance. `isProp` tells the destructured names that are props. */
  visitSetup(
    walk: JsWalk,
    statements: readonly SyntaxNode[],
    isProp: (value: SyntaxNode, name: string) => boolean,
  ): void {
    this.inSetup(() => {
      for (const statement of statements) {
        walk.visit(statement);
        listDestructured(this.facts, statement, isProp);
      }
    });
  }

  /**
   * Walks a script whose top-level code runs for each instance. That code belongs to the component, and so do the calls
   * in the initialisers of its variables, whether or not the markup reads those.
   */
  inSetup(walkScript: () => void): void {
    const { sites, symbols } = this.facts;
    const first = sites.length;
    walkScript();
    const variables = new Set<number>();
    for (const site of sites.slice(first)) {
      if (site.kind !== 'call' && site.kind !== 'construct' && site.kind !== 'use') continue;
      if (site.source < 0) site.source = this.symbol;
      else if (site.kind !== 'use' && symbols.facts[site.source]!.kind === 'variable') variables.add(site.source);
    }
    for (const variable of variables) this.runs(variable);
  }

  describeProps(parameters: string): void {
    const signature = `${this.name}(${parameters.replace(/\s+/g, ' ')})`;
    this.facts.symbols.facts[this.symbol]!.signature =
      signature.length > MAX_SIGNATURE_LENGTH ? `${this.name}(props)` : signature;
  }

  private value(): Expression {
    const { facts } = this;
    const shape = make('shape', make('open', OUTSIDE));
    const scope = facts.newScope('members', shape);
    const props = parameter('', this.props, Flag.Optional);
    props.of.push(this.checkedProps);
    facts.declare(Protocol.call, functionOf(OUTSIDE, [props]), {}, scope);
    facts.declare(Protocol.construct, functionOf(this.instance, []), {}, scope);
    facts.declare(Protocol.slots, this.slots.shape!, {}, scope);
    return shape;
  }
}

/** `user-card.vue` gives `UserCard`, and so does `user-card/index.vue`. `+page.svelte` gives `Page`. */
export function componentNameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const stem = /^index$/i.test(name) && dir ? posix.basename(dir) : name;
  return pascalCaseOf(stem.replace(/[^\p{ID_Continue}]+/gu, '-').replace(/^-|-$/g, '')) || 'Component';
}
