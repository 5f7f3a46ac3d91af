// Judges an import of a module, or of a name from one, that does not resolve after a change.
import { checkingFor } from '../../frameworks/registry';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { folderOf, foldersUpFrom, joinPath } from '../../languages/paths';
import { editingOf, type FileChange, type ReferenceFault } from './file-change';

/** How many similar imports are examined to learn whether imports of their kind resolve in this workspace. */
const MAX_PRECEDENTS = 8;

export function faultOfImport(
  site: SiteOutcome,
  was: SiteOutcome | undefined,
  change: FileChange,
): ReferenceFault | undefined {
  const { name, state } = site;
  if (was?.state === 'declared' && state !== 'declared')
    return { reason: `The import of ${name} no longer resolves.`, isSure: true };
  if (state !== 'missing' || was?.state === 'missing') return undefined;
  const reason = `The import of ${name} does not resolve.`;
  if (was) return { reason, isSure: true };
  if (change.oldFaults.has(`import ${name}`) || isOptional(site, change)) return undefined;
  // If the module could not be found before either, as a generated client cannot, one more import of it is no fault.
  if (precedents(change, (other) => tailOf(other) === tailOf(name)).includes('missing')) return undefined;
  // A prefix such as `@/` may be a bundler's alias that cannot be resolved here. The fault is sure only if other
  // imports with that prefix do resolve.
  const alias = checkingFor(change)?.aliasOf?.(name);
  if (alias === undefined) return { reason, isSure: !mayBeIgnored(name, change) };
  const others = precedents(change, (other) => other.startsWith(alias));
  if (others.includes('declared')) return { reason, isSure: !mayBeIgnored(name, change) };
  return others.length > 0 || alias === '/' ? undefined : { reason, isSure: false };
}

export function faultOfImportedName(
  site: SiteOutcome,
  was: SiteOutcome | undefined,
  change: FileChange,
): ReferenceFault | undefined {
  const { name, state, way, receiver } = site;
  if (state !== 'missing') return undefined;
  if (was) {
    const [target] = was.targets;
    const subject = target ? `${target.qualifiedName} of ${target.file}` : name;
    const wasKnown = was.state === 'declared' || (was.state === 'outside' && was.way === 'import');
    const reason = `${subject} can no longer be imported from there.`;
    return wasKnown ? { reason, isSure: !receiver?.isDynamic } : undefined;
  }
  if (way === 'foreign' || receiver?.isDynamic || change.oldFaults.has(`importName ${name}`)) return undefined;
  if (isOptional(site, change)) return undefined;
  const reason = `${name} is not declared where it is imported from.`;
  if (change.removedNames.has(name)) return { reason, isSure: true };
  const mayBeGenerated = checkingFor(change)?.generatesClasses && !isDeclaredAnywhere(name, change);
  return { reason, isSure: !editingOf(change)?.hasMacros && !mayBeGenerated && !mayBeIgnored(name, change) };
}

/** Whether the import is guarded, as by `try`, so that the module is allowed to be absent. */
function isOptional({ offset }: SiteOutcome, change: FileChange): boolean {
  const guard = checkingFor(change)?.guardsImport;
  return guard?.test(change.text().slice(0, offset).split('\n').slice(-2).join('\n')) ?? false;
}

function isDeclaredAnywhere(name: string, { language, after }: FileChange): boolean {
  const files = after.names({ language }).bound.get(name) ?? [];
  return files.some((each) => after.symbolsIn(each).some((symbol) => symbol.name === name));
}

/** How the imports with a similar specifier resolved before the change. */
function precedents({ language, before }: FileChange, isAlike: (specifier: string) => boolean): SiteOutcome['state'][] {
  const alike = [...before.names({ language }).imported].filter(([specifier]) => isAlike(specifier));
  return alike.slice(0, MAX_PRECEDENTS).flatMap(([specifier, importer]) => {
    return before.outcomesIn(importer).find(({ kind, name }) => kind === 'import' && name === specifier)?.state ?? [];
  });
}

/** The last two segments of a specifier, which are the same whichever folder the module is imported from. */
function tailOf(specifier: string): string {
  return specifier
    .split('/')
    .slice(-2)
    .join('/')
    .replace(/\.[cm]?[jt]s$/, '');
}

/** Whether a `.gitignore` names a segment of the specifier, so that the module may exist without being indexed. */
function mayBeIgnored(specifier: string, { file, after }: FileChange): boolean {
  const segments = new Set(specifier.split(/[/.]/).filter(Boolean));
  const lines = foldersUpFrom(folderOf(file)).flatMap(
    (folder) => after.project.read(joinPath(folder, '.gitignore'))?.split('\n') ?? [],
  );
  return lines.some((line) => segments.has(/^(?:[^#!]*\/)?([\w-]+)(?:\.\w+|\/\**)?\s*$/.exec(line)?.[1] ?? ''));
}
