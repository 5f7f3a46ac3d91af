// Lists the libraries whose types are declared, and finds the declaration of an outside value by its dotted name.
import { Protocol } from '../../../syntax/expressions';
import { ANGULAR_COMMON, ANGULAR_CORE } from './angular';
import type { Library } from './library';
import { NGRX } from './ngrx';
import { PINIA } from './pinia';
import { DYNAMIC_COMPONENTS, MOBX_REACT, REACT, STYLED_COMPONENTS } from './react';
import { REACT_REDUX, REDUX, RTK_QUERY } from './redux';
import { RXJS } from './rxjs';
import { SVELTE_RUNES, SVELTE_STORES } from './svelte';
import { TRPC_CLIENTS, TRPC_SERVER } from './trpc';
import { VUE } from './vue';
import { ZUSTAND } from './zustand';

const LIBRARIES: readonly Library[] = [
  ANGULAR_COMMON,
  ANGULAR_CORE,
  DYNAMIC_COMPONENTS,
  MOBX_REACT,
  NGRX,
  PINIA,
  REACT,
  REACT_REDUX,
  REDUX,
  RTK_QUERY,
  RXJS,
  STYLED_COMPONENTS,
  SVELTE_RUNES,
  SVELTE_STORES,
  TRPC_CLIENTS,
  TRPC_SERVER,
  VUE,
  ZUSTAND,
];

/**
 * The part of the prelude that declares the libraries. `Opaque` is any value that holds nothing of the workspace.
 * `Returning<T> & F` infers `T` from a callback's result, yet expects only `F` of it, so that the result does not depend on
 * itself.
 */
export const LIBRARY_DECLARATIONS = `
declare namespace ${Protocol.libraries} {
  interface Opaque {}
  type Returning<T> = (unused: unknown) => T;
  ${LIBRARIES.map(({ namespace, declarations }) => `namespace ${namespace} {${declarations}}`).join('\n')}
}`;

/** The path to the declarations of each module and each global. */
const ROOTS = new Map(
  LIBRARIES.flatMap(({ namespace, modules, globals = [] }): [string, string[]][] => [
    ...modules.map((module): [string, string[]] => [module, [namespace]]),
    ...globals.map((name): [string, string[]] => [name, [namespace, name]]),
  ]),
);

/** For `svelte/store.get`, the names `svelteStore` and `get`. Undefined unless the name begins with a listed library. */
export function libraryPathOf(outsideName: string): string[] | undefined {
  const dot = outsideName.indexOf('.');
  const root = ROOTS.get(dot < 0 ? outsideName : outsideName.slice(0, dot));
  if (!root) return undefined;
  if (dot >= 0) return [...root, ...outsideName.slice(dot + 1).split('.')];
  // A module's default export goes by the module's name.
  return root.length > 1 ? root : [...root, 'default_'];
}
