// Handles JavaScript's assignments. Many of them also declare something: a CommonJS export (`exports.add = …`), a
// method (`Cart.prototype.add = …`), or a field (`this.items = …`).
import { BOTH_SPACES, Flag, NOTHING, UNKNOWN, make, member, type Expression } from '../../syntax/expressions';
import type { SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { recordOverride } from '../declarations';
import { extensionScope } from './added-members';
import { noteGlobalProperty } from './auto-imports/registrations';
import { destructure } from './patterns';
import { isModuleExports, pathValue, requireResultOf } from './references';
import { receiverOfSide, schemaSideOf, type SchemaSide } from './schemas';
import { unwrapped, declareExport, exportAlias, type JsHandlers, type JsWalk, type JsState } from './state';
import { symbolKindOfValue, visitInitializer, headBeforeValue } from './variables';

export const ASSIGNMENT_HANDLERS: JsHandlers = {
  assignment_expression: visitAssignment,
  // `a ??= b`, `a ||= b` and `a &&= b` may assign `b`. Others, such as `+=`, are taken to leave the type as it was.
  augmented_assignment_expression: (node, walk) => {
    const isLogical = /^(\|\||\?\?|&&)=$/.test(node.field('operator')?.text ?? '');
    if (isLogical) return walk.facts.inBranch(node, () => visitAssignment(node, walk));
    walk.visitAll(node.children);
    return undefined;
  },
};

/** The `X` of `X.prototype`. */
export function prototypeOwner(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const owner =
    node?.type === 'member_expression' && node.field('property')?.text === 'prototype' && node.field('object');
  return owner && owner.type === 'identifier' ? owner : undefined;
}

/**
 * Makes the whole module stand for a value, as `module.exports = …` and `export = …` do. The value is stored as the
 * member `export=` for `require`, and as `default` for `import`. Its members become named exports.
 */
export function exportAsModule(walk: JsWalk, value: Expression, at: SyntaxNode): void {
  const { facts } = walk;
  const flags = BOTH_SPACES | (at.type === 'call_expression' && value.op !== 'merged' ? Flag.Computed : 0);
  for (const name of ['export=', 'default']) exportAlias(walk, name, value, flags, at);
  facts.module.of.push(make('open', value));
  facts.site('export', { text: '', start: at.start }, value);
  for (const part of at.type === 'object' ? at.children : []) {
    const key = part.field('key') ?? part.field('name') ?? part;
    if (key.type.endsWith('identifier')) facts.site('export', key, member(value, key.text));
  }
}

function visitAssignment(node: SyntaxNode, walk: JsWalk): Expression {
  const [written, right] = [node.field('left'), node.field('right')];
  if (!written || !right) return UNKNOWN;
  const left = unwrapped(written);
  const assignment = new AssignmentVisitor(walk, node, right);
  const value = left.type === 'member_expression' ? assignment.toMember(left) : assignment.toPattern(left);
  if (left.type === 'member_expression') noteGlobalProperty(walk, left, right, value);
  walk.forget(written);
  return value;
}

/** The `x` of `(x as any)`. A cast to a named type stays, since that name has to be visited. */
function withoutPlainCast(node: SyntaxNode): SyntaxNode {
  const [cast] = node.type === 'parenthesized_expression' ? node.children : [];
  return cast?.type === 'as_expression' && cast.children[1]?.type === 'predefined_type' ? cast.children[0]! : node;
}

/** Handles one assignment, with a method for each kind of target. Each returns the assigned value. */
class AssignmentVisitor {
  constructor(
    private readonly walk: JsWalk,
    private readonly node: SyntaxNode,
    private readonly right: SyntaxNode,
  ) {}

  /** Handles `x = …` and `[a, b] = …`. In TypeScript, the variable's type is expected of the right side. */
  toPattern(left: SyntaxNode): Expression {
    const { walk } = this;
    const value = walk.visit(
      this.right,
      left.type === 'identifier' && walk.state.isTypeScript ? pathValue(walk, left) : UNKNOWN,
    );
    destructure(walk, left, value, (name, part) => {
      walk.visit(name);
      walk.facts.assign(name.text, part, this.node);
    });
    return value;
  }

  /** Handles `object.name = …`, choosing by the form of the object. */
  toMember(left: SyntaxNode): Expression {
    const { walk } = this;
    const [object, name] = [left.field('object'), left.field('property')];
    if (!object || !name) return walk.visit(this.right);
    if (isModuleExports(left)) return this.toModule(name);
    if (isModuleExports(object) || (object.text === 'exports' && !walk.state.isTypeScript)) return this.toExport(name);
    const schema = schemaSideOf(walk, object);
    if (schema) return this.toSchemaMember(object, name, schema);
    const prototypeOf = prototypeOwner(withoutPlainCast(object));
    if (prototypeOf) return this.toAddedMember(prototypeOf, name, Flag.OnInstance);
    // `Cart.prototype = value` gives every `Cart` the members of the value.
    if (prototypeOwner(left)) {
      const value = walk.visit(this.right);
      extensionScope(walk, object).shape?.of.push(make('base', value));
      return value;
    }
    if (object.type === 'this' && walk.state.ownMembers) return this.toOwnField(left, name);
    // `app.start = …` declares a member at the top level, and in JavaScript wherever a function or class is assigned.
    const isDefinition =
      walk.facts.scope === walk.state.topScope || (!walk.state.isTypeScript && symbolKindOfValue(this.right, 'method'));
    if (object.type === 'identifier' && isDefinition) return this.toAddedMember(object, name, Flag.OnClass);
    const expected = walk.visit(left);
    const value = walk.visit(this.right, walk.state.isTypeScript ? expected : UNKNOWN);
    // `schema.methods = { … }` gives the schema all members of the object.
    if (this.right.type === 'object') schemaSideOf(walk, left)?.members.shape?.of.push(make('base', value));
    return value;
  }

  /** Handles `module.exports = …`. */
  private toModule(at: SyntaxNode): Expression {
    const name = unwrapped(this.right).field('name');
    const value = this.visitRightSide(name ?? at, 'function', { name: name?.text ?? 'default' }).value;
    exportAsModule(this.walk, value, this.right);
    return value;
  }

  /** Handles `exports.name = …` and `module.exports.name = …`. */
  private toExport(name: SyntaxNode): Expression {
    const { facts, state } = this.walk;
    const { value, symbol } = this.visitRightSide(name, 'function', {
      receiver: { thisValue: requireResultOf(facts.module) },
    });
    const flags = BOTH_SPACES | Flag.Alternative | (symbol < 0 ? Flag.Alias : 0);
    declareExport(this.walk, name.text, value, { flags, symbol, initial: symbol < 0 ? this.right : undefined });
    if (symbol < 0) facts.site('export', name, value);
    // An ES module gets the whole of `module.exports` as the default export (Node.js, "CommonJS Namespaces").
    if (!state.exports.declarations.has('default')) exportAlias(this.walk, 'default', facts.module, BOTH_SPACES);
    return value;
  }

  /** Handles `Cart.prototype.add = …`, whose `side` is the instance, and `Cart.create = …`, whose side is the class. */
  private toAddedMember(owner: SyntaxNode, name: SyntaxNode, side: number): Expression {
    const { walk } = this;
    const members = extensionScope(walk, owner);
    const holder = walk.visit(owner);
    const self = side === Flag.OnInstance ? make('instance', holder) : holder;
    const ownMembers = side === Flag.OnInstance ? () => members : undefined;
    const receiver: Partial<JsState> = { thisValue: self, superValue: UNKNOWN, ownMembers };
    const { value, symbol } = this.visitRightSide(name, 'method', { owner: owner.text, receiver });
    const isAlias = symbol < 0 && this.right.type === 'identifier';
    members.declare(name.text, value, members.branch, {
      symbol,
      flags: side | Flag.Alternative | (isAlias ? Flag.Alias : 0),
    });
    if (symbol < 0) walk.facts.site('use', name, member(self, name.text));
    return value;
  }

  /** Handles `schema.methods.name = …` and `schema.statics.name = …`. */
  private toSchemaMember(object: SyntaxNode, name: SyntaxNode, schema: SchemaSide): Expression {
    const { members, side } = schema;
    this.walk.visit(object);
    const owner = object.field('object')?.text;
    const { value, symbol } = this.visitRightSide(name, 'method', { owner, receiver: receiverOfSide(schema) });
    const binding = members.declare(name.text, value, members.branch, { symbol, flags: side | Flag.Alternative });
    if (symbol >= 0 && this.walk.state.isTypeScript) recordOverride(this.walk.facts, name, members.shape!, binding);
    return value;
  }

  /** Handles `this.name = …`. The value adds to the field's type only if no declaration has settled that type. */
  private toOwnField(left: SyntaxNode, name: SyntaxNode): Expression {
    const { walk } = this;
    const members = walk.state.ownMembers!();
    const known = members.declarations.get(name.text)?.[0]?.binding;
    // In TypeScript, a field is untyped if it is declared with neither type nor value. In JavaScript, it is untyped if
    // only assignments declare it.
    const isUntyped = walk.state.isTypeScript ? known?.of[0] === NOTHING : !known || known.flags & Flag.Alternative;
    // `this.x = this.x.bind(this)` says nothing new about `x`, and would be a cycle.
    const addsType = isUntyped && !this.right.text.includes(left.text);
    const expected = walk.visit(left);
    const isMethod = isUntyped && !walk.state.isTypeScript && symbolKindOfValue(this.right, 'method') === 'method';
    const { value, symbol } = isMethod
      ? this.visitRightSide(name, 'method', { owner: this.ownerName(), receiver: { thisValue: walk.state.thisValue } })
      : { value: walk.visit(this.right, isUntyped ? UNKNOWN : expected), symbol: -1 };
    const flags = Flag.OnInstance | Flag.Alternative;
    if (addsType || isMethod) members.declare(name.text, value, members.branch, { flags, symbol });
    return value;
  }

  /** The name of the class whose method is being walked, or of the function that serves as a constructor. */
  private ownerName(): string | undefined {
    const { symbols, position } = this.walk.facts;
    const { kind, qualifiedName } = symbols.facts[position.symbol] ?? {};
    return kind === 'function' ? qualifiedName : qualifiedName?.replace(/\.[^.]*$/, '');
  }

  /** Visits the right side. If it is a function or a class, makes it a symbol, which is named after `word`. */
  private visitRightSide(
    word: SyntaxNode,
    functionKind: SymbolKind,
    { name = word.text, owner, receiver }: { name?: string; owner?: string; receiver?: Partial<JsState> },
  ): { value: Expression; symbol: number } {
    const { walk, node, right } = this;
    const kind = symbolKindOfValue(right, functionKind);
    const span = node.parent?.type === 'expression_statement' ? node.parent : node;
    const draft = {
      name,
      owner,
      nameStart: word.start,
      span,
      head: headBeforeValue(node, node.start, right),
      exported: true,
    };
    const symbol = kind ? walk.facts.symbol({ ...draft, kind, doc: walk.facts.symbols.commentsAbove(span) }) : -1;
    return { value: visitInitializer(walk, right, { symbol, receiver }), symbol };
  }
}
