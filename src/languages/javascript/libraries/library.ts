// Defines the declarations of a library: a short stand-in for its `.d.ts` files, which are not indexed. Like the prelude,
// it declares only what workspace values pass through, so that `ref(cart).value.total()` resolves.
//
// A function or a class that is declared here stays an outside value with its API path, and only gains its signatures.
// An export that is left out stays as it was, and a member that a type leaves out counts as outside the workspace.
// Conditional and mapped types are not evaluated. `Protocol.target` and `Protocol.mapped` in `syntax/expressions.ts` do
// their work. Overloads are told apart by the number of arguments, and by whether one is a function, an array or one of
// the types declared here. Type parameters beyond those that a call writes are inferred. See also `Protocol.ownType`.

export interface Library {
  /** The name of the namespace that holds the declarations. Other libraries name its types by it, as in `vue.Ref<T>`. */
  namespace: string;
  /** The import specifiers that export them. A default export is declared under the name `default_`. */
  modules: readonly string[];
  /** The declared names that need no import. */
  globals?: readonly string[];
  /** The body of an ambient namespace, in TypeScript. */
  declarations: string;
}

/** Repeats declarations for each of the names, which take the place of `NAME`. */
export function forEachName(names: string, declarations: string): string {
  return names
    .split(/\s+/)
    .map((name) => declarations.replaceAll('NAME', name))
    .join('\n');
}
