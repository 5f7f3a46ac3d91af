// Handles `import` and `export`. `require` is in `calls.ts`, and `module.exports` in `assignments.ts`.
//
// In TypeScript one name can mean a value, a type or both, and the importing file cannot tell which. So each imported
// name is declared twice, once as a value and once as a type. These are the two "spaces".
import { BOTH_SPACES, Expression, Flag, member, named } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { exportAsModule } from './assignments';
import { patternModule } from './module-patterns';
import { recordReference, requireResultOf } from './references';
import {
  declareExport,
  declareName,
  draftOf,
  exportAlias,
  keyText,
  statementOf,
  type JsHandlers,
  type JsWalk,
} from './state';
import { symbolKindOfValue, visitInitializer } from './variables';

const VALUE_AND_TYPE = [Flag.Value, Flag.Type];
/** Matches the specifiers by which Vite and webpack import a script as a worker, which runs all of it. */
const WORKER_IMPORT = /[?&](?:shared)?worker\b|^worker-loader\b/;

export const IMPORT_HANDLERS: JsHandlers = {
  import_statement: importStatement,
  // `import Circle = Shapes.Circle`.
  import_alias: (node, walk) => {
    const [name, target] = node.children;
    const value = target && recordReference(walk, target, 'use', BOTH_SPACES);
    if (name && value) declareName(walk, statementOf(node), name.text, value, { flags: BOTH_SPACES | Flag.Alias });
  },
  export_statement: exportStatement,
};

/** Records that a module is loaded here, and returns the `import`. The caller adds the bindings that it takes. */
export function importSite(walk: JsWalk, source: SyntaxNode, flags: number): Expression {
  const word = { text: source.text.slice(1, -1), start: source.start };
  if (WORKER_IMPORT.test(word.text)) return walk.facts.importSite(word, patternModule('path', [word.text]), Flag.Lazy);
  return walk.facts.importSite(word, named('module', word.text), flags);
}

/** Handles `import a, { b as c } from 'x'`, `import * as a from 'x'` and `import a = require('x')`. */
function importStatement(node: SyntaxNode, walk: JsWalk): void {
  const legacy = node.child('import_require_clause');
  const [source, clause] = [(legacy ?? node).field('source'), legacy ?? node.child('import_clause')];
  if (!source) return;
  const site = importSite(walk, source, importFlagsOf(walk, node, clause !== undefined));
  const module = site.of[0]!;
  const bind = (local: SyntaxNode | undefined, valueIn: (space: number) => Expression): void => {
    if (!local) return;
    const [value] = VALUE_AND_TYPE.map((space) =>
      walk.facts.declare(local.text, valueIn(space), { flags: space | Flag.Alias }),
    );
    site.of.push(value!);
  };
  for (const part of clause?.children ?? []) {
    if (part.type === 'namespace_import') bind(part.children[0], () => module);
    if (part.type === 'identifier' && legacy) bind(part, () => requireResultOf(module));
    if (part.type === 'identifier' && !legacy)
      bind(part, importName(walk, module, { text: 'default', start: part.start }));
    for (const specifier of part.type === 'named_imports' ? part.children : []) {
      const name = specifier.field('name');
      if (name) bind(specifier.field('alias') ?? name, importName(walk, module, wordOf(name)));
    }
  }
}

/**
 * Says whether an import runs. `import type` never does, and TypeScript drops any other whose names are used only as
 * types (TSConfig Reference, `verbatimModuleSyntax`).
 */
function importFlagsOf(walk: JsWalk, statement: SyntaxNode, hasNames: boolean): number {
  if (statement.has('type') || statement.has('typeof')) return Flag.TypesOnly;
  return hasNames && walk.state.elidesImports ? Flag.Elidable : 0;
}

function wordOf(name: SyntaxNode): Word {
  return { text: keyText(name), start: name.start };
}

/** Records a name that is imported from a module, and returns a function that gives its look-up in a space. */
function importName(walk: JsWalk, module: Expression, word: Word): (space: number) => Expression {
  const lookUp = (space: number): Expression => member(module, word.text, space);
  walk.facts.site('importName', word, lookUp(BOTH_SPACES));
  return lookUp;
}

/** Handles every form of `export`. In `export class A {}`, the declaration's own handler does the exporting. */
function exportStatement(node: SyntaxNode, walk: JsWalk): void {
  const [source, declaration, value] = [node.field('source'), node.field('declaration'), node.field('value')];
  const specifiers = node.child('export_clause')?.children ?? [];
  if (source) return reExport(walk, node, source, specifiers);
  if (declaration) return void walk.visit(declaration);
  if (value) return exportDefault(walk, node, value);
  if (node.has('=') && node.children[0]) {
    const [whole] = node.children;
    return exportAsModule(walk, recordReference(walk, whole, 'use', BOTH_SPACES) ?? walk.visit(whole), whole);
  }
  for (const specifier of specifiers) {
    const name = specifier.field('name');
    if (name)
      exportLocal(walk, name, keyText(specifier.field('alias') ?? name), node.has('type') || specifier.has('type'));
  }
}

/** Handles one name in `export { local as exported }`. */
function exportLocal(walk: JsWalk, local: SyntaxNode, exported: string, isTypeOnly: boolean): void {
  const { facts } = walk;
  const declared = walk.state.topScope.declarations.get(local.text) ?? [];
  const known = VALUE_AND_TYPE.filter((space) => declared.some(({ binding }) => binding.flags & space));
  const flags = isTypeOnly ? Flag.TypesOnly : 0;
  // The list may come before the declaration. Then it is not yet known whether the name is a value or a type.
  for (const space of known.length > 0 ? known : VALUE_AND_TYPE)
    exportAlias(walk, exported, facts.name(local, space | flags), space);
  facts.site('export', local, facts.name(local, BOTH_SPACES | flags));
}

/** Handles `export default <expression>`. A function or a class without a name becomes the symbol `default`. */
function exportDefault(walk: JsWalk, statement: SyntaxNode, initial: SyntaxNode): void {
  if (initial.type === 'identifier') return exportLocal(walk, initial, 'default', false);
  const kind = symbolKindOfValue(initial, 'function');
  const symbol = kind ? walk.facts.symbol(draftOf(walk, initial, kind)) : -1;
  const value = visitInitializer(walk, initial, { symbol });
  if (symbol >= 0) return void declareExport(walk, 'default', value, { symbol, flags: BOTH_SPACES });
  // The members of a literal are reached by their own names.
  exportAlias(walk, 'default', value, BOTH_SPACES | (value.op === 'shape' ? 0 : Flag.Computed), initial);
  walk.facts.site('export', { text: 'default', start: statement.start }, value);
}

/** Handles `export { a as b } from 'x'`, `export * as a from 'x'` and `export * from 'x'`. */
function reExport(walk: JsWalk, node: SyntaxNode, source: SyntaxNode, specifiers: SyntaxNode[]): void {
  const { facts, state } = walk;
  const site = importSite(walk, source, importFlagsOf(walk, node, specifiers.length > 0));
  const module = site.of[0]!;
  for (const specifier of specifiers) {
    const name = specifier.field('name');
    if (!name) continue;
    const lookUp = importName(walk, module, wordOf(name));
    const [value] = VALUE_AND_TYPE.map((space) =>
      exportAlias(walk, keyText(specifier.field('alias') ?? name), lookUp(space), space),
    );
    // Passing a value on counts as using it, so the compiler keeps the import.
    if (!specifier.has('type')) value!.flags |= Flag.Used;
    site.of.push(value!);
    facts.site('export', wordOf(name), lookUp(BOTH_SPACES));
  }
  if (node.has('export_clause')) return;
  const alias = node.child('namespace_export')?.allChildren.at(-1);
  if (alias) exportAlias(walk, keyText(alias), module, BOTH_SPACES);
  else state.exports.shape?.of.push(new Expression('open', [module], '', Flag.Star));
  facts.site('export', wordOf(source), module);
}
