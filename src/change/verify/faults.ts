// Decides whether a change has broken one site, given what the site was before.
import { checkingFor } from '../../frameworks/registry';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { languageOf } from '../../languages/registry';
import type { Counterpart } from './counterparts';
import { faultOfLostDirective } from './directives';
import { editingOf, type FileChange, type ReferenceFault } from './file-change';
import { faultOfLostField } from './generated-members';
import { faultOfImport, faultOfImportedName } from './imports';
import { faultOfLostMember, faultOfNewMember } from './members';
import { faultOfFreeName, faultOfLostAutoImport } from './names';

/** Matches the decorators that leave a function's parameters as they are. */
const SIGNATURE_KEEPING_DECORATOR =
  /(^|\.)(staticmethod|classmethod|abstractmethod|override|overload|final|cache|lru_cache|\w*contextmanager)$/;

export function isFaulty({ state, mismatch }: SiteOutcome): boolean {
  return state === 'missing' || mismatch !== undefined;
}

export function faultOf(site: SiteOutcome, change: FileChange): ReferenceFault | undefined {
  const counterpart = change.pairs.get(site);
  if (site.kind === 'overrides') return counterpart && faultOfOverride(site, counterpart.was, change);
  if (site.kind === 'omitted') return undefined;
  if (site.kind === 'import') return faultOfImport(site, counterpart?.was, change);
  // Go has a site for the interfaces that a type happens to satisfy. No code refers to them there.
  if (site.kind === 'implements' && site.offset === site.source?.nameStart) return undefined;
  if (counterpart && (site.kind === 'attribute' || site.kind === 'render'))
    return faultOfLostDirective(site, counterpart, change);
  const lostField = counterpart && faultOfLostField(site, counterpart.was, change);
  if (lostField || ['mention', 'key', 'keyword', 'attribute', 'render'].includes(site.kind)) return lostField;
  const isImportedCall = ['call', 'construct'].includes(site.kind) && site.way === 'import';
  if (isImportedCall && change.newTypeOnlyImports.has(site.name))
    return { reason: `${site.name} is called, but is imported only for the type checker.`, isSure: true };
  if (site.state === 'declared') return faultOfUse(site, counterpart, change);
  if (counterpart?.was.isAutoImported && counterpart.was.state === 'declared')
    return faultOfLostAutoImport(site, counterpart.was, change);
  if (site.kind === 'importName') return faultOfImportedName(site, counterpart?.was, change);
  // An unbound name may also resolve to an alias in the language's prelude, as in C#, and so seem to be imported.
  if (site.way === 'scope' || (site.isUnbound && counterpart?.was.state === 'declared'))
    return faultOfFreeName(site, change);
  return counterpart ? faultOfLostMember(site, counterpart, change) : faultOfNewMember(site, change);
}

/** Judges a site whose target is declared: it may have become inaccessible, or its arguments may no longer fit. */
function faultOfUse(
  site: SiteOutcome,
  counterpart: Counterpart | undefined,
  change: FileChange,
): ReferenceFault | undefined {
  const { targets, mismatch } = site;
  const was = counterpart?.was;
  const isHidden = (each: SiteOutcome): boolean =>
    each.targets.length > 0 && each.targets.every((target) => !isAccessible(target, change.file));
  const name = targets[0]?.qualifiedName ?? site.name;
  if (was?.state === 'declared' && isHidden(site) && !isHidden(was))
    return { reason: `${name} is no longer visible from this file.`, isSure: true };
  if (counterpart?.isUntouched && site.kind === 'use' && isProperty(counterpart.was) && isPlainMethod(site))
    return { reason: `${name} is no longer a property, and has to be called.`, isSure: false };
  if (
    !mismatch ||
    (was ? was.mismatch?.problem === mismatch.problem : change.oldFaults.has(`${site.kind} ${site.name}`))
  )
    return undefined;
  const reason = `${name} ${mismatch.problem}.`;
  const decoration = (each: SiteOutcome): string => each.targets.flatMap(wrappingDecoratorsOf).join();
  // An unchanged call that used to fit is surely broken, unless a changed decorator may supply the arguments.
  if (counterpart?.isUntouched && was?.state === 'declared')
    return { reason, isSure: !was.mismatch && decoration(was) === decoration(site) };
  // A doubtful mismatch is reported only if the same site resolved into the workspace before.
  if ((!mismatch.isSure && was?.state !== 'declared') || mayBeSpread(site, change)) return undefined;
  return { reason, isSure: mismatch.isSure && targets.length > 0 && decoration(site) === '' };
}

function isProperty({ targets }: SiteOutcome): boolean {
  return targets.some((target) => target.decorators?.some((each) => checkingFor(target)?.makesProperty?.test(each)));
}

function isPlainMethod({ targets }: SiteOutcome): boolean {
  return targets.length > 0 && targets.every(({ kind, decorators }) => kind === 'method' && !decorators?.length);
}

/** Whether the only argument is a call, whose results may stand for several arguments, as in Go's `f(g())`. */
function mayBeSpread({ mismatch, offset, name }: SiteOutcome, change: FileChange): boolean {
  if (!editingOf(change)?.spreadsResults || !mismatch?.problem.endsWith('given 1')) return false;
  return /^\(\s*[\w.]+[([]/.test(change.text().slice(offset + name.length));
}

function faultOfOverride(site: SiteOutcome, was: SiteOutcome, change: FileChange): ReferenceFault | undefined {
  const [method, base] = [site.source, was.targets[0]];
  if (!method || !base) return undefined;
  if (site.mismatch && !was.mismatch) {
    // Python lets an override differ, as long as nobody calls it through the base.
    const isSure = editingOf(change)?.takesReceiver === undefined;
    return { reason: `${method.qualifiedName} ${site.mismatch.problem}.`, isSure };
  }
  if (site.targets.length > 0) return undefined;
  const isSure = editingOf(change)?.claimsOverride?.(method) ?? false;
  return { reason: `${method.qualifiedName} no longer overrides ${base.qualifiedName} of ${base.file}.`, isSure };
}

function isAccessible(target: GraphSymbol, from: string): boolean {
  return editingOf(target)?.isAccessible?.(target, target.file, from) ?? true;
}

/** The decorators that may have changed a function's parameters. Those of a compiled language cannot. */
function wrappingDecoratorsOf(symbol: GraphSymbol): string[] {
  const { decorators = [] } = symbol;
  return languageOf(symbol)?.semantics?.isCompiled
    ? []
    : decorators.filter((each) => !SIGNATURE_KEEPING_DECORATOR.test(each));
}
