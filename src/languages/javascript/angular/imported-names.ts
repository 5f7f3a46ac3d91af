// Tells which export of Angular or RxJS a name in a file stands for. It reads the file's imports from its tree, since
// the templates in decorators have to be found before any name is linked.
import { rootOf, type SyntaxNode, type SyntaxTree } from '../../../syntax/tree';
import { keyText } from '../state';

interface FileImports {
  modules: Set<string>;
  /** The name in Angular's core for each local name. It is empty for a name that stands for the whole module. */
  core: Map<string, string>;
}

export const ANGULAR_CORE_MODULE = '@angular/core';

const importsByTree = new WeakMap<SyntaxTree, FileImports>();

/** For `Input`, `core.Input` or `input.required`, the dotted name within Angular's core. Undefined for anything else. */
export function nameInAngular(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'identifier' && node?.type !== 'member_expression') return undefined;
  const [local = '', ...members] = node.text.split('.', 3);
  const name = importsOf(node.tree).core.get(local);
  return name === undefined ? undefined : [name, ...members].filter(Boolean).join('.');
}

/** Whether the node's file imports a package, or a part of it. */
export function importsPackage({ tree }: SyntaxNode, name: string): boolean {
  return importsOf(tree).modules.has(name);
}

function importsOf(tree: SyntaxTree): FileImports {
  const known = importsByTree.get(tree);
  if (known) return known;
  const imports: FileImports = { modules: new Set(), core: new Map() };
  for (const statement of rootOf(tree).childrenOf('import_statement')) {
    const source = statement.field('source');
    const name = source ? /^(@[^/]*\/)?[^/]*/.exec(keyText(source))![0] : '';
    imports.modules.add(name);
    if (name === ANGULAR_CORE_MODULE) addNames(imports.core, statement.child('import_clause'));
  }
  importsByTree.set(tree, imports);
  return imports;
}

function addNames(names: Map<string, string>, clause: SyntaxNode | undefined): void {
  const whole = clause?.child('namespace_import')?.children[0];
  if (whole) names.set(whole.text, '');
  for (const specifier of clause?.child('named_imports')?.children ?? []) {
    const name = specifier.field('name');
    if (name) names.set((specifier.field('alias') ?? name).text, name.text);
  }
}
