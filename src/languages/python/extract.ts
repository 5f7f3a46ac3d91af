// Extracts the facts of a Python file: its statements, and then what it exports as a module. `../java/extract.ts`
// explains how handlers work.
import { make } from '../../syntax/expressions';
import type { FactsBuilder } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { folderOf } from '../paths';
import { TreeWalker } from '../walk';
import { ASSIGNMENT_HANDLERS } from './assignments';
import { CALL_HANDLERS } from './calls';
import { CLASS_HANDLERS } from './classes';
import { FUNCTION_HANDLERS } from './functions';
import { IMPORT_HANDLERS, declareExports, ownPackage } from './imports';
import { folderKey } from './modules';
import type { PyHandlers, PyState, PyWalk } from './state';
import { STATEMENT_HANDLERS } from './statements';
import { VALUE_HANDLERS } from './values';

const HANDLERS: PyHandlers = {
  ...ASSIGNMENT_HANDLERS,
  ...CALL_HANDLERS,
  ...CLASS_HANDLERS,
  ...FUNCTION_HANDLERS,
  ...IMPORT_HANDLERS,
  ...STATEMENT_HANDLERS,
  ...VALUE_HANDLERS,
};

export function extract(root: SyntaxNode, facts: FactsBuilder, path: string): void {
  extractModule(facts, path, root.tree.text.length, (walk) => walk.run(root));
}

/** `walkBody` walks the module's statements, which end at the offset `end`. */
export function extractModule(facts: FactsBuilder, path: string, end: number, walkBody: (walk: PyWalk) => void): void {
  const state: PyState = {
    path,
    bindingScope: facts.newScope('module', facts.module),
    outerNames: new Set(),
    owner: undefined,
    receiver: undefined,
    body: { name: '', returned: [], yielded: [] },
    isTypesOnly: false,
    isScriptOnly: false,
    overloaded: new Set(),
    literals: new Map(),
    collectionElements: new Map(),
    starImports: make('shape'),
    exportLists: [],
  };
  const walk = new TreeWalker(facts, HANDLERS, state);
  facts.within({ scope: state.bindingScope }, () => {
    walkBody(walk);
    declareExports(walk, end);
  });
  const folder = ownPackage(path);
  // A module also has the names from its star imports. An `__init__.py` has its folder's modules as well.
  facts.module.of.push(...state.starImports.of, ...(folder ? [make('open', folder)] : []));
  // Marks the folder as holding Python, which is enough to make it a package without `__init__.py` (PEP 420).
  facts.provide(`${folderKey(folderOf(path))}.*`, make('shape'));
}
