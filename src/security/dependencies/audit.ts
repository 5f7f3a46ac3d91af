// Checks the dependencies of a file or a folder against the advisories of OSV (Open Source Vulnerabilities).
import { compareText } from '../../base/compare-text';
import { PlumblineError } from '../../base/errors';
import { counted } from '../../base/plural';
import { DEFAULT_OSV_URL, type OsvSetting } from '../../config/osv-setting';
import { gapsField, type Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import { RATINGS, vulnerabilitiesOf, worstFirst, type KnownVulnerability, type Rating } from './advisories';
import { gapsOf } from './gaps';
import { inventoryOfFile, inventoryOfFolder, type Inventory, type ScannedWorkspace } from './inventory';
import { advisoriesOf } from './osv';
import { SUPPORTED_FILES } from './readers';
import { usageOf, type PackageUsage } from './usage/usage';

/** This makes twenty requests to OSV. The largest monorepos lock about a quarter as many packages. */
const MOST_PACKAGES = 20_000;

export type Dependency = Inventory['packages'][number] & {
  vulnerabilities: KnownVulnerability[];
  /** Only a vulnerable package has this. */
  usage?: PackageUsage;
};

export interface AuditedWorkspace extends ScannedWorkspace {
  /** Runs a task on one state of the graph. The look-up takes too long to hold the graph still meanwhile. */
  withGraph: <Result>(task: (snapshot: { graph: Graph; pace: () => unknown }) => Promise<Result>) => Promise<Result>;
}

export interface Audit extends Pick<Inventory, 'unchecked' | 'files'> {
  /** `checked`, `vulnerable` and `unchecked` count dependencies. The ratings count vulnerabilities. */
  summary: Record<'checked' | 'vulnerable' | 'unchecked' | Lowercase<Rating>, number>;
  /** The most vulnerable come first, and those with no known vulnerability last. */
  dependencies: Dependency[];
  gaps?: Gap[];
}

export async function audit(
  workspace: AuditedWorkspace,
  target: { file: string } | { folder: string },
  service: OsvSetting = { url: DEFAULT_OSV_URL },
  signal: AbortSignal,
): Promise<Audit> {
  if ('problem' in service) throw new PlumblineError('SERVICE_UNAVAILABLE', `Nothing was checked. ${service.problem}`);
  const inventory = await ('file' in target
    ? inventoryOfFile(workspace, target.file)
    : inventoryOfFolder(workspace, target.folder));
  const { packages, unchecked, files } = inventory;
  if (files.length === 0 && unchecked.length === 0) {
    throw new PlumblineError(
      'FILE_NOT_FOUND',
      `There is no manifest or lock file here. These are read: ${SUPPORTED_FILES}.`,
    );
  }
  if (packages.length > MOST_PACKAGES) {
    const excess = `There are ${counted(packages.length, 'package')}, and one scan takes ${MOST_PACKAGES}.`;
    throw new PlumblineError('INVALID_INPUT', `${excess} Give one file or folder as path.`);
  }
  const advisories = await advisoriesOf(packages, service.url, signal);
  const dependencies: Dependency[] = [];
  for (const [index, used] of packages.entries()) {
    await workspace.pace();
    dependencies.push({ ...used, vulnerabilities: vulnerabilitiesOf(used, advisories[index]!) });
  }
  dependencies.sort(byUrgency);
  const vulnerable = dependencies.filter(({ vulnerabilities }) => vulnerabilities.length > 0);
  if (vulnerable.length > 0) {
    const usages = await workspace.withGraph((snapshot) => usageOf(vulnerable, inventory.manifests, snapshot));
    for (const [index, used] of vulnerable.entries()) used.usage = usages[index]!;
  }
  return {
    summary: summaryOf(dependencies, unchecked.length),
    dependencies,
    unchecked,
    files,
    ...gapsField(gapsOf(inventory)),
  };
}

function byUrgency(a: Dependency, b: Dependency): number {
  const [[one], [other]] = [a.vulnerabilities, b.vulnerabilities];
  const urgency = one && other ? worstFirst(one, other) : Number(!one) - Number(!other);
  return urgency || compareText(a.name, b.name) || compareText(a.version, b.version);
}

function summaryOf(dependencies: Dependency[], unchecked: number): Audit['summary'] {
  const all = dependencies.flatMap(({ vulnerabilities }) => vulnerabilities);
  const counts = RATINGS.map((rating) => [rating.toLowerCase(), all.filter((each) => each.severity === rating).length]);
  return {
    checked: dependencies.length,
    vulnerable: dependencies.filter(({ vulnerabilities }) => vulnerabilities.length > 0).length,
    unchecked,
    ...(Object.fromEntries(counts) as Record<Lowercase<Rating>, number>),
  };
}
