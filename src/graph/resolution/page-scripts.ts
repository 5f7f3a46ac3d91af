// Looks a free name up in the other scripts of a page. Classic scripts share what they declare at their top, but only
// with the scripts of a page that loads them.
import { posix } from 'node:path';
import { Protocol, ReverseIndex, SPACES } from '../../syntax/expressions';
import type { Node } from './code';
import type { Context } from './context';
import type { LookUpResult } from './look-up-result';
import { findInNamespace, listedNodes, moduleTargetOf } from './modules';

/** `node` is a `builtin`. Undefined if no such script declares its name. */
export function findInPageScripts(context: Context, { name, flags, file }: Node): LookUpResult | undefined {
  if (file.semantics.globals === undefined || file.isPrelude) return undefined;
  const declared = findInNamespace(context, Protocol.scriptGlobals, file.semantics, name, flags & SPACES).members;
  if (declared.length === 0) return undefined;
  const pages = [file.path, posix.basename(file.path)]
    .flatMap((key) => listedNodes(context, ReverseIndex.pages, key, file.semantics))
    .map((list) => [list.file.path, ...list.of.flatMap((module) => pathOf(context, module))]);
  const together = new Set(pages.filter((paths) => paths.includes(file.path)).flat());
  const members = declared.filter(({ node }) => together.has(node.file.path));
  return members.length > 0 ? { members, otherValues: [] } : undefined;
}

function pathOf(context: Context, module: Node): string[] {
  const target = moduleTargetOf(context, module);
  return target?.kind === 'file' ? [target.path] : [];
}
