// Decides which files an intent copies: those whose earlier text its checks need, unless they hold credentials.
import { posix } from 'node:path';
import { existingProblemsOf } from '../change/verify/hygiene';
import { isCredentialFile } from '../credentials/file-names';
import { credentialsByFormat } from '../credentials/formats';
import { mayHoldSecret } from '../credentials/redaction';
import type { Graph } from '../graph/graph';
import { languageOf, LANGUAGES } from '../languages/registry';
import type { CopyRules } from '../storage/intent-store';
import { codeOf } from '../workspace/notebooks/script';

/**
 * These files also decide how imports resolve and what the entry points are. No language lists them among its
 * `manifests`, because that list is of the files that get a warning when they do not parse.
 */
const OTHER_MANIFESTS = /(^|\/)(go\.(mod|work)|setup\.cfg|[^/]+\.csproj|(ts|typescript-)configs?\/[^/]+\.json)$/;

export function copyRulesFor(graph: Graph): CopyRules {
  return {
    isNeeded: (file) => graph.file(file) !== undefined || isManifest(file),
    holdsCredentials(file, text) {
      if (posix.basename(file).startsWith('.env')) return true;
      // In a manifest only known token formats count, or `"jsonwebtoken": "latest"` would be taken for a secret.
      if (isManifest(file)) return credentialsByFormat(text).length > 0;
      // Parsed code is copied even if it may hold a secret, because no change to it could be checked otherwise.
      return (!languageOf(file, codeOf(file, text))?.syntax || isCredentialFile(file)) && mayHoldSecret(text);
    },
    summaryOf: existingProblemsOf,
  };
}

export function isManifest(file: string): boolean {
  const name = posix.basename(file);
  return OTHER_MANIFESTS.test(file) || LANGUAGES.some(({ semantics }) => semantics?.manifests?.test(name));
}
