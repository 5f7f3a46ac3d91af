// Judges the names that a framework derives from a model's fields: keywords such as `title__icontains=`, and members
// such as `get_status_display` or a relation's `related_name`.
import { checkingFor } from '../../frameworks/registry';
import type { GraphSymbol } from '../../graph/model';
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { FileChange, ReferenceFault } from './file-change';

/** The fault of a site that led to a field before the change, and no longer does. */
export function faultOfLostField(site: SiteOutcome, was: SiteOutcome, change: FileChange): ReferenceFault | undefined {
  const field = lostFieldOf(site, was);
  // If the receiver or the model does not resolve any more, the fault lies there.
  if (!field || site.state === 'declared' || site.state === 'unknown') return undefined;
  if (site.kind !== 'keyword' && site.way !== was.way) return undefined;
  // The keywords of a constructor are compared with its fields by `keys.ts`.
  if (site.kind === 'keyword' && site.way === 'scope' && was.targets.length > 0) return undefined;
  const isGone = !change.after.symbolsIn(field.file).some(({ key }) => key === field.key);
  const mayBeReplaced =
    change.addedNames.has(field.name) ||
    change.newTexts.some((text) => checkingFor(change)?.mayAddMember?.(site.name, text));
  const subject = `${field.qualifiedName} of ${field.file}`;
  const reason =
    site.name === field.name ? `${subject} is no longer declared.` : `${subject} no longer gives ${site.name}.`;
  return { reason, isSure: isGone && !mayBeReplaced };
}

/** A name that spells several fields, as `findByNameAndCity` does, is broken by the loss of any. */
function lostFieldOf(site: SiteOutcome, was: SiteOutcome): GraphSymbol | undefined {
  const kept = fieldsOf(site).map(({ name }) => name);
  if (kept.length === 0) return fieldsOf(was)[0];
  return was.origins?.find(({ symbol, givesName }) => givesName && !kept.includes(symbol.name))?.symbol;
}

function fieldsOf({ kind, targets, origins = [] }: SiteOutcome): GraphSymbol[] {
  return [...(kind === 'keyword' ? targets : []), ...origins.map(({ symbol }) => symbol)];
}
