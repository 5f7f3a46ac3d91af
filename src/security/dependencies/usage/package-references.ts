// Indexes the imports and uses of outside code in one ecosystem's source files by the packages that they belong to.
import type { Graph } from '../../../graph/graph';
import type { FileRecord } from '../../../graph/model';
import type { CodePlace } from '../../../graph/queries/routes-running';
import { addTo } from '../../../graph/resolution/code';
import type { WorkspaceView } from '../../../graph/resolution/workspace-view';
import { platformOf } from '../../../languages/platforms';
import { comparableName, type Ecosystem, type LockedPackage } from '../entry';
import { importNamesOf } from './import-names';
import type { PackageTree } from './package-tree';

export interface PackageImport {
  file: string;
  line: number;
  isTest: boolean;
}

/** The platform of each ecosystem's code. PHP and Ruby are not parsed. */
const PLATFORMS: Partial<Record<Ecosystem, string>> = {
  npm: 'javascript',
  PyPI: 'python',
  Maven: 'java',
  Go: 'go',
  'crates.io': 'rust',
  NuGet: 'csharp',
};
/** In these an import names its package, and code can use only the packages of a manifest above it. */
const NAMED_BY_IMPORT: readonly Ecosystem[] = ['npm', 'Go'];
const BUILD_SCRIPT = /\.gradle(\.kts)?$/;
/** No module's name has more parts. */
const MOST_PARTS = 12;

type Index<Item> = Map<string, { meant: LockedPackage; item: Item }[]>;

export class PackageReferences {
  readonly parsed: FileRecord[] = [];
  /** The files that could import a package, in a language whose imports are not read. */
  readonly unparsed: FileRecord[] = [];
  private readonly imports: Index<PackageImport> = new Map();
  private readonly uses: Index<CodePlace> = new Map();
  /** The names of the packages, by the API paths of their modules. */
  private readonly owners = new Map<string, string[]>();
  private readonly ownersInFile = new Map<string, Map<string, string[]>>();
  private readonly view: WorkspaceView;

  constructor(
    graph: Graph,
    private readonly ecosystem: Ecosystem,
    private readonly tree: PackageTree,
  ) {
    this.view = graph.view();
    const platform = PLATFORMS[ecosystem];
    for (const file of platform ? graph.files() : []) {
      if (platformOf(file)?.id !== platform || BUILD_SCRIPT.test(file.path)) continue;
      (graph.languageOf(file.path)?.resolution === 'none' ? this.unparsed : this.parsed).push(file);
    }
    for (const name of NAMED_BY_IMPORT.includes(ecosystem) ? [] : tree.names.values()) {
      for (const path of importNamesOf(ecosystem, name).names) addTo(this.owners, this.spelt(path), name);
    }
  }

  /** Call it for every parsed file before `readUses`, since a value may come from an import in another file. */
  readImports(file: FileRecord): void {
    const inFile = new Map<string, string[]>();
    this.ownersInFile.set(file.path, inFile);
    // Rust's code names a crate wherever it likes, with no import.
    const inline =
      this.ecosystem === 'crates.io'
        ? this.view.outsideUsesIn(file.path).filter(({ paths }) => !paths[0]!.includes('('))
        : [];
    const imports = this.view.outsideImportsIn(file.path);
    for (const { path, package: name } of NAMED_BY_IMPORT.includes(this.ecosystem) ? imports : []) {
      for (const owners of name ? [inFile, this.owners] : []) owners.set(path, [name!]);
    }
    for (const { path, line } of [...imports, ...inline.map(({ paths, line }) => ({ path: paths[0]!, line }))]) {
      const isOwn = !NAMED_BY_IMPORT.includes(this.ecosystem) || inFile.has(path);
      const item = { file: file.path, line, isTest: isTest(file) };
      for (const meant of isOwn ? this.packagesAt(file.path, path) : [])
        addTo(this.imports, this.keyOf(meant), { meant, item });
    }
  }

  readUses(file: FileRecord): void {
    for (const { paths, source, offset, readsResult } of isTest(file) ? [] : this.view.outsideUsesIn(file.path)) {
      const candidates = paths.map((path) => this.packagesAt(file.path, path));
      for (const meant of candidates.flat()) {
        // After wildcard imports, a name has one path for each module that it may come from.
        const isSure = candidates.every((each) => each.some(({ name }) => name === meant.name));
        const id = source ? `${file.path}::${source.key}` : file.path;
        const item = {
          id,
          file: file.path,
          offset,
          readsResult,
          confidence: isSure ? 'resolved' : 'possible',
        } as const;
        addTo(this.uses, this.keyOf(meant), { meant, item });
      }
    }
  }

  /** The first import in each file. */
  importsOf(used: LockedPackage): PackageImport[] {
    const all = this.itemsOf(this.imports, used).sort((a, b) => b.line - a.line);
    return [...new Map(all.map((each) => [each.file, each])).values()];
  }

  usesOf(used: LockedPackage): CodePlace[] {
    return this.itemsOf(this.uses, used);
  }

  private itemsOf<Item>(index: Index<Item>, used: LockedPackage): Item[] {
    return (index.get(this.keyOf(used)) ?? [])
      .filter(({ meant }) => this.tree.isSame(meant, used))
      .map(({ item }) => item);
  }

  /** An API path belongs to the longest module that it starts with. The file's own imports come first. */
  private packagesAt(file: string, path: string): LockedPackage[] {
    const parts = this.spelt(path).split('(', 1)[0]!.split('.', MOST_PARTS);
    const prefixes = parts.map((_, cut) => parts.slice(0, parts.length - cut).join('.'));
    const [names = []] = [this.ownersInFile.get(file), this.owners].flatMap((owners) =>
      prefixes.flatMap((prefix) => (owners?.has(prefix) ? [owners.get(prefix)!] : [])),
    );
    const isScoped = NAMED_BY_IMPORT.includes(this.ecosystem) || this.ecosystem === 'crates.io';
    return names.flatMap((name) => this.tree.meantBy(file, name) ?? (isScoped ? [] : { name }));
  }

  private spelt(path: string): string {
    return comparableName(this.ecosystem, path);
  }

  private keyOf({ name }: LockedPackage): string {
    return comparableName(this.ecosystem, name);
  }
}

function isTest({ sourceKind }: FileRecord): boolean {
  return sourceKind === 'test' || sourceKind === 'fixture';
}
