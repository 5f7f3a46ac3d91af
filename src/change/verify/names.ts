// Judges a free name: one that no scope, import or file of the workspace declares after a change.
//
// The result depends on the name's origin, which is the language's guess at where such a name could still come from:
// the built-ins, a wildcard import, another script and so on. `NameOrigin` lists the cases.
import { checkingFor } from '../../frameworks/registry';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { NameOrigin } from '../../languages/checking';
import { editingOf, isNominallyTyped, type FileChange, type ReferenceFault } from './file-change';

export function faultOfFreeName(site: SiteOutcome, change: FileChange): ReferenceFault | undefined {
  const was = change.pairs.get(site)?.was;
  if (site.name === '' || (was && !isBound(was))) return undefined;
  // An import of what a tool imports anyway can be dropped.
  if (site.isAutoImported && site.state !== 'missing' && !was?.targets.length) return undefined;
  // An outside base or a wildcard import may supply the name. For a type, the language's `originOf` decides that.
  const isExplained = !site.isUnbound && !(site.isType && site.state === 'outside');
  const wasLocal = !was && change.wasLocal(site);
  if (!was && !wasLocal && isExplained) return undefined;
  const origin = originOf(site, change);
  if (was) return faultOfLostName(site, was, origin, change);
  return wasLocal ? faultOfLostLocal(site, origin, change) : faultOfNewName(site, origin, change);
}

/** Judges a use whose name a tool imported from the workspace before the change, or an application registered. */
export function faultOfLostAutoImport(site: SiteOutcome, was: SiteOutcome, change: FileChange): ReferenceFault {
  const [target] = was.targets;
  const subject = target ? `${target.qualifiedName} of ${target.file}` : site.name;
  const isGone = site.state === 'missing' || site.kind === 'importName';
  const isSure = isGone && originOf(site, change) !== 'unseen';
  return { reason: `${subject} is no longer registered or imported automatically as ${site.name}.`, isSure };
}

function originOf(site: SiteOutcome, change: FileChange): NameOrigin {
  const { name, isType } = site;
  const free = {
    name,
    isType,
    isCalled: site.kind === 'call',
    path: change.file,
    text: change.text(),
    project: change.after.project,
  };
  return checkingFor(change)?.originOf(free) ?? (site.state === 'missing' ? 'generated' : 'unseen');
}

function isBound({ state, way }: SiteOutcome): boolean {
  return state === 'declared' || way === 'import';
}

/** Judges a use whose name was declared or imported before the change. */
function faultOfLostName(
  site: SiteOutcome,
  was: SiteOutcome,
  origin: NameOrigin,
  change: FileChange,
): ReferenceFault | undefined {
  const [target] = was.targets;
  const subject = target ? `${target.qualifiedName} of ${target.file}` : site.name;
  if (origin === 'builtin') {
    // It is usual to drop a polyfill in favour of the built-in. But a JSX component is never a built-in.
    const isElement = site.kind === 'call' && change.text()[site.offset - 1] === '<';
    if (isElement) return { reason: `${subject} is no longer declared or imported.`, isSure: true };
    return target && site.kind !== 'call' ? builtInFault(site) : undefined;
  }
  const reason = `${subject} is no longer declared, exported or imported.`;
  if (isGlobal(site, origin, change)) return doubtfulGlobalFault(reason, origin);
  const mayBeDeclaredUnseen =
    origin === 'unseen' || (site.state !== 'missing' && !site.isUnbound && !site.isType && was.way !== 'import');
  if (!mayBeDeclaredUnseen) return { reason, isSure: !hasGainedErrors(change) };
  // An import is often dropped because a wildcard covers it. But no outside wildcard supplies a workspace's symbol.
  if (!target) return site.state === 'missing' ? { reason, isSure: false } : undefined;
  return { reason, isSure: site.state !== 'missing' && !hasGainedImports(change) && isNominallyTyped(change) };
}

/** Judges a use of what seems to have been a local variable. Locals have no sites, so only the line tells that. */
function faultOfLostLocal(site: SiteOutcome, origin: NameOrigin, change: FileChange): ReferenceFault | undefined {
  if (origin === 'builtin') return builtInFault(site);
  if (isGlobal(site, origin, change)) return doubtfulGlobalFault(`${site.name} is no longer declared.`, origin);
  return {
    reason: `${site.name} is no longer declared.`,
    isSure: site.isUnbound && origin !== 'unseen' && !hasGainedErrors(change),
  };
}

function faultOfNewName(site: SiteOutcome, origin: NameOrigin, change: FileChange): ReferenceFault | undefined {
  const { name, kind } = site;
  if (origin === 'builtin' || origin === 'unseen') return undefined;
  const isRemoved = change.removedNames.has(name);
  if (!isRemoved && (origin === 'scripts' || !checkingFor(change))) return undefined;
  const wasFree = change.oldSites.some((each) => each.name === name && each.way === 'scope' && !isBound(each));
  // The file used this name without a declaration before the change too, and is assumed to have worked.
  if (wasFree) return undefined;
  // A macro's arguments are parsed as code, although the macro may treat them as plain words.
  const mayBeMacroWord = editingOf(change)?.hasMacros === true && kind === 'use' && !/^\p{Lu}/u.test(name);
  if (mayBeMacroWord) return undefined;
  const reason = isRemoved ? `${name} has been removed.` : `${name} is not declared or imported.`;
  if (isGlobal(site, origin, change))
    return change.importedNames.has(name) ? doubtfulGlobalFault(reason, origin) : undefined;
  const parsesCleanly = !change.after.hasSyntaxErrors(change.file);
  // An outside base may have a nested type of this name, but hardly if the changed files used to import the name.
  const isKnown = site.isUnbound ? isRemoved || isBoundAnywhere(name, change) : change.importedNames.has(name);
  if (isKnown) return { reason, isSure: parsesCleanly };
  if (origin === 'installed' || !parsesCleanly || !site.isUnbound || change.oldFaults.has(`${kind} ${name}`))
    return undefined;
  // If other names were missing already, then something that cannot be seen declares names for this file.
  const hadMissingNames = change.oldSites.some(({ state, isUnbound }) => state === 'missing' && isUnbound);
  return { reason, isSure: origin === 'nowhere' && !hadMissingNames };
}

/** Another file's use of the same global may be a mistake as well, unless the files are known to share their names. */
function doubtfulGlobalFault(reason: string, origin: NameOrigin): ReferenceFault | undefined {
  return origin === 'unseen' || origin === 'scripts' ? undefined : { reason, isSure: false };
}

function builtInFault({ name }: SiteOutcome): ReferenceFault {
  return { reason: `${name} is no longer declared here, and now means the built-in of that name.`, isSure: false };
}

/** Whether the name was in use as a global before the change, or another script declares it. */
function isGlobal(
  { name, isType }: SiteOutcome,
  origin: NameOrigin,
  { file, language, before, after }: FileChange,
): boolean {
  if (!checkingFor(after.parsedFile(file))?.hasGlobals) return false;
  if (before.names({ language })[isType ? 'globalTypes' : 'globalValues'].has(name)) return true;
  return origin === 'scripts' && (after.names({ language }).bound.get(name) ?? []).some((other) => other !== file);
}

function isBoundAnywhere(name: string, { language, before, after }: FileChange): boolean {
  return [before, after].some((view) => view.names({ language }).bound.has(name));
}

/** Whether the change has added or edited an import from outside the workspace, which may supply the name. */
function hasGainedImports({ sites, pairs }: FileChange): boolean {
  return sites.some((site) => site.kind === 'import' && site.state !== 'declared' && !pairs.get(site)?.isUntouched);
}

/** Whether the file has its first syntax errors. A declaration may then lie in code that could not be parsed. */
function hasGainedErrors({ before, after, file }: FileChange): boolean {
  return after.hasSyntaxErrors(file) && !before.hasSyntaxErrors(file);
}
