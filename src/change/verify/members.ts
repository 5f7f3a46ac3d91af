// Judges the use of a member that its receiver does not declare after a change.
import { checkingFor } from '../../frameworks/registry';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import { patternForName } from '../../languages/checking';
import { languageOf } from '../../languages/registry';
import type { Counterpart } from './counterparts';
import { editingOf, isNominallyTyped, type FileChange, type ReferenceFault } from './file-change';

/** Matches an assignment to a member. `patternForName` puts the member's name in the place of `NAME`. */
const ASSIGNMENT = /\.NAME\s*=[^=]/;

/** Judges a use that was there before the change. */
export function faultOfLostMember(
  site: SiteOutcome,
  { was, isUntouched }: Counterpart,
  change: FileChange,
): ReferenceFault | undefined {
  const [target] = was.targets;
  const isRemoved = change.removedNames.has(site.name);
  if (was.state !== 'declared' && !(was.state === 'outside' && was.way === 'import')) return undefined;
  const reason = `${target ? `${target.qualifiedName} of ${target.file}` : site.name} is no longer declared.`;
  if (isAbsent(site, change)) {
    // A member without a symbol exists by being assigned, and this file still assigns it.
    if (!target && !areTypesEnforced(change) && patternForName(ASSIGNMENT, site.name).test(change.text()))
      return undefined;
    const isGone = target !== undefined && !change.after.symbolsIn(target.file).some(({ key }) => key === target.key);
    // Without a compiler, a member may have moved to subclasses, or be assigned from elsewhere.
    const isLost =
      areTypesEnforced(change) || site.receiver?.isModule === true || (isGone && !change.addedNames.has(site.name));
    return { reason, isSure: isRemoved || (isLost && (isUntouched || isGone)) };
  }
  // If the receiver itself does not resolve, the fault lies with its import or its value, and is reported there.
  if (!site.receiver || site.receiver.isInherited || was.mayBeOutside || (!isRemoved && !isUntouched)) return undefined;
  if (target && overrodeOutsideMember(target, change)) return undefined;
  return { reason, isSure: target !== undefined && isNominallyTyped(target) };
}

/**
 * Judges a use that the change has added. It is lenient, since a member that seems to be missing mostly exists at run
 * time.
 */
export function faultOfNewMember(site: SiteOutcome, change: FileChange): ReferenceFault | undefined {
  const { kind, name } = site;
  if (site.way !== 'member' || !isAbsent(site, change) || change.oldFaults.has(`${kind} ${name}`)) return undefined;
  const { receiver } = site;
  // Only a module, or a class whose types a compiler checks, is known to have no members but those it declares.
  const isClosed = receiver?.isModule === true || (receiver?.isClass === true && areTypesEnforced(change));
  const isSure = isClosed && !receiver.mayBeMisparsed && !editingOf(change)?.hasMacros;
  if (change.removedNames.has(name)) return { reason: `${name} has been removed.`, isSure };
  const checking = checkingFor(change);
  if (!checking || editingOf(change)?.hasMacros || checking.universalMembers?.test(name)) return undefined;
  // A module can be given attributes from elsewhere, but a function that is called is seldom one of them.
  const isCalled = kind === 'call' || kind === 'construct';
  const isOwn = receiver?.isModule === true || receiver?.isClass === true;
  if (!isOwn || (!isCalled && !areTypesEnforced(change)) || isAssignedIn(name, change.newTexts)) return undefined;
  return { reason: `${name} is not declared.`, isSure };
}

/** Whether a text assigns the member, or has its name as a string, as a call of `setattr` does. */
function isAssignedIn(name: string, texts: readonly string[]): boolean {
  return texts.some(
    (text) => patternForName(ASSIGNMENT, name).test(text) || patternForName(/["']NAME["']/, name).test(text),
  );
}

/** Whether neither the workspace nor a base class outside it has the member. */
function isAbsent({ state, receiver, name }: SiteOutcome, change: FileChange): boolean {
  if (receiver?.isDynamic) return false;
  if (state === 'missing') return true;
  return (
    receiver?.isInherited === false && !change.newTexts.some((text) => checkingFor(change)?.mayAddMember?.(name, text))
  );
}

function areTypesEnforced(change: FileChange): boolean {
  const { file, after } = change;
  return (
    checkingFor(change)?.enforcesTypes?.(file, after.project) ?? languageOf(change)?.semantics?.isCompiled === true
  );
}

/** Whether the removed member overrode one of an outside base: it was marked as an override, or it called `super`. */
function overrodeOutsideMember(member: GraphSymbol, { before }: FileChange): boolean {
  if (editingOf(member)?.claimsOverride?.(member)) return true;
  const text = before.project.read(member.file)?.slice(member.start, member.end) ?? '';
  return [`super().${member.name}(`, `super.${member.name}(`].some((call) => text.includes(call));
}
