// Handles Python's imports, and the list of exports in `__all__` (Language Reference, "The import statement").
import { posix } from 'node:path';
import { Expression, Flag, NOTHING, Protocol, make, member, named } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { folderOf } from '../paths';
import { folderKey } from './modules';
import type { PyHandlers, PyWalk } from './state';

export const IMPORT_HANDLERS: PyHandlers = {
  // `import a.b` binds `a` to the top package, while `import a.b as c` binds `c` to the module itself.
  import_statement: (node, walk) => {
    for (const each of node.fields('name')) {
      const [path, alias] = [each.field('name') ?? each, each.field('alias')];
      const module = importSite(walk, path);
      const first = path.children[0] ?? path;
      bindImportedName(walk, node, alias ?? first, () => (alias ? module : named('module', first.text)));
    }
  },
  import_from_statement: importFrom,
  future_import_statement: () => undefined,
};

/** Records a list or a string that is assigned or added to `__all__`. */
export function noteExportList(walk: PyWalk, list: SyntaxNode | undefined): void {
  if (walk.state.bindingScope.kind !== 'module' || !list) return;
  const isLiteral = ['list', 'tuple', 'expression_list', 'parenthesized_expression'].includes(list.type);
  const items = isLiteral ? list.children : [list];
  walk.state.exportLists.push(items.map((each) => (each.type === 'string' ? each.child('string_content') : undefined)));
}

/**
 * Exports the names in `__all__`, after the whole module has been walked. They are also all that a star import takes,
 * unless a part of the list is computed, in which case no name can be ruled out.
 */
export function declareExports(walk: PyWalk, end: number): void {
  const { facts, state } = walk;
  const entries = state.exportLists.flat();
  const names = entries.filter((entry) => entry !== undefined);
  for (const name of names) facts.site('export', name, facts.name({ text: name.text, start: end }));
  if (state.exportLists.length === 0 || names.length < entries.length) return;
  // The entry without a name says that the module has such a list, even an empty one.
  for (const name of ['', ...names.map(({ text }) => text)]) facts.declare(Protocol.starList + name, NOTHING);
}

/** The folder of a package, whose files are members of it. Undefined unless the file is an `__init__.py`. */
export function ownPackage(path: string): Expression | undefined {
  return /^__init__\.pyi?$/.test(posix.basename(path)) ? named('namespace', folderKey(folderOf(path))) : undefined;
}

/** Makes the names of another module, given as an `open` expression, those of this one. */
export function openModule({ state }: PyWalk, open: Expression): void {
  // A later star import replaces the names of an earlier one, so it goes first. `unshift` returns the new length, so
  // the list is added to the scope only once.
  if (state.starImports.of.unshift(open) === 1) state.bindingScope.opens.push(state.starImports);
}

/** Handles `from a import b as c` and `from a import *`. */
function importFrom(node: SyntaxNode, walk: PyWalk): void {
  const { facts, state } = walk;
  const source = node.field('module_name');
  if (!source) return;
  const module = importSite(walk, source);
  if (node.has('wildcard_import')) openModule(walk, new Expression('open', [module], '', Flag.Star));
  // In an `__init__.py`, `from . import cart` has to try the submodule first. Otherwise it would find only the name
  // `cart` that this very import binds.
  const isOwn = module.name === '.' || module.name.split('.').at(-1) === posix.basename(folderOf(state.path));
  const folder = isOwn && !/^\.[^.]/.test(module.name) ? ownPackage(state.path) : undefined;
  for (const each of node.fields('name')) {
    const name = each.field('name') ?? each;
    const lookUp = (space: number): Expression => {
      const taken = member(module, name.text, space);
      return folder ? make('first', member(folder, name.text, space), taken) : taken;
    };
    const value = facts.site('importName', name, lookUp(Flag.Value));
    bindImportedName(walk, node, each.field('alias') ?? name, (space) =>
      space === Flag.Value ? value : lookUp(space),
    );
  }
}

/** Records an import, with flags that say whether it runs when the file is imported, later, or never. */
function importSite(walk: PyWalk, source: SyntaxNode): Expression {
  const { bindingScope, isTypesOnly, isScriptOnly } = walk.state;
  const word: Word = { text: source.text.replace(/[\s\\]/g, ''), start: source.start };
  const flags = isTypesOnly ? Flag.TypesOnly : isScriptOnly || bindingScope.owner.kind === 'function' ? Flag.Lazy : 0;
  const module = named('module', word.text);
  walk.facts.importSite(word, module, flags);
  return module;
}

/** Binds an imported name both as a value and as a type, since this file cannot tell which it is. */
function bindImportedName(
  walk: PyWalk,
  statement: SyntaxNode,
  local: SyntaxNode,
  valueIn: (space: number) => Expression,
): void {
  const { facts, state } = walk;
  if (state.outerNames.has(local.text)) return facts.assign(local.text, valueIn(Flag.Value), statement);
  for (const space of [Flag.Value, Flag.Type]) {
    facts.declare(local.text, valueIn(space), { flags: space | Flag.Alias, after: statement }, state.bindingScope);
  }
}
