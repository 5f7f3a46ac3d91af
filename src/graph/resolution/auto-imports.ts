// Looks up the names that a build tool imports for a file, or that an application registers for it. The language lists
// the places that may have a name (`languages/auto-imports.ts`), and the first that has it wins.
import type { AutoImportSource, RegisteredName, ScannedName } from '../../languages/auto-imports';
import type { Semantics } from '../../languages/semantics';
import { ReverseIndex, SPACES } from '../../syntax/expressions';
import { addTo, type Node } from './code';
import type { Context } from './context';
import { anyOf, firstOf, isMissing, MISSING, type LookUpResult, type MemberQuery } from './look-up-result';
import { findBuiltin, findInPrelude, listedNodes, moduleValue } from './modules';
import { alternativesOf, type Value } from './values';

/** Looks up a name that no scope declares. An import that is added for it hides a global, as any import does. */
export function findUndeclared(context: Context, { name, flags, file }: Node): LookUpResult {
  const [from, space] = [file.semantics, flags & SPACES];
  const isOpen = !file.isPrelude && !findInPrelude(context, from, name, space);
  const key = isOpen ? from.autoImports?.namespaceOf(file.path, context.project) : undefined;
  const imported = key === undefined ? undefined : findAutoImport(context, key, { name, space, from });
  return imported && !isMissing(imported) ? imported : findBuiltin(context, from, name, space);
}

/** Undefined if the namespace is an ordinary one. */
export function findAutoImport(context: Context, key: string, query: MemberQuery): LookUpResult | undefined {
  const { name, space, from } = query;
  if (!from.autoImports?.isNamespace(key)) return undefined;
  return context.lookUps(key).get(`${space} ${name}`, () => {
    const lists = from.autoImports!.sourcesOf(key, name, context.project);
    const found = oneOf(lists.map((sources) => findInFirst(context, sources, query)));
    return isMissing(found) ? found : { ...found, isAutoImported: true };
  });
}

function findInFirst(context: Context, sources: readonly AutoImportSource[], query: MemberQuery): LookUpResult {
  for (const source of sources) {
    const found = findInSource(context, source, { ...query, name: source.name });
    if (!isMissing(found)) return found;
  }
  return MISSING;
}

function findInSource(context: Context, source: AutoImportSource, query: MemberQuery): LookUpResult {
  const { from } = query;
  if ('specifier' in source)
    return context.member(moduleValue(context, { kind: 'outside', name: source.specifier }, from), query);
  // A file with `export *` from a package seems to have every name, so only a declaration counts.
  const declaredIn = (object: Value): LookUpResult => {
    const found = context.member(object, query);
    return found.members.some(({ node }) => !node.file.isPrelude) ? found : MISSING;
  };
  if ('entries' in source) return oneOf(registeredObjects(context, source, from).map(declaredIn));
  const exportedBy = (path: string): LookUpResult => declaredIn(moduleValue(context, { kind: 'file', path }, from));
  return 'scanned' in source
    ? firstOf(mayExport(context, source, from), exportedBy)
    : anyOf(source.files.map(exportedBy));
}

/** The files that export the name themselves, and then those that pass on the exports of others. */
function mayExport(context: Context, { scanned, key, name }: ScannedName, from: Semantics): string[] {
  const index = context.project.memo(`exports of ${key}`, () => {
    const [byName, open] = [new Map<string, string[]>(), new Set<string>()];
    for (const path of scanned) {
      const module = moduleValue(context, { kind: 'file', path }, from);
      if (module.kind !== 'instance') continue;
      for (const exported of context.memberNames(module.shape)) addTo(byName, exported, path);
      if (module.shape.parts('open').length > 0) open.add(path);
    }
    return { byName, open };
  });
  return [...(index?.byName.get(name) ?? []), ...(index?.open ?? [])];
}

/** Each listed node is a tuple of what was registered with, and an object. */
function registeredObjects(context: Context, source: RegisteredName, from: Semantics): Value[] {
  const mayBeRegistrar = (value: Value): boolean => {
    if (value.kind === 'outside') return source.registrars.test(value.name);
    return value.kind === 'instance' ? value.shape.file.isPrelude : value.kind !== 'class';
  };
  return source.entries
    .flatMap((entry) => listedNodes(context, ReverseIndex.registrations, entry, from))
    .filter(
      ({ file, operand }) =>
        source.isVisible(file.path) && alternativesOf(context.evaluate(operand)).some(mayBeRegistrar),
    )
    .map((node) => context.evaluate(node.of[1]!));
}

/** Combines the results of which only one holds at run time. */
function oneOf(results: readonly LookUpResult[]): LookUpResult {
  const distinct = [...new Map(results.map((each) => [each.members[0]?.node, each])).values()].filter(
    (each) => !isMissing(each),
  );
  return distinct.length > 1 ? { ...anyOf(distinct), isUncertain: true } : (distinct[0] ?? MISSING);
}
