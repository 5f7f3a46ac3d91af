// The analyses that run on each file in a worker, while its syntax tree is at hand.
import { profileOf } from '../findings/profile/derive';
import { PROFILE } from '../findings/profile/profile';
import { namingStringsOf, NAMING_STRINGS } from '../graph/gaps/mentions/naming-strings';
import type { Attachment } from '../graph/model';
import type { ParsedSource } from '../languages/read-source';
import { isTemplate } from '../languages/registry';
import { TEXT_NOTES, textNotesOf } from '../search/bias/text-notes';
import { evidenceOf } from '../search/evidence/evidence';
import { EVIDENCE } from '../search/segment';
import { SECURITY_HINT, securityHintOf } from '../security/hints';

/** Each result is stored with the file under its name: see `Graph.attachment`. A new analysis is one line here. */
const ANALYSES: Record<string, (source: ParsedSource, path: string) => Attachment> = {
  [EVIDENCE]: evidenceOf,
  [PROFILE]: profileOf,
  [SECURITY_HINT]: securityHintOf,
  [NAMING_STRINGS]: namingStringsOf,
  [TEXT_NOTES]: textNotesOf,
};

export function attachmentsOf(source: ParsedSource, path: string): Record<string, Attachment> {
  // A template has no declarations to search for or to measure.
  if (isTemplate(source.facts)) return {};
  return Object.fromEntries(Object.entries(ANALYSES).map(([name, analyze]) => [name, analyze(source, path)]));
}
