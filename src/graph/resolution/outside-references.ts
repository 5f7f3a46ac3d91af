// Lists what a file imports from outside the workspace, and the places at which it runs or reads such things. The graph
// stores neither in full: an import is kept only as the name of a package, and a use is not kept at all.
import { Flag, SPACES } from '../../syntax/expressions';
import type { SiteKind } from '../../syntax/facts';
import type { SymbolFact } from '../../syntax/symbols';
import { apiPathsOf } from './api-paths';
import type { CodeFile } from './code';
import type { Context } from './context';
import { moduleTargetOf } from './modules';

export interface OutsideImport {
  /** The API path of the module, or of one name that is imported from it. */
  path: string;
  /** What one would install, as far as the language tells. It is set for a module only. */
  package?: string | undefined;
  line: number;
}

export interface OutsideUse {
  /** The API paths that the reference may have, other than those of the workspace's own or of unknown origin. */
  paths: string[];
  /** The symbol that the site lies in. */
  source: SymbolFact | undefined;
  /** It only reads what an earlier call has returned, which need not run any outside code. */
  readsResult: boolean;
  offset: number;
  line: number;
}

const USES: readonly SiteKind[] = ['call', 'construct', 'use', 'extends', 'render'];

export function outsideImportsIn(context: Context, file: CodeFile | undefined): OutsideImport[] {
  const sites = file?.sites() ?? [];
  const modules = sites.flatMap(({ kind, target, line }) => {
    const module =
      kind === 'import' && context.memo.complete(() => moduleTargetOf(context, file!.node(target).operand));
    return module && module.kind === 'outside' ? { path: module.name, package: module.package, line } : [];
  });
  // A name that a module of the workspace passes on is not imported from outside here.
  const imported = new Set(modules.map(({ path }) => path));
  const names = sites.flatMap(({ kind, target, line }) => {
    const paths = kind === 'importName' ? context.memo.complete(() => apiPathsOf(context, file!.node(target))) : [];
    const isFromModule = (path: string): boolean => imported.has(path.slice(0, path.lastIndexOf('.')));
    return paths.filter(isFromModule).map((path) => ({ path, line }));
  });
  return [...modules, ...names];
}

/** A name that is only written as a type runs nothing, and is left out. */
export function outsideUsesIn(context: Context, file: CodeFile | undefined): OutsideUse[] {
  return (file?.sites() ?? []).flatMap(({ kind, target, source, offset, line }) => {
    const node = USES.includes(kind) ? file!.node(target) : undefined;
    if (!node || (kind === 'use' && (node.has(Flag.TypesOnly) || (node.flags & SPACES) === Flag.Type))) return [];
    const paths = context.memo.complete(() => apiPathsOf(context, node)).filter(isOutside);
    const readsResult = kind === 'use' && paths.every((path) => path.includes('('));
    return paths.length > 0 ? { paths, source: file!.symbols[source], readsResult, offset, line } : [];
  });
}

function isOutside(path: string): boolean {
  return !path.startsWith('?') && !path.includes('::');
}
