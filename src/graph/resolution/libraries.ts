// Finds what the prelude declares of a library's exports. See `languages/javascript/libraries/library.ts`.
import type { Semantics } from '../../languages/semantics';
import { Flag, Protocol } from '../../syntax/expressions';
import type { Node } from './code';
import type { Context } from './context';
import type { LookUpResult } from './look-up-result';
import { NO_ENV, partsOf } from './values';

/** The declarations of the outside function, class or type with this dotted name, if there are any. */
export function findInLibrary(
  context: Context,
  outsideName: string,
  space: number,
  from: Semantics,
): LookUpResult | undefined {
  const path = from.libraryPathOf?.(outsideName);
  if (!path) return undefined;
  let bindings = context.sources.prelude(from).module.bindings(Protocol.libraries);
  for (const name of path) {
    const owners = bindings.flatMap((binding) => partsOf(context.evaluate(binding)));
    bindings = owners.flatMap((owner) => (owner.kind === 'instance' ? owner.shape.bindings(name) : []));
  }
  const members = bindings.filter((binding) => binding.has(space)).map((node) => ({ node, env: NO_ENV }));
  return members.length > 0 ? { members, otherValues: [], isMerged: true } : undefined;
}

/** Whether a shape is one of the interfaces and classes of a library. */
export function isLibraryShape(shape: Node): boolean {
  return (
    shape.file.isPrelude && shape.has(Flag.Class) && shape.symbol?.qualifiedName.startsWith(Protocol.libraries) === true
  );
}

/** Whether a shape is a library's type that passes on the members of another value. */
export function isLibraryWrapper(shape: Node): boolean {
  return isLibraryShape(shape) && shape.bindings(Protocol.target).length + shape.bindings(Protocol.mapped).length > 0;
}
