// Extracts the facts of a TypeScript or JavaScript file. `../java/extract.ts` explains how handlers work.
import { UNKNOWN } from '../../syntax/expressions';
import type { FactsBuilder } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { TreeWalker } from '../walk';
import { ASSIGNMENT_HANDLERS } from './assignments';
import { CALL_HANDLERS } from './calls';
import { CLASS_HANDLERS } from './classes';
import { FUNCTION_HANDLERS } from './functions';
import { mayBeClassicScript, provideGlobals } from './html/globals';
import { IMPORT_HANDLERS } from './imports';
import { GLOBALS, NAMESPACE_HANDLERS } from './namespaces';
import { OBJECT_HANDLERS } from './objects';
import type { JsHandlers, JsState, JsWalk } from './state';
import { STATEMENT_HANDLERS } from './statements';
import { TYPE_HANDLERS } from './types';
import { VALUE_HANDLERS } from './values';
import { VARIABLE_HANDLERS } from './variables';

export type Dialect = Pick<JsState, 'isTypeScript' | 'elidesImports' | 'readsStores'>;

export const HANDLERS: JsHandlers = {
  ...ASSIGNMENT_HANDLERS,
  ...CALL_HANDLERS,
  ...CLASS_HANDLERS,
  ...FUNCTION_HANDLERS,
  ...IMPORT_HANDLERS,
  ...NAMESPACE_HANDLERS,
  ...OBJECT_HANDLERS,
  ...STATEMENT_HANDLERS,
  ...TYPE_HANDLERS,
  ...VARIABLE_HANDLERS,
  ...VALUE_HANDLERS,
};

export function extract(root: SyntaxNode, facts: FactsBuilder, path: string, dialect: Dialect): void {
  // A declaration file without imports or exports declares globals (TypeScript Handbook, "Modules", "Non-modules").
  const isGlobalScript = /\.d\.[cm]?ts$/i.test(path) && !root.has('import_statement') && !root.has('export_statement');
  if (isGlobalScript) facts.provide(GLOBALS, facts.module);
  const walk = walkerOf(facts, dialect);
  walk.withState({ exportsAll: isGlobalScript, path }, () => walk.run(root));
  if (mayBeClassicScript(path, root)) provideGlobals(facts, facts.top);
}

/** Makes the walker for one file. `overrides` take the place of the usual handlers. */
export function walkerOf(facts: FactsBuilder, dialect: Dialect, overrides?: JsHandlers): JsWalk {
  return new TreeWalker<JsState>(facts, overrides ? { ...HANDLERS, ...overrides } : HANDLERS, {
    ...dialect,
    topScope: facts.top,
    exports: facts.newScope('members', facts.module),
    exportsAll: false,
    thisValue: UNKNOWN,
    superValue: UNKNOWN,
    baseClass: UNKNOWN,
    ownMembers: undefined,
    returned: [],
    yielded: [],
    expectedResult: UNKNOWN,
    isInType: false,
    aliasName: undefined,
    overloaded: new Set(),
    extensions: new Map(),
    schemas: new Map(),
  });
}
