// Says what code gets from a file that it loads whole, as through a glob. It may use any export without naming it.
import { Flag } from '../../syntax/expressions';
import type { Node } from './code';
import type { Context } from './context';
import { dependsOn } from './dependencies';
import { declarationsOf, symbolsOf } from './targets';
import { NO_ENV } from './values';

/**
 * The file's top-level code, whose index is -1, the symbols that it exports, and their public methods. The name of
 * `load`, an `import` expression, is the only export that is taken, unless it is empty. The result is empty for a file
 * that is not code.
 */
export function loadedFrom(context: Context, path: string, load: Node): { path: string; symbol: number }[] {
  context.memo.read(dependsOn.text(path));
  const code = context.sources.code(path);
  if (!code) return [];
  const module = { kind: 'instance', shape: code.module, env: NO_ENV } as const;
  const named = (load.name === '' ? context.memberNames(code.module) : [load.name]).flatMap((name) => {
    const found = context.member(module, { name, space: Flag.Value, from: code.semantics });
    return symbolsOf(declarationsOf(context, found).members).filter(({ file }) => !file.isPrelude);
  });
  const owners = new Set(named.flatMap(({ file, number }) => (file === code ? number : [])));
  // The methods of an object that is exported without a name, as by `export default { … }`, have no owner.
  if (load.name === '' || named.length === 0) owners.add(-1);
  const methods = code.symbols.flatMap(({ kind, parent, exported }, symbol) =>
    kind === 'method' && exported && owners.has(parent) ? { path, symbol } : [],
  );
  return [{ path, symbol: -1 }, ...named.map(({ file, number }) => ({ path: file.path, symbol: number })), ...methods];
}
