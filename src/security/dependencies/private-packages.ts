// Decides which packages may be private. Their names tell of a company's work, and let others publish a namesake.
import type { Ecosystem, Package, Reading } from './entry';
import { isInPublicGroup } from './registries';

const FROM_PRIVATE_REGISTRY = 'It may come from a private registry, so its name was not sent.';
const OF_THE_WORKSPACE = "It may be one of the workspace's own or its owner's, so its name was not sent.";

/** What any file of the workspace shows holds for all. Gives the reason to hold a package back, if there is one. */
export function privacyOf(
  readings: Iterable<Reading>,
  privateEcosystems: readonly Ecosystem[] = [],
): (used: Omit<Package, 'version'>) => string | undefined {
  const [known, doubted, own] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { origins = [], project } of readings) {
    for (const { ecosystem, name, isPublic } of origins) (isPublic ? known : doubted).add(`${ecosystem} ${name}`);
    if (project) own.add(familyOf(project.ecosystem, project.name));
  }
  return ({ ecosystem, name }) => {
    const key = `${ecosystem} ${name}`;
    if (known.has(key) || (ecosystem === 'Maven' && isInPublicGroup(name))) return undefined;
    if (doubted.has(key) || privateEcosystems.includes(ecosystem)) return FROM_PRIVATE_REGISTRY;
    return own.has(familyOf(ecosystem, name)) ? OF_THE_WORKSPACE : undefined;
  };
}

/** The same for all packages of one owner: an npm scope, or the domain in a Maven group. */
function familyOf(ecosystem: Ecosystem, name: string): string {
  const domain = /^(?:(?:io|com)\.git(?:hub|lab)\.|(?:uk|au|br|jp|nz|za)\.(?:com?|org|gov|ac)\.|[^.:]+\.)?[^.:]+/;
  return `${ecosystem} ${(ecosystem === 'Maven' ? domain : /^[^/]+/).exec(name)?.[0]}`;
}
