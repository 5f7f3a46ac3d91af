// Judges a tag, an attribute or a pipe in a template, which a directive of the workspace answered before a change.
import type { SiteOutcome } from '../../graph/resolution/workspace-view';
import type { Counterpart } from './counterparts';
import type { FileChange, ReferenceFault } from './file-change';

/** Matches the marks of a binding, a structural directive and a pipe. A plain attribute may be the element's own. */
const BINDING_MARK = /[[(*]$|\|\s*$/;

/** What no directive offers counts as outside, since a library or the browser may offer it. */
export function faultOfLostDirective(
  site: SiteOutcome,
  { was, isUntouched }: Counterpart,
  change: FileChange,
): ReferenceFault | undefined {
  const [target] = was.targets;
  if (!target || !isUntouched || site.state !== 'outside' || site.way !== 'scope' || hasLostComponent(change))
    return undefined;
  const isBound = BINDING_MARK.test(change.text().slice(Math.max(0, site.offset - 4), site.offset));
  return {
    reason: `${site.name} no longer leads to ${target.qualifiedName} of ${target.file}.`,
    isSure: site.kind === 'render' || isBound,
  };
}

/** A template that no component shows any more is not compiled, so nothing in it is broken. */
function hasLostComponent({ oldSites, sites }: FileChange): boolean {
  const readsMember = ({ way }: SiteOutcome): boolean => way === 'member';
  return oldSites.some(readsMember) && !sites.some(readsMember);
}
