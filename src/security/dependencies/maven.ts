// Reads pom.xml, with the properties and managed versions of the parents that lie in the workspace.
import path from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import { foldersUpFrom } from '../../languages/paths';
import { Lines } from '../../syntax/lines';
import { folderOf } from '../../workspace/paths';
import {
  NOT_FROM_REGISTRY,
  notPinned,
  possiblyPrivateOrigins,
  textIfReadable,
  truncate,
  UnreadableFileError,
  type DependencyEntry,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { isPublicRegistry } from './registries';
import { childrenOf, elementsAt, parseXmlRoot, textAt } from './xml';
import { expandVariables } from './variables';

const MOST_PARENTS = 20;
const PROPERTY = /\$\{([^}]*)\}/g;

interface Pom {
  file: string;
  project: XmlElement;
  lines: Lines;
}

/** A `<dependency>` element. `value` gives the text of one of its children, with the properties expanded. */
interface DeclaredDependency {
  pom: Pom;
  element: XmlElement;
  value: (field: string) => string;
}

export function readPom(file: string, read: ReadFile): ParsedManifest {
  const lineage = lineageOf(parsePom(file, read), read);
  const properties = propertiesOf(lineage);
  const declaredIn = (pom: Pom, ...within: string[]): DeclaredDependency[] =>
    [pom.project, ...elementsAt(pom.project, 'profiles', 'profile')].flatMap((holder) => {
      const own = new Map(holder === pom.project ? [] : ownProperties(holder));
      const lookUp = (name: string): string | undefined => own.get(name) ?? properties.get(name);
      return elementsAt(holder, ...within, 'dependencies', 'dependency').map((element) => ({
        pom,
        element,
        value: (field: string) => expandVariables(textAt(element, field), PROPERTY, lookUp),
      }));
    });
  const management = lineage.flatMap((pom) => declaredIn(pom, 'dependencyManagement'));
  // The last entry wins in a map, so reversing makes the nearest pom win, and a project win over its profiles.
  const managed = new Map(management.toReversed().map((each) => [nameOf(each), each]));
  const used = lineage
    .flatMap((pom) => declaredIn(pom))
    .map((each) => entryOf(each, each.value('version') || (managed.get(nameOf(each))?.value('version') ?? '')));
  // This pom's managed versions are listed too, since they apply to transitive dependencies.
  const managedHere = management
    .filter(({ pom }) => pom.file === file)
    .map((each) => entryOf(each, each.value('version')));
  const entries = [...used, ...managedHere];
  // Maven looks for every package in every repository, so with one private repository any package may be private.
  const hasPrivate = [...lineage.flatMap(repositoriesOf), ...repositoriesInSettings(file, read)].some(
    (url) => !isPublicRegistry(expandVariables(url, PROPERTY, (name) => properties.get(name))),
  );
  return {
    ecosystem: 'Maven',
    entries,
    origins: possiblyPrivateOrigins(entries, () => hasPrivate),
    project: `${properties.get('project.groupId')}:${properties.get('project.artifactId')}`,
  };
}

/** Returns the URLs of the mirrors and repositories in a project's own `.mvn/settings.xml`. */
function repositoriesInSettings(file: string, read: ReadFile): string[] {
  return foldersUpFrom(folderOf(file)).flatMap((folder) => {
    const text = textIfReadable(path.posix.join(folder, '.mvn/settings.xml'), read).replace(/<!--[^]*?(?:-->|$)/g, '');
    return Array.from(text.matchAll(/<url>([^<]*)/g), ([, url]) => url!.trim());
  });
}

function repositoriesOf({ project }: Pom): string[] {
  return [project, ...elementsAt(project, 'profiles', 'profile')]
    .flatMap((holder) => elementsAt(holder, 'repositories', 'repository'))
    .map((repository) => textAt(repository, 'url'));
}

function entryOf(declared: DeclaredDependency, written: string): DependencyEntry {
  const { pom, element, value } = declared;
  const place = { file: pom.file, line: pom.lines.at(element.start) };
  return mavenEntry(nameOf(declared), written, place, value('scope'));
}

/** `name` is `group:artifact`. */
export function mavenEntry(name: string, written: string, place: ManifestLine, scope = ''): DependencyEntry {
  // `[1.2]` is a range that holds exactly one version.
  const version = /^\[([^,]*)\]$/.exec(written)?.[1]?.trim() ?? written;
  const reason = whyUnchecked(name, version, scope);
  return reason ? { name, ...place, reason } : { name, version, ecosystem: 'Maven', ...place };
}

function whyUnchecked(name: string, version: string, scope: string): string | undefined {
  const unset = /\$\{[^}]*\}?/.exec(`${name} ${version}`)?.[0];
  if (scope === 'import') return 'It is a bill of materials, and the versions in it are not fetched.';
  if (scope === 'system') return NOT_FROM_REGISTRY;
  if (unset) return `${truncate(unset)} has no value in this pom.xml or its parents in the workspace.`;
  if (!/^[^:\s]+:[^:\s]+$/.test(name)) return 'It lacks a valid groupId or artifactId.';
  if (!version) return 'Its version is set by a bill of materials, or by a parent outside the workspace.';
  if (/[[(,]|\+$|^(LATEST|RELEASE|latest\.\w+)$/.test(version)) return notPinned(version);
  return version.endsWith('-SNAPSHOT') ? `${version} is a snapshot, and advisories name releases.` : undefined;
}

function nameOf({ value }: DeclaredDependency): string {
  return `${value('groupId')}:${value('artifactId')}`;
}

/** Returns the pom, then its parent, and so on, as far as they are in the workspace. */
function lineageOf(pom: Pom, read: ReadFile): Pom[] {
  const lineage = [pom];
  // The loop also visits the parents that it appends.
  for (const each of lineage) {
    const parent = lineage.length > MOST_PARENTS ? undefined : parentOf(each, read);
    if (parent && !lineage.some(({ file }) => file === parent.file)) lineage.push(parent);
  }
  return lineage;
}

/**
 * Maven uses the pom at `relativePath` only if it has the coordinates that `<parent>` names. An empty path means that
 * the parent comes from a repository.
 */
function parentOf({ file, project }: Pom, read: ReadFile): Pom | undefined {
  const [named] = elementsAt(project, 'parent');
  const relative = named && (elementsAt(named, 'relativePath')[0]?.text.trim() ?? '..');
  if (!named || !relative) return undefined;
  const target = path.posix.join(folderOf(file), relative.replaceAll('\\', '/'));
  try {
    const parent = parsePom(target.endsWith('.xml') ? target : path.posix.join(target, 'pom.xml'), (each) =>
      read(each, 'included'),
    );
    const isNamed = ['groupId', 'artifactId', 'version'].every((field) => {
      const [wanted, found] = [textAt(named, field), coordinate(parent.project, field)];
      // A property or a range cannot be compared here, so it is taken to match.
      return wanted === found || !wanted || /[$[(]/.test(wanted + found);
    });
    return isNamed ? parent : undefined;
  } catch (error) {
    // The versions that this parent would have set are then reported as unchecked.
    if (error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

function propertiesOf(lineage: Pom[]): Map<string, string> {
  const { project } = lineage[0]!;
  const builtIn = ['groupId', 'artifactId', 'version'].flatMap((field): [string, string][] => [
    [`project.${field}`, coordinate(project, field)],
    [`pom.${field}`, coordinate(project, field)],
    [`project.parent.${field}`, textAt(project, 'parent', field)],
  ]);
  // The last entry wins in a map, so the farthest parent comes first.
  const holders = lineage.toReversed().flatMap((pom) => [pom.project, ...defaultProfiles(pom.project)]);
  return new Map([...holders.flatMap(ownProperties), ...builtIn]);
}

function defaultProfiles(project: XmlElement): XmlElement[] {
  const profiles = elementsAt(project, 'profiles', 'profile');
  return profiles.filter((profile) => textAt(profile, 'activation', 'activeByDefault') === 'true');
}

function ownProperties(holder: XmlElement): [string, string][] {
  return elementsAt(holder, 'properties')
    .flatMap(childrenOf)
    .map(({ name, text }) => [name, text.trim()]);
}

/** A project inherits a coordinate that it does not give from its parent. */
function coordinate(project: XmlElement, field: string): string {
  return textAt(project, field) || textAt(project, 'parent', field);
}

function parsePom(file: string, read: ReadFile): Pom {
  const text = read(file);
  return { file, project: parseXmlRoot(text, 'project'), lines: new Lines(text) };
}
