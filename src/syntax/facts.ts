// Defines a file's facts: everything that is kept of a source file after its syntax tree is dropped. Facts depend on
// that file's path and text alone, so they can be cached until it changes.
import type { Expression } from './expressions';
import type { SymbolFact } from './symbols';

export interface FileFacts {
  language: string;
  lines: number;
  /** The number of places that the grammar could not parse. */
  syntaxErrors: number;
  symbols: SymbolFact[];
  /** Expressions and sites, as `packing.ts` lays them out. */
  code: PackedCode;
  /** The keys of the namespaces that the file adds members to. */
  provides: string[];
  /** The names of the types, declared elsewhere, that the file adds members to. */
  extended: string[];
  /** For a template, which has no expressions or sites: what `languages/templates/` reduces it to, as JSON. */
  template?: string;
}

export type PackedCode = Uint8Array;

export const SITE_KINDS = [
  'call',
  /** The target is the class, or an `overload` of the class's `constructor`. */
  'construct',
  'use',
  'extends',
  'implements',
  'overrides',
  /** The target is an `import` expression. */
  'import',
  /** One name in an import or a re-export. */
  'importName',
  'export',
  /** A name in a file that has no grammar, or in code that failed to parse. What it refers to is unknown. */
  'mention',
  /** A key of an object literal. The target is the member that it sets. Renames read it, and it makes no edge. */
  'key',
  /** The target is a `literal` expression. The check for broken references reads it, and it makes no edge. */
  'literal',
  /** A word of a keyword argument, or the name of a query method. It counts only if it names a model's fields. */
  'keyword',
  /** A key of `Omit`. It is a use of the member, but nothing breaks if there is none. */
  'omitted',
  /** An attribute in a component's tag. The target is the prop that it sets, and it counts only if there is one. */
  'attribute',
  /** A tag that shows a component which is a class. It counts only if there is one. */
  'render',
] as const;
export type SiteKind = (typeof SITE_KINDS)[number];

/**
 * A reference in the text, such as the `save` of `user.save()`. It becomes an edge if its target is in the workspace.
 */
export interface Site {
  kind: SiteKind;
  target: Expression;
  /** The name as it is written at the site. */
  name: string;
  offset: number;
  /** The index of the symbol that contains the site, or -1 at the top level. */
  source: number;
  /**
   * For a call: a label and a comma for each argument. The label is the argument's name, `*` for a spread, or empty. So
   * `f(1, *rest, limit=2)` has `,*,limit,`.
   */
  passes?: string | undefined;
  /** For a call or a decorator, the `invocation` or `decoration` that holds its arguments as they are written. */
  written?: Expression | undefined;
}

/** The expressions from which everything that other files can see is reachable. */
export interface Roots {
  /** The shape whose members an import of this file can see. */
  module: Expression;
  /**
   * One `namespace` expression for each shape that the file provides. Its name is the key, and its operand the shape.
   */
  provided: Expression[];
  extensions: Expression[];
  /** A `list` of the file's functions, as `callback` expressions. */
  functions: Expression;
  /** The written value of a binding, if it has one. */
  initialValueOf: (binding: Expression) => Expression | undefined;
}
