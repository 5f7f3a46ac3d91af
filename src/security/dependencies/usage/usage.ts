// Says how the workspace's code uses a package: which files import it or what pulls it in, and which routes reach it.
import { compareText } from '../../../base/compare-text';
import { groupBy } from '../../../base/collections';
import { counted } from '../../../base/plural';
import type { Graph } from '../../../graph/graph';
import { RouteFinder } from '../../../graph/queries/routes-running';
import type { Ecosystem, LockedPackage, ManifestLine } from '../entry';
import { GO_STANDARD_LIBRARY } from '../go';
import type { Inventory } from '../inventory';
import { importNamesOf } from './import-names';
import { PackageReferences } from './package-references';
import { PackageTree } from './package-tree';

/** Empty lists are left out. */
export interface PackageUsers {
  imported_by?: ManifestLine[];
  imported_by_tests?: ManifestLine[];
  /** Each is written as `GET /path`. */
  routes?: string[];
  /** The way from one of these has a step that is in doubt. */
  possible_routes?: string[];
}

export interface PackageUsage extends PackageUsers {
  /** None of these means that the package is harmless. */
  status: 'imported' | 'imported_indirectly' | 'tests_only' | 'no_import_found' | 'unknown';
  message: string;
  /** The direct dependencies that pull the package in, with those that the code uses most first. */
  through?: ({ name: string } & PackageUsers)[];
}

type ListedPackage = Inventory['packages'][number];

const MOST_NAMED = 3;
const MAY_STILL_RUN = 'A tool, a framework or another package may still run it.';

/** The result is in the order of `packages`. */
export async function usageOf(
  packages: readonly ListedPackage[],
  manifests: Inventory['manifests'],
  { graph, pace }: { graph: Graph; pace: () => unknown },
): Promise<PackageUsage[]> {
  const finder = new RouteFinder(graph);
  const usages = new Map<ListedPackage, PackageUsage>();
  for (const group of groupBy(packages, ({ ecosystem }) => ecosystem).values()) {
    const analysis = new EcosystemUsage(graph, group[0]!.ecosystem, manifests, finder);
    await analysis.readCode(pace);
    for (const used of group) {
      await pace();
      usages.set(used, analysis.usageOf(used));
    }
  }
  return packages.map((used) => usages.get(used)!);
}

class EcosystemUsage {
  private readonly tree: PackageTree;
  private readonly references: PackageReferences;
  private readonly users = new Map<string, PackageUsers>();

  constructor(
    private readonly graph: Graph,
    private readonly ecosystem: Ecosystem,
    manifests: Inventory['manifests'],
    private readonly finder: RouteFinder,
  ) {
    this.tree = new PackageTree(ecosystem, manifests);
    this.references = new PackageReferences(graph, ecosystem, this.tree);
  }

  async readCode(pace: () => unknown): Promise<void> {
    const { references } = this;
    for (const file of references.parsed) {
      await pace();
      references.readImports(file);
    }
    for (const file of this.finder.hasRoutes ? references.parsed : []) {
      await pace();
      references.readUses(file);
    }
  }

  usageOf(used: ListedPackage): PackageUsage {
    if (this.ecosystem === 'Go' && used.name === GO_STANDARD_LIBRARY)
      return { status: 'imported', message: 'The standard library is a part of every Go program.' };
    const own = this.usersOf([used]);
    const leading = groupBy(this.tree.leadingTo(used, [used.file, ...(used.other_files ?? [])]), ({ name }) => name);
    const through = Array.from(leading, ([name, releases]) => ({ name, ...this.usersOf(releases) })).sort(
      mostUsedFirst,
    );
    const doubt = this.doubtAbout([{ name: used.name, ...own }, ...through]);
    const isUnexplained = through.length === 0 && !this.tree.isDirect(used);
    const status = statusOf(own, through, doubt !== undefined || isUnexplained);
    const sentences = [
      this.describe(own),
      this.ecosystem === 'NuGet' && own.imported_by && 'What a file gets from a global using is not traced to routes.',
      through.length > 0 && describeThrough(through),
      isUnexplained && 'The lock file does not say what pulls it in.',
      !status.startsWith('imported') && (doubt ?? (status !== 'tests_only' && 'No import was found outside tests.')),
      !status.startsWith('imported') && MAY_STILL_RUN,
    ];
    return { status, message: sentences.filter(Boolean).join(' '), ...own, ...(through.length > 0 && { through }) };
  }

  /** The users of any of these releases of one package. */
  private usersOf(releases: LockedPackage[]): PackageUsers {
    const key = releases.map(({ name, version }) => `${name} ${version}`).join(' ');
    if (this.users.has(key)) return this.users.get(key)!;
    const imports = groupBy(
      releases.flatMap((each) => this.references.importsOf(each)),
      ({ file }) => file,
    );
    const places = (isTest: boolean): ManifestLine[] =>
      [...imports.values()]
        .flatMap(([first]) => (first!.isTest === isTest ? { file: first!.file, line: first!.line } : []))
        .sort((a, b) => compareText(a.file, b.file));
    const { resolved, possible } = this.finder.routesRunning(releases.flatMap((each) => this.references.usesOf(each)));
    const lists = {
      imported_by: places(false),
      imported_by_tests: places(true),
      routes: resolved,
      possible_routes: possible,
    };
    return this.users
      .set(key, Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)))
      .get(key)!;
  }

  private describe({ imported_by, imported_by_tests, routes, possible_routes }: PackageUsers): string | undefined {
    const importers = [
      imported_by && counted(imported_by.length, 'file'),
      imported_by_tests && counted(imported_by_tests.length, 'test file'),
    ];
    const reaching = [
      routes && `reached by ${counted(routes.length, 'route')}`,
      possible_routes && `possibly reached by ${counted(possible_routes.length, routes ? 'other' : 'route')}`,
    ];
    if (!imported_by && !imported_by_tests) return undefined;
    const noRoute =
      imported_by && this.finder.hasRoutes && !routes && !possible_routes && 'no call from a route was found';
    return `Imported by ${[importers.filter(Boolean).join(' and '), ...reaching, noRoute].filter(Boolean).join('; ')}.`;
  }

  /** Why finding no import of these packages would mean little. */
  private doubtAbout(packages: NonNullable<PackageUsage['through']>): string | undefined {
    const { parsed, unparsed } = this.references;
    const language = unparsed[0] && this.graph.languageOf(unparsed[0].path)?.title;
    if (language) return `Imports in ${language} are not read.`;
    if (parsed.length === 0) return 'No code that could import it was parsed.';
    // An import in a test bears a conventional name out.
    const guessed = packages.find(
      ({ name, imported_by_tests }) => !imported_by_tests && importNamesOf(this.ecosystem, name).isGuess,
    )?.name;
    if (guessed === undefined) return undefined;
    return `The name under which ${guessed} is imported is not known; "${importNamesOf(this.ecosystem, guessed).names[0]}" was tried.`;
  }
}

function statusOf(own: PackageUsers, through: PackageUsers[], isInDoubt: boolean): PackageUsage['status'] {
  if (own.imported_by) return 'imported';
  if (through.some(({ imported_by }) => imported_by)) return 'imported_indirectly';
  if (isInDoubt) return 'unknown';
  return [own, ...through].some(({ imported_by_tests }) => imported_by_tests) ? 'tests_only' : 'no_import_found';
}

function describeThrough(through: NonNullable<PackageUsage['through']>): string {
  const named = through.slice(0, MOST_NAMED).map(({ name, imported_by, imported_by_tests, routes }) => {
    const counts = [imported_by && counted(imported_by.length, 'file'), routes && counted(routes.length, 'route')];
    return imported_by
      ? `${name} (${counts.filter(Boolean).join(', ')})`
      : `${name}${imported_by_tests ? ' (in tests)' : ''}`;
  });
  const rest = through.length - named.length;
  return `Pulled in by ${named.join(', ')}${rest > 0 ? ` and ${counted(rest, 'other')}` : ''}.`;
}

function mostUsedFirst(a: PackageUsers, b: PackageUsers): number {
  const more = (list: keyof PackageUsers): number => (b[list]?.length ?? 0) - (a[list]?.length ?? 0);
  return more('routes') || more('imported_by') || more('imported_by_tests');
}
