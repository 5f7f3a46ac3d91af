// Decides whether a change has broken one site, given what the site was before.
import type { GraphSymbol } from '../../graph/model';
import type { Outcome } from '../../graph/resolution/outcomes';
import type { Editing } from '../../languages/editing';
import { languageOf } from '../../languages/registry';
import type { Counterpart } from './counterparts';

export interface FileChange {
  file: string;
  pairs: ReadonlyMap<Outcome, Counterpart>;
  /** The file has a new import from outside the workspace, which may bring any name. */
  gainedImports: boolean;
  removedNames: ReadonlySet<string>;
  /** The kinds and names of the sites that were at fault in any changed file, since code can move between them. */
  oldFaults: ReadonlySet<string>;
}

export interface Fault {
  reason: string;
  isSure: boolean;
}

/** Decorators that leave a function's parameters as they are. */
const TRANSPARENT =
  /(^|\.)(staticmethod|classmethod|abstractmethod|override|overload|final|cache|lru_cache|\w*contextmanager)$/;

export function isFaulty({ state, misfit }: Outcome): boolean {
  return state === 'missing' || misfit !== undefined;
}

export function faultOf(site: Outcome, change: FileChange): Fault | undefined {
  const counterpart = change.pairs.get(site);
  if (site.kind === 'overrides') return counterpart && faultOfOverride(site, counterpart.was, change.file);
  if (site.kind === 'import') return faultOfImport(site, counterpart?.was, change);
  // Go has a site for the interfaces that a type happens to satisfy.
  if (site.kind === 'implements' && site.offset === site.source?.nameStart) return undefined;
  if (site.kind === 'mention' || site.kind === 'key') return undefined;
  if (site.state === 'declared') return faultOfUse(site, counterpart, change);
  return counterpart ? faultOfLoss(site, counterpart, change) : faultOfNewName(site, change);
}

function faultOfImport({ name, state }: Outcome, was: Outcome | undefined, change: FileChange): Fault | undefined {
  if (was?.state === 'declared' && state !== 'declared')
    return { reason: `The import of ${name} no longer resolves.`, isSure: true };
  const isNew = was ? was.state !== 'missing' : !change.oldFaults.has(`import ${name}`);
  return state === 'missing' && isNew ? { reason: `The import of ${name} does not resolve.`, isSure: true } : undefined;
}

/** The name led somewhere, and now does not lead into the workspace. */
function faultOfLoss(site: Outcome, { was, isUntouched }: Counterpart, change: FileChange): Fault | undefined {
  const [target] = was.targets;
  const subject = target ? `${target.qualifiedName} of ${target.file}` : site.name;
  const reason =
    site.kind === 'importName'
      ? `${subject} can no longer be imported from there.`
      : `${subject} is no longer declared, exported or imported.`;
  if (site.state === 'missing') {
    const wasKnown = was.state === 'declared' || (was.state === 'outside' && was.way === 'import');
    // A field that is only ever assigned has no declaration to miss.
    const isSure = site.way !== 'member' || (isUntouched && target !== undefined) || change.removedNames.has(site.name);
    return wasKnown ? { reason, isSure } : undefined;
  }
  // What comes through an import or from another value is that one's fault, if it is a fault at all.
  if (!target || site.way === 'import' || site.way === 'foreign') return undefined;
  if (site.way === 'scope') {
    const semantics = languageOf(change.file)?.semantics;
    const isBuiltIn = !semantics?.hasOverloads && site.kind === 'call' && semantics?.isBuiltin(site.name, false);
    return isBuiltIn || change.gainedImports ? undefined : { reason, isSure: true };
  }
  if (!change.removedNames.has(site.name) && !isUntouched) return undefined;
  // A base that cannot be seen may have the member. Where overrides say so, it had none if this did not.
  const editing = editingOf(target.file);
  if (editing?.claimsOverride?.(target)) return undefined;
  return { reason, isSure: languageOf(target.file)?.semantics?.hasOverloads === true && site.kind !== 'importName' };
}

/** Of a site that the change has written. Most names that are missing are declared in a way that cannot be seen. */
function faultOfNewName({ kind, name, state, way }: Outcome, change: FileChange): Fault | undefined {
  if (state !== 'missing' || name === '' || change.oldFaults.has(`${kind} ${name}`)) return undefined;
  if (kind === 'importName' && way !== 'foreign') {
    const isSure = !editingOf(change.file)?.hasMacros || change.removedNames.has(name);
    return { reason: `${name} is not declared where it is imported from.`, isSure };
  }
  if (way === 'import') return undefined;
  if (change.removedNames.has(name)) return { reason: `${name} has been removed.`, isSure: way === 'scope' };
  return kind === 'call' || kind === 'construct' ? { reason: `${name} is not declared.`, isSure: false } : undefined;
}

function faultOfUse(site: Outcome, counterpart: Counterpart | undefined, change: FileChange): Fault | undefined {
  const { targets, misfit } = site;
  const was = counterpart?.was;
  const isHidden = (each: Outcome): boolean =>
    each.targets.length > 0 && each.targets.every((target) => !isAccessible(target, change.file));
  const name = targets[0]?.qualifiedName ?? site.name;
  if (was?.state === 'declared' && isHidden(site) && !isHidden(was))
    return { reason: `${name} is no longer visible from this file.`, isSure: true };
  if (!misfit || (was ? was.misfit?.problem === misfit.problem : change.oldFaults.has(`${site.kind} ${site.name}`)))
    return undefined;
  const reason = `${name} ${misfit.problem}.`;
  const decoration = (each: Outcome): string => each.targets.flatMap(wrappersOf).join();
  if (counterpart?.isUntouched && was?.state === 'declared')
    return { reason, isSure: !was.misfit && decoration(was) === decoration(site) };
  const mayBeSpread = editingOf(change.file)?.spreadsResults && misfit.problem.endsWith('given 1');
  return { reason, isSure: misfit.isSure && targets.length > 0 && decoration(site) === '' && !mayBeSpread };
}

function faultOfOverride(site: Outcome, was: Outcome, file: string): Fault | undefined {
  const [method, base] = [site.source, was.targets[0]];
  if (!method || !base) return undefined;
  if (site.misfit && !was.misfit) {
    // Python lets an override differ, as long as nobody calls it through the base.
    const isSure = editingOf(file)?.takesReceiver === undefined;
    return { reason: `${method.qualifiedName} ${site.misfit.problem}.`, isSure };
  }
  if (site.targets.length > 0) return undefined;
  const isSure = editingOf(file)?.claimsOverride?.(method) ?? false;
  return { reason: `${method.qualifiedName} no longer overrides ${base.qualifiedName} of ${base.file}.`, isSure };
}

function isAccessible(target: GraphSymbol, from: string): boolean {
  return editingOf(target.file)?.isAccessible?.(target, target.file, from) ?? true;
}

/** The decorators that may have given a symbol other parameters. Those of compiled languages cannot. */
function wrappersOf({ file, decorators = [] }: GraphSymbol): string[] {
  return languageOf(file)?.semantics?.hasOverloads ? [] : decorators.filter((each) => !TRANSPARENT.test(each));
}

function editingOf(file: string): Editing | undefined {
  return languageOf(file)?.editing;
}
