// Finds the code that referred to symbols which a change has removed. The edges to those symbols are gone too, so the
// references are found by name, among the unknown sites of files that could have used them.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { languageOf } from '../../languages/registry';
import type { SymbolFact } from '../../syntax/symbols';
import { folderOf } from '../../workspace/paths';
import type { Graph } from '../graph';
import type { UnknownSite } from '../model';
import type { DependentNode } from './dependents';
import { symbolOnLine } from './find-symbols';

/** A possible reference to a removed symbol. `via` is the id that the symbol had. */
export type OrphanedReference = DependentNode & { via: string };

const ROLES = { call: 'runs', use: 'uses', import: 'names', mention: 'uses' } as const;
const WORD = /[\p{ID_Continue}$]+/gu;

/** `removed` holds the symbols that `file` no longer declares, but not the members of those symbols. */
export function orphansOf(graph: Graph, file: string, removed: readonly SymbolFact[]): OrphanedReference[] {
  const named = groupBy(removed, ({ name }) => name);
  const users = new Set(graph.links(file, 'incoming').map(({ sourceFile }) => sourceFile));
  const unknown = [...named.keys()].flatMap((name) => {
    const sites = graph.unknownsNamed(name);
    const importers = new Set(sites.filter(({ kind }) => kind === 'import').map((site) => site.file));
    // A site counts if its file refers to `file`, fails to import the name, or is in the same folder, as in a package.
    return sites.filter(
      (site) => users.has(site.file) || importers.has(site.file) || folderOf(site.file) === folderOf(file),
    );
  });
  const found = new Set(unknown.map((site) => site.file));
  const mentioned = graph.file(file)
    ? []
    : mentionsOfDeletedSymbols(graph, file, new Set(named.keys())).filter((site) => !found.has(site.file));
  return [...unknown, ...mentioned].map(({ name, source, file: where, line, kind }) => {
    const via = `${file}::${named.get(name)![0]!.key}`;
    return { id: source, file: where, line, role: ROLES[kind], confidence: 'possible', via };
  });
}

/** The files that load a deleted file, but are not among the `known` users of its symbols. A test may only mock it. */
export function orphanedImportsOf(
  graph: Graph,
  deleted: string,
  known: readonly OrphanedReference[],
): OrphanedReference[] {
  const users = new Set(known.map(({ file }) => file));
  return graph
    .importsOfDeleted(deleted)
    .filter(({ file }) => !users.has(file))
    .map(({ file, line }) => ({ id: file, file, line, role: 'runs', confidence: 'resolved', via: deleted }));
}

/**
 * Searches text for the symbols of a deleted file. An import of that file can be mistaken for an import of an outside
 * package, and then leaves no unknown site. So each file that contains the deleted file's base name is searched for the
 * names, except for names that it declares itself or gets from another file.
 */
function mentionsOfDeletedSymbols(graph: Graph, deleted: string, names: Set<string>): Omit<UnknownSite, 'offset'>[] {
  const stem = posix.parse(deleted).name;
  const namesakes = new Map([...names].flatMap((name) => graph.symbolsNamed(name).map(({ id }) => [id, name])));
  const project = graph.project();
  const sameLanguageFiles = graph
    .files()
    .filter((file) => languageOf(file)?.semantics === languageOf(deleted)?.semantics);
  return sameLanguageFiles.flatMap(({ path }) => {
    const text = project.read(path) ?? '';
    if (!text.includes(stem) || !text.match(WORD)?.includes(stem)) return [];
    const known = [
      ...graph.symbolsIn(path).map(({ id }) => id),
      ...graph.links(path, 'outgoing').map(({ target }) => target),
    ];
    const boundElsewhere = new Set(known.map((id) => namesakes.get(id)));
    return text.split(/\r\n?|\n/).flatMap((content, index) =>
      (content.match(WORD) ?? [])
        .filter((name) => names.has(name) && !boundElsewhere.has(name))
        .map((name) => {
          const source = symbolOnLine(graph, path, index + 1)?.id ?? path;
          return { kind: 'mention' as const, name, source, file: path, line: index + 1 };
        }),
    );
  });
}
