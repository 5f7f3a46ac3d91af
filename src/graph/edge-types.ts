// The table of edge types, and of what each means to the analyses. A new type is one row here: queries ask for a trait,
// such as `isUse`, and so handle the type without naming it.
import type { ArrowType } from './pictures/picture';

interface EdgeTraits {
  /**
   * What the source does with the target:
   * - `use`: its code runs or reads the target, so a change of the target's behaviour reaches it.
   * - `inheritance`: a type has its members from the target.
   * - `import` and `export`: it only names the target, to take it in or to pass it on.
   * - `override`: a method replaces the target.
   */
  role: 'use' | 'inheritance' | 'import' | 'export' | 'override';
  /** Orders the types that join two files, lowest first. It is null for a type that answers do not show. */
  rank: number | null;
  /** How the graph view draws and filters it. */
  arrow: ArrowType;
}

/** The store keeps a type as its position in this table. */
export const EDGE_TRAITS = {
  /** From a file to a file of the workspace. */
  imports: { role: 'import', rank: 7, arrow: 'imports' },
  /** From a file to a symbol that it offers, or to a file all of whose exports it passes on. */
  exports: { role: 'export', rank: 8, arrow: 'imports' },
  calls: { role: 'use', rank: 3, arrow: 'calls' },
  extends: { role: 'inheritance', rank: 1, arrow: 'inheritance' },
  implements: { role: 'inheritance', rank: 2, arrow: 'inheritance' },
  /** Any other reference in code: a read, a write, a type, or a function that is passed on. */
  uses: { role: 'use', rank: 6, arrow: 'uses' },
  /** From a client's call, a test's request, a link or a look-up by a route's name, to the route's handler. */
  requests: { role: 'use', rank: 4, arrow: 'calls' },
  /** From code or a template to the template that it renders, includes or extends. */
  renders: { role: 'use', rank: 5, arrow: 'calls' },
  /** From a file to an outside package that it imports. The target is the package's name. */
  depends_on: { role: 'import', rank: 9, arrow: 'packages' },
  /** From a method to the one that it overrides or implements. */
  overrides: { role: 'override', rank: null, arrow: 'inheritance' },
  /** From a file to a symbol that one of its imports names. */
  imports_name: { role: 'import', rank: null, arrow: 'imports' },
  /** From a symbol to what a framework runs along with it, as from a handler to the middleware of its route. */
  runs_with: { role: 'use', rank: null, arrow: 'uses' },
  /** From code that loads a file whole, as by a glob or as a worker, to that file and to each of its exports. */
  loads: { role: 'use', rank: null, arrow: 'uses' },
} as const satisfies Record<string, EdgeTraits>;

export type StoredEdgeType = keyof typeof EDGE_TRAITS;
/** The types that answers and exports show. */
export type EdgeType = {
  [Type in StoredEdgeType]: (typeof EDGE_TRAITS)[Type]['rank'] extends null ? never : Type;
}[StoredEdgeType];

export const STORED_EDGE_TYPES = Object.keys(EDGE_TRAITS) as StoredEdgeType[];
export const EDGE_TYPES = STORED_EDGE_TYPES.filter(isShownType);
export const EDGE_TYPES_BY_RANK = EDGE_TYPES.toSorted((a, b) => EDGE_TRAITS[a].rank - EDGE_TRAITS[b].rank);
export const INHERITANCE = STORED_EDGE_TYPES.filter(isInheritance);

export function isShownType(type: StoredEdgeType): type is EdgeType {
  return EDGE_TRAITS[type].rank !== null;
}

export function isUse(type: StoredEdgeType): boolean {
  return EDGE_TRAITS[type].role === 'use';
}

/** Whether the source makes the target run: by a call, by a request, or by rendering it. */
export function isCall(type: StoredEdgeType): type is 'calls' | 'requests' | 'renders' {
  return EDGE_TRAITS[type].arrow === 'calls';
}

/**
 * Whether the source's text names the target, and so depends on it as a module does on another. A request names only a
 * URL, a handler knows nothing of its middleware, and a glob names no export.
 */
export function isDependency(type: StoredEdgeType): boolean {
  return type !== 'requests' && type !== 'runs_with' && type !== 'loads';
}

export function isInheritance(type: StoredEdgeType): boolean {
  return EDGE_TRAITS[type].role === 'inheritance';
}

export function isImport(type: StoredEdgeType): boolean {
  return EDGE_TRAITS[type].role === 'import';
}

/** Whether the source only names the target. Renaming the target breaks it, but a change of behaviour does not. */
export function isImportOrExport(type: StoredEdgeType): boolean {
  return isImport(type) || EDGE_TRAITS[type].role === 'export';
}

/** Whether an edge of this type shows that its target is needed. Being exported or overridden does not show that. */
export function showsTargetIsNeeded(type: StoredEdgeType): boolean {
  return isUse(type) || isInheritance(type) || isImport(type);
}
