// Declares the members of classes, interfaces and object types.
import { Flag, NOTHING, Protocol, UNKNOWN, make, type Expression } from '../../syntax/expressions';
import { Modifier } from '../../syntax/modifiers';
import type { Scope } from '../../syntax/scopes';
import type { SymbolDraft } from '../../syntax/symbol-list';
import type { SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { hasBases, headOf, recordOverride } from '../declarations';
import { modifiersOf } from '../keywords';
import { declareOverloaded, functionValue, signatureOf } from './functions';
import { DocTypes } from './jsdoc';
import { noteFunction } from './literal-keys';
import { applyDecorators } from './references';
import { unwrapped, decoratorName, isFunction, keyText, type JsWalk, type JsState } from './state';

/** What `this` and `super` are in a method of the shape. */
export function receiverOf(shape: Expression, isStatic = false): Partial<JsState> {
  const self = isStatic ? make('classOf', make('self', shape)) : make('self', shape);
  return { thisValue: self, superValue: make('super', shape, self), ownMembers: undefined };
}

/** Declares the members in one body on its shape. */
export class MemberDeclarer {
  private readonly scope: Scope;
  /** The decorators of the member that is being declared. */
  private decorators: SyntaxNode[] = [];
  /** The call signatures and the construct signatures so far, each as the overloads of one function. */
  private readonly signatures = new Map<string, Expression>();

  /** `areSymbols` is false for an anonymous type, whose members resolve but are not listed as symbols. */
  constructor(
    private readonly walk: JsWalk,
    private readonly shape: Expression,
    private readonly areSymbols: boolean,
  ) {
    this.scope = walk.facts.newScope('members', shape);
  }

  declareAll(body: SyntaxNode | undefined): void {
    this.walk.facts.within({ scope: this.scope }, () => {
      for (const node of body?.children ?? []) {
        // The TypeScript grammar makes a method's decorators its siblings. Any other member's are its children.
        this.decorators.push(...(node.type === 'decorator' ? [node] : node.fields('decorator')));
        if (node.type === 'decorator') continue;
        this.declare(node);
        this.decorators = [];
      }
    });
  }

  private declare(node: SyntaxNode): void {
    switch (node.type) {
      case 'method_definition':
      case 'method_signature':
      case 'abstract_method_signature':
        return node.has('get') || node.has('set') ? this.accessor(node) : this.method(node);
      case 'public_field_definition':
      case 'field_definition':
      case 'property_signature':
        return this.field(node);
      case 'call_signature':
      case 'construct_signature':
        return this.callOrConstructSignature(node.type === 'call_signature' ? Protocol.call : Protocol.construct, node);
      case 'index_signature':
        return this.indexSignature(node);
      default:
        this.walk.withState(receiverOf(this.shape, true), () => this.walk.visit(node));
    }
  }

  /** Handles a method or a constructor. A parameter such as `private db: Db` also declares a field of the class. */
  private method(node: SyntaxNode): void {
    const { walk } = this;
    const isConstructor = node.field('name')?.text === 'constructor';
    const draft = this.draft(node, isConstructor ? 'constructor' : 'method');
    const owner = walk.facts.position;
    declareOverloaded(walk, node, draft, {
      isSymbol: this.areSymbols,
      receiver: this.receiver(node),
      declare: (value) => this.bind(node, draft, value, value.number),
      onProperty: (parameter, name, type) => {
        const field = { ...this.draft(parameter, 'field', name), span: parameter, decorators: [] };
        const symbol = walk.facts.symbols.add(field, owner.symbol);
        walk.facts.within(owner, () => this.bind(parameter, field, type, symbol));
        return symbol;
      },
    });
  }

  /**
   * Handles `get total()` and `set total(…)`. They are used like a field, which has the getter's result as its type.
   */
  private accessor(node: SyntaxNode): void {
    const draft = this.draft(node, 'method');
    const symbol = this.areSymbols ? this.walk.facts.symbol(draft) : -1;
    const signature = signatureOf(this.walk, node, { symbol, receiver: this.receiver(node) });
    this.bind(node, draft, node.has('get') ? signature.of[0]! : NOTHING, symbol, Flag.Alternative);
  }

  /** Handles a field. One that holds a function, as in `save = () => {}`, counts as a method. */
  private field(node: SyntaxNode): void {
    const { walk } = this;
    const [annotation, initial] = [node.field('type'), node.field('value')];
    const held = initial && unwrapped(initial);
    const holdsFunction = held ? isFunction(held) : annotation?.children[0]?.type === 'function_type';
    const draft = this.draft(node, holdsFunction ? 'method' : 'field');
    const symbol = this.areSymbols ? walk.facts.symbol(draft) : -1;
    const receiver = this.shape.flags & Flag.Class ? this.receiver(node) : {};
    const value = walk.facts.inSymbol(symbol, () =>
      walk.withState(receiver, () => {
        const declared = annotation ? walk.visit(annotation) : new DocTypes(walk, draft.doc, node).variable();
        const isOwnFunction = holdsFunction && held?.id === initial?.id;
        const given =
          initial &&
          (isOwnFunction
            ? functionValue(walk, initial, { expected: declared, symbol, receiver })
            : walk.visit(initial, declared));
        if (declared && given) noteFunction(walk, node.field('name') ?? node, given, declared);
        return declared ?? given ?? NOTHING;
      }),
    );
    this.bind(node, draft, value, symbol, annotation ? 0 : Flag.Alternative);
  }

  /** Handles `(x: T): R` and `new (x: T): R` in a type, which become the members that `Protocol` names. */
  private callOrConstructSignature(name: string, node: SyntaxNode): void {
    const known = this.signatures.get(name);
    const value = known ?? make('function');
    value.of.push(signatureOf(this.walk, node));
    this.signatures.set(name, value);
    if (!known) this.walk.facts.declare(name, value);
  }

  /** Handles `[key: string]: T` and the mapped type `[K in Keys]: T`, which give the type of any undeclared member. */
  private indexSignature(node: SyntaxNode): void {
    const { walk } = this;
    const mapped = node.child('mapped_type_clause');
    walk.facts.inScope('block', () => {
      if (mapped) walk.facts.declare(mapped.field('name')?.text ?? '', UNKNOWN, { flags: Flag.Type });
      walk.visit(mapped?.field('type'));
      walk.visit(mapped?.field('alias'));
      const name = node.field('index_type')?.text === 'number' ? Protocol.index : Protocol.anyMember;
      walk.facts.declare(name, walk.visit(node.field('type')), {}, this.scope);
    });
  }

  /** Declares a member on the class or on its instances, visits its decorators, and records a possible override. */
  private bind(node: SyntaxNode, draft: SymbolDraft, value: Expression, symbol: number, flags = 0): void {
    const { facts } = this.walk;
    const side = node.has('static') ? Flag.OnClass : Flag.OnInstance;
    // The value in `constructor(private size = 1)` is only a default, so it is not the field's initial value.
    const initial = node.type.endsWith('field_definition') ? node.field('value') : undefined;
    const binding = facts.declare(draft.name, value, { flags: side | flags, symbol, initial });
    facts.inSymbol(symbol, () => applyDecorators(this.walk, node.type.endsWith('parameter') ? [] : this.decorators));
    const canOverride = symbol >= 0 && side === Flag.OnInstance && draft.kind !== 'constructor' && hasBases(this.shape);
    if (canOverride) recordOverride(facts, { text: draft.name, start: draft.nameStart }, this.shape, binding);
  }

  private receiver(node: SyntaxNode): Partial<JsState> {
    const isStatic = node.has('static');
    return { ...receiverOf(this.shape, isStatic), ownMembers: isStatic ? undefined : () => this.scope };
  }

  private draft(
    node: SyntaxNode,
    kind: SymbolKind,
    key = node.field('name') ?? node.field('property') ?? node,
  ): SymbolDraft {
    const first = this.decorators[0] && this.decorators[0].start < node.start ? this.decorators[0] : node;
    const value = node.field('value');
    const name = keyText(key);
    return {
      kind,
      name,
      nameStart: key.start,
      // A field's semicolon lies outside its node.
      span: { start: first.start, end: node.end + Number(node.tree.text[node.end] === ';') },
      head: headOf(
        { start: node.fields('decorator').at(-1)?.end ?? node.start, end: node.end },
        node.field('body') ?? value?.field('body') ?? value,
      ),
      exported: !name.startsWith('#') && node.child('accessibility_modifier')?.text !== 'private',
      doc: this.walk.facts.symbols.commentsAbove(first),
      decorators: this.decorators.map(decoratorName),
      modifiers: modifiersOf(node) | (value ? Modifier.Initialized : 0),
    };
  }
}
