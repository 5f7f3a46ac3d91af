// Reads the path that a call is given, as far as it is written in the file.
import type { SyntaxNode } from '../../syntax/tree';
import { unwrapped, type JsWalk } from './state';

/** The most nodes that are read for one path, and how many of the latest variables are searched for a name in it. */
const MAX_NODES = 40;
const MAX_RECENT_VARIABLES = 200;

/**
 * The written pieces of a path, between which stand its computed parts. So a literal has one piece, and
 * `'./pages/' + name` has `./pages/` and an empty one. `__dirname` counts as `.`.
 */
export function piecesOfPath(walk: JsWalk, path: SyntaxNode): string[] {
  const pieces = [''];
  const pending: (SyntaxNode | string | undefined)[] = [path];
  for (let count = 0; pending.length > 0; count++) {
    const next = pending.pop();
    const parts = typeof next === 'object' && count < MAX_NODES ? partsOf(walk, unwrapped(next)) : undefined;
    if (parts) pending.push(...parts.toReversed());
    else if (typeof next === 'string' && !next.includes('\n')) pieces[pieces.length - 1] += next;
    else if (pieces.length === 1 || pieces.at(-1) !== '') pieces.push('');
  }
  return pieces;
}

/** The contents of a string that has nothing interpolated. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  const isLiteral = node?.type === 'string' || (node?.type === 'template_string' && !node.has('template_substitution'));
  return isLiteral ? node.text.slice(1, -1) : undefined;
}

/** Undefined for a node whose text is computed. */
function partsOf(walk: JsWalk, node: SyntaxNode): (SyntaxNode | string | undefined)[] | undefined {
  const { children } = node;
  if (children.length > MAX_NODES) return undefined;
  if (isOwnFolder(node)) return ['.'];
  switch (node.type) {
    case 'string':
    case 'template_string':
      return children.map((part) => (part.type === 'string_fragment' ? part.text : part.children[0]));
    case 'binary_expression':
      return node.field('operator')?.type === '+' ? children : undefined;
    case 'identifier':
      return [constantOf(walk, node.text)];
    case 'call_expression': {
      const [first, ...steps] = node.field('arguments')?.children.slice(0, MAX_NODES) ?? [];
      const callee = node.field('function');
      const isJoin = /^(join|resolve)$/.test((callee?.field('property') ?? callee)?.text ?? '');
      const start = first?.type === 'identifier' ? (constantOf(walk, first.text) ?? first) : first;
      const isFromOwnFolder = [first, start, start?.field('arguments')?.children[0]].some(isOwnFolder);
      return isJoin && isFromOwnFolder ? [first, ...steps.flatMap((step) => ['/', step])] : undefined;
    }
    default:
      return undefined;
  }
}

function isOwnFolder(node: SyntaxNode | undefined): boolean {
  const isName = node?.type === 'identifier' || node?.type === 'member_expression';
  return isName && /^(__dirname|import\.meta\.dirname)$/.test(node.text);
}

/** What a `const` that is in scope, and declared above, is given. */
function constantOf({ facts }: JsWalk, name: string): SyntaxNode | undefined {
  const binding = facts.scope.visible(name)[0]?.binding;
  const initializer = facts.initialValues.initializers
    .slice(-MAX_RECENT_VARIABLES)
    .find((it) => it.binding === binding);
  const isConstant = initializer?.node.parent?.parent?.has('const') && !initializer.takes && !initializer.keys?.length;
  return isConstant ? initializer?.node : undefined;
}
