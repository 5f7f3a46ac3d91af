// The state that the Python handlers share while a file is walked, and the name look-ups and symbol details that
// several of them need.
import { Flag, UNKNOWN, member, type Expression } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import type { Scope } from '../../syntax/scopes';
import type { SymbolDraft } from '../../syntax/symbol-list';
import type { Span, SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { headOf } from '../declarations';
import type { Handlers, TreeWalker } from '../walk';

export interface PyState {
  path: string;
  /** The module, class body or function in which an assignment declares its names. Blocks have no scope in Python. */
  bindingScope: Scope;
  /** The names that the enclosing function has declared `global` or `nonlocal`. */
  outerNames: Set<string>;
  /** The class whose body or method is being walked. */
  owner: EnclosingClass | undefined;
  /** The name and value of the enclosing method's first parameter. */
  receiver: { name: string; value: Expression } | undefined;
  /** The enclosing function's name, and what it returns and yields so far. */
  body: { name: string; returned: Expression[]; yielded: Expression[] };
  /** Whether the walk is under `if TYPE_CHECKING:`, which never runs. */
  isTypesOnly: boolean;
  /** Whether the walk is under `if __name__ == '__main__':`, which does not run when the file is imported. */
  isScriptOnly: boolean;
  /** Functions that so far have only `@overload` signatures. */
  overloaded: Set<Expression>;
  /** One shared expression for all literals of a type, so that a large table of data stays cheap. */
  literals: Map<string, Expression>;
  /** The elements added so far to each collection, by its scope or its class's shape and then by its name. */
  collectionElements: Map<Scope | Expression, Map<string, Expression>>;
  /** A shape that opens the module of each `from a import *`. */
  starImports: Expression;
  /** Each list of strings that is put into `__all__`, with undefined for an item that is computed. */
  exportLists: (SyntaxNode | undefined)[][];
}

export interface EnclosingClass {
  shape: Expression;
  isEnum: boolean;
  /** What methods assign to each attribute of `self`. */
  attributes: Map<string, AssignedAttribute>;
}

interface AssignedAttribute {
  values: Expression[];
  /** The right side of each assignment, or undefined where it is unpacked, as in `self.a, self.b = pair`. */
  written: (SyntaxNode | undefined)[];
  /** The type in `self.x: Type = …`. */
  isOnClass?: boolean;
  declared?: Expression | undefined;
}

export type PyWalk = TreeWalker<PyState>;
export type PyHandlers = Handlers<PyState>;

/** The methods that take the class as their first argument even without `@classmethod`. */
export const IMPLICIT_CLASS_METHODS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

/** Records `cart` or `order.cart` as a site, and returns its look-up. Undefined for any other kind of node. */
export function recordReference(walk: PyWalk, node: SyntaxNode | undefined, kind: SiteKind): Expression | undefined {
  if (node?.type === 'identifier') return walk.facts.site(kind, node, walk.facts.name(node));
  const name = node?.type === 'attribute' ? node.field('attribute') : undefined;
  return name && walk.facts.site(kind, name, member(walk.visit(node?.field('object')), name.text));
}

/** Builds the look-up of a name or a dotted path without recording a site, for a node that is also visited. */
export function pathValue(walk: PyWalk, node: SyntaxNode | undefined, space: number = Flag.Value): Expression {
  if (node?.type === 'identifier') return walk.facts.name(node, space);
  const name = node?.type === 'attribute' && !walk.isTooDeep(node) ? node.field('attribute') : undefined;
  return name ? member(pathValue(walk, node?.field('object'), space), name.text, space) : UNKNOWN;
}

/** The last part of a dotted name, so that `typing.cast` and `cast` are recognised alike. Empty for other nodes. */
export function lastName(node: SyntaxNode | undefined): string {
  if (node?.type === 'identifier') return node.text;
  return node?.type === 'attribute' ? (node.field('attribute')?.text ?? '') : '';
}

/** The contents of a string that has nothing interpolated, and so only one child between its quotes. */
export function literalContentOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'string' && node.children.length === 3 ? node.child('string_content') : undefined;
}

/** Whether a name that is declared here is public: not local, and not `_private` (though `__special__` is public). */
export function isPublicName(walk: PyWalk, name: string): boolean {
  return walk.state.bindingScope.owner.kind !== 'function' && (!name.startsWith('_') || /^__.+__$/.test(name));
}

/** The decorators of a function or class without their arguments: `app.get` for `@app.get("/")`. */
export function decoratorsOf(definition: SyntaxNode): SyntaxNode[] {
  const applied = definition.parent?.childrenOf('decorator').flatMap(({ children }) => children.slice(0, 1)) ?? [];
  return applied.map((each) => (each.type === 'call' && each.field('function')) || each);
}

/** The name that a child of a parameter list declares, with its `*` or `**`. */
export function parameterTarget(parameter: SyntaxNode): SyntaxNode | undefined {
  return parameter.field('name') ?? (parameter.type === 'typed_parameter' ? parameter.children[0] : parameter);
}

/** Describes the symbol of a function or a class. Its span includes its decorators. */
export function draftOf(walk: PyWalk, definition: SyntaxNode, kind: SymbolKind): SymbolDraft {
  const statement = definition.parent?.type === 'decorated_definition' ? definition.parent : definition;
  const name = definition.field('name') ?? definition;
  const body = definition.field('body');
  return {
    kind,
    name: name.text,
    nameStart: name.start,
    span: { start: statement.start, end: endOfCode(definition) },
    head: headOf(definition, definition.child(':') ?? body),
    exported: isPublicName(walk, name.text),
    doc: docstringOf(body?.children[0]) ?? walk.facts.symbols.commentsAbove(statement),
    decorators: decoratorsOf(definition).map(({ text }) => text),
  };
}

export function docstringOf(statement: SyntaxNode | undefined): Span | undefined {
  const [first] = statement?.type === 'expression_statement' ? statement.children : [];
  return first?.type === 'string' || first?.type === 'concatenated_string' ? first : undefined;
}

/** Where a definition's code ends. The grammar adds the comments after it, which often introduce what follows. */
function endOfCode(definition: SyntaxNode): number {
  const { after, ends, types, vocabulary } = definition.tree;
  let last = after[definition.id]! - 1;
  while (last > definition.id && vocabulary.typeClasses[types[last]!] === 'comment') last--;
  return ends[last]!;
}
