// Records what the scripts of a page share: the declarations at the top of each classic script, and which scripts the
// page loads. `graph/resolution/page-scripts.ts` joins the two.
import { posix } from 'node:path';
import { make, Protocol, ReverseIndex, type Expression } from '../../../syntax/expressions';
import type { FactsBuilder } from '../../../syntax/facts-builder';
import type { Scope } from '../../../syntax/scopes';
import type { SyntaxNode } from '../../../syntax/tree';

const REQUIRES_MODULE = /^(?:const|let|var) [^=;]{1,500}= require\(/m;

/** Whether a page could load the file as a script that is no module. */
export function mayBeClassicScript(path: string, root: SyntaxNode): boolean {
  const isModule = root.has('import_statement') || root.has('export_statement');
  return !isModule && /\.jsx?$/i.test(path) && !REQUIRES_MODULE.test(root.tree.text);
}

export function provideGlobals(facts: FactsBuilder, top: Scope): void {
  const shape = make('shape');
  for (const declarations of top.declarations.values()) for (const { binding } of declarations) shape.of.push(binding);
  if (shape.of.length > 0) facts.provide(Protocol.scriptGlobals, shape);
}

/** Lists a page's `module` expressions under its path, and under the file name of each. */
export function listScriptsOfPage(facts: FactsBuilder, path: string, modules: readonly Expression[]): void {
  if (modules.length === 0) return;
  const list = make('list');
  list.of.push(...modules.slice(0, MAX_SCRIPTS));
  for (const key of new Set([path, ...list.of.map(({ name }) => posix.basename(name))]))
    facts.addToReverseIndex(ReverseIndex.pages, key, list);
}

/** The list is stored once for each script in it, so it has to be bounded. */
const MAX_SCRIPTS = 300;
