// What a Rust crate offers, and what traits and attributes use.
import { nearestManifest } from '../manifests';
import { folderOf } from '../paths';
import type { Usage } from '../usage';
import { packageAt } from './manifests';

/** As in `pub(crate)`. */
const RESTRICTED = /^pub\s*\(/;

export const USAGE: Usage = {
  isRestricted: ({ signature }) => RESTRICTED.test(signature),
  exposure(path, { signature }, project) {
    if (RESTRICTED.test(signature)) return 'closed';
    const manifest = nearestManifest(folderOf(path), ['Cargo.toml'], project);
    if (manifest === undefined) return 'possible';
    const library = packageAt(folderOf(manifest), project)?.library;
    return library !== undefined && project.has(library) ? 'offered' : 'closed';
  },
  // What an `impl` of a trait declares is open to all, without saying `pub`.
  isHook: ({ name, qualifiedName, exported, signature }) =>
    (exported && name !== qualifiedName && !signature.startsWith('pub')) ||
    name.startsWith('_') ||
    /^macro_rules|\bextern\b/.test(signature),
  plainDecorators: /^(derive|inline|must_use|doc|cold|deprecated|track_caller|non_exhaustive|repr|serde)$/,
  hasVariants: true,
};
