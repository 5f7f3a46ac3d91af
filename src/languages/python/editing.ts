// What editing Python needs to know: its keywords, its stub files, and the indentation errors that the grammar accepts.
import { listsBase } from '../../syntax/symbols';
import { SyntaxNode } from '../../syntax/tree';
import { namesExcept, type Editing, type SyntaxFlaw } from '../editing';
import { CHECKING } from './checking';
import { IMPLICIT_CLASS_METHODS, parameterTarget } from './state';

const KEYWORDS = `False None True and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield`;
const WITHOUT_RECEIVER = /(^|\.)(staticmethod|classmethod)$/;

export const EDITING: Editing = {
  checking: CHECKING,
  canBeNamed: namesExcept(KEYWORDS),
  parameterNames(node) {
    if (node.type.endsWith('_separator')) return [];
    const target = parameterTarget(node) ?? node;
    return [target.text.replace(/^\*+\s*/, '')];
  },
  flaws: indentationFlaws,
  hasIndentedBlocks: true,
  // Each `@overload` of a function spells its name again, and so does `@total.setter` for a property.
  repeatsName: ({ parent }) =>
    parent?.type === 'function_definition' ||
    (parent?.parent?.type === 'decorator' && /\.(setter|getter|deleter)$/.test(parent.text)),
  // `from a import b as b` marks `b` as re-exported (PEP 484, "Stub Files"), so both names have to change together.
  reExportAliasOf({ parent, text }) {
    const alias = parent?.parent?.type === 'aliased_import' ? parent.parent.field('alias') : undefined;
    return alias?.text === text ? alias : undefined;
  },
  isKey: ({ parent, id }) => parent?.type === 'attribute' && parent.field('attribute')?.id === id,
  isStructural: (type) => listsBase(type, 'Protocol'),
  // `cart.py` and its stub `cart.pyi` declare the same symbols.
  companionFilesOf: (path) => [path.endsWith('.pyi') ? path.slice(0, -1) : `${path}i`],
  claimsOverride: ({ decorators = [] }) => decorators.some((each) => /(^|\.)override$/.test(each)),
  takesReceiver: ({ kind, name, decorators = [] }) =>
    (kind === 'method' || kind === 'constructor') &&
    !IMPLICIT_CLASS_METHODS.has(name) &&
    !decorators.some((each) => WITHOUT_RECEIVER.test(each)),
};

/** Finds empty blocks, and the first statement in each block that is indented unlike those before it. */
function indentationFlaws({ tree }: SyntaxNode): SyntaxFlaw[] {
  const flaws: SyntaxFlaw[] = [];
  for (let id = 0; id < tree.size; id++) {
    const type = tree.vocabulary.typeNames[tree.types[id]!];
    if (type !== 'block' && type !== 'module' && type !== 'decorated_definition') continue;
    const holder = new SyntaxNode(tree, id);
    const statements = holder.children;
    if (type === 'block' && statements.length === 0)
      flaws.push({ offset: holder.start, problem: 'an indented block is missing' });
    const indents = statements.map(indentOf);
    const wanted = type === 'module' ? '' : indents.find((each) => each !== undefined);
    const stray = statements[indents.findIndex((each) => each !== undefined && each !== wanted)];
    if (stray) flaws.push({ offset: stray.start, problem: 'the indentation matches no block' });
  }
  return flaws;
}

/** The white space before a statement. Undefined if it does not begin a logical line, as after `;` or `if x:`. */
function indentOf({ tree: { text }, start }: SyntaxNode): string | undefined {
  let from = start;
  while (text[from - 1] === ' ' || text[from - 1] === '\t') from--;
  // Three characters are enough to see a line that is continued by a backslash, CR and LF.
  const before = text.slice(Math.max(0, from - 3), from);
  return /(^|^\uFEFF|[\r\n\f\u2028])$/.test(before) && !/\\\r?\n$/.test(before) ? text.slice(from, start) : undefined;
}
