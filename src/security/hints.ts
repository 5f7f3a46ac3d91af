// Computes a file's hint while it is indexed: a mark that a quick search of its text found something that a scan has to
// look at. A scan starts only in marked files, so most files are never parsed again.
import { securityFor } from '../frameworks/registry';
import type { ParsedSource } from '../languages/read-source';
import { SECRET_HINT } from './secrets';

export const SECURITY_HINT = 'security';

/** Returns one byte if the file may have a source, an unsafe pattern or a secret, and no bytes otherwise. */
export function securityHintOf({ text, facts }: ParsedSource): Uint8Array {
  const security = securityFor(facts);
  return new Uint8Array(security && (security.rules.hint.test(text) || SECRET_HINT.test(text)) ? 1 : 0);
}
