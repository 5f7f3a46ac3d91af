// Decides which packages may be private. Their names are not sent to any service: they reveal a company's work, and
// would let someone publish a malicious package of the same name.
import { comparableName, type Ecosystem, type LockedPackage, type ParsedManifest } from './entry';
import { isWellKnown } from './registries';

const FROM_PRIVATE_REGISTRY = 'It may come from a private registry, so its name was not sent.';
const OF_THE_WORKSPACE = "It may be one of the workspace's own or its owner's, so its name was not sent.";

/** Matches the start of a name that all packages of one owner share. Without an entry, that is up to the first `/`. */
const OWNERS: Partial<Record<Ecosystem, RegExp>> = {
  // A domain is the first two parts of a group, or three after a shared prefix such as `io.github` or `uk.co`.
  Maven: /^(?:(?:io|com)\.git(?:hub|lab)\.|(?:uk|au|br|jp|nz|za)\.(?:com?|org|gov|ac)\.|[^.:]+\.)?[^.:]+/,
  Go: /^(?:(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|git\.sr\.ht)\/)?[^/]+/,
  NuGet: /^[^.]+/,
};

/**
 * Returns a function that gives the reason to withhold a package's name, or undefined if it may be sent. What one file
 * shows about a package holds for the whole workspace.
 */
export function privacyTestFor(
  manifests: Iterable<ParsedManifest>,
  privateEcosystems: readonly Ecosystem[] = [],
): (used: LockedPackage & { ecosystem: Ecosystem }) => string | undefined {
  const [knownPublic, possiblyPrivate, own] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { ecosystem, origins = [], project } of manifests) {
    for (const { name, version, isPublic } of origins) {
      const keys = isPublic ? knownPublic : possiblyPrivate;
      keys.add(keyOf(ecosystem, name));
      if (version) keys.add(keyOf(ecosystem, name, version));
    }
    if (project) own.add(ownerOf(ecosystem, project));
  }
  return ({ ecosystem, name, version }) => {
    const [key, release] = [keyOf(ecosystem, name), keyOf(ecosystem, name, version)];
    // A company may publish its own release of a public package.
    if (version && possiblyPrivate.has(release) && !knownPublic.has(release)) return FROM_PRIVATE_REGISTRY;
    // Go's settings name each private module, so they count even for one that looks well known.
    if (ecosystem === 'Go' && possiblyPrivate.has(key)) return FROM_PRIVATE_REGISTRY;
    if (knownPublic.has(key) || isWellKnown(ecosystem, name)) return undefined;
    if (possiblyPrivate.has(key) || privateEcosystems.includes(ecosystem)) return FROM_PRIVATE_REGISTRY;
    return own.has(ownerOf(ecosystem, name)) ? OF_THE_WORKSPACE : undefined;
  };
}

function keyOf(ecosystem: Ecosystem, name: string, version = ''): string {
  return `${ecosystem} ${comparableName(ecosystem, name)} ${version}`;
}

function ownerOf(ecosystem: Ecosystem, name: string): string {
  return `${ecosystem} ${(OWNERS[ecosystem] ?? /^[^/]+/).exec(name.toLowerCase())?.[0]}`;
}
