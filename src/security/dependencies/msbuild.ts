// Reads the package items and the properties of an MSBuild file, with those of the files that it imports. Conditions
// are not evaluated: every item counts, and a property to which they give different values has none.
import path from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import { groupBy } from '../../base/collections';
import { foldersUpFrom } from '../../languages/paths';
import { Lines } from '../../syntax/lines';
import { folderOf } from '../../workspace/paths';
import { oncePerScan, UnreadableFileError, type ManifestLine, type ReadFile } from './entry';
import { expandVariables } from './variables';
import { childrenOf, parseXmlRoot, textAt } from './xml';

export const MSBUILD_PROJECT = /\.(cs|fs|vb)proj$/i;
/** MSBuild imports the nearest file of each of these names. The last comes after the project, and the others before. */
export const SHARED_FILES = ['Directory.Build.props', 'Directory.Packages.props', 'Directory.Build.targets'];

export interface MsBuildItem extends ManifestLine {
  kind: string;
  name: string;
  version: string;
  /** It changes an item that is included elsewhere. */
  isUpdate: boolean;
  isConditional: boolean;
}

export interface MsBuildProject {
  items: MsBuildItem[];
  property: (name: string) => string | undefined;
  /** The package sources that properties add to those of NuGet's settings. */
  restoreSources: string[];
}

/** An element in a `PropertyGroup` or an `ItemGroup`, or an `Import`. */
interface MsBuildElement extends ManifestLine {
  group: string;
  element: XmlElement;
  isConditional: boolean;
}

const PACKAGE_ITEMS = new Set(['PackageReference', 'GlobalPackageReference', 'PackageVersion']);
const HOLDERS = new Set(['PropertyGroup', 'ItemGroup', 'ImportGroup', 'Choose', 'When', 'Otherwise']);
const PROPERTY = /\$\((\w+)\)/g;
const MOST_IMPORTS = 50;

export const filesByFolder = oncePerScan((_, __, files) => groupBy(files, folderOf));

export const evaluateProject = oncePerScan((file, read, files): MsBuildProject => {
  const elements = withImports(file, read, files);
  const properties = new Map<string, string | undefined>();
  const property = (name: string): string | undefined => properties.get(name.toLowerCase());
  const expand = (text = ''): string => expandVariables(text, PROPERTY, property).trim();
  for (const { element, isConditional } of elements.filter(({ group }) => group === 'PropertyGroup')) {
    const [key, value] = [element.name.toLowerCase(), element.text.trim()];
    // `Condition="'$(Name)' == ''"` gives a default.
    if (properties.has(key) && element.attributes.Condition?.replace(/\s/g, '') === `'$(${element.name})'==''`)
      continue;
    properties.set(key, isConditional && properties.has(key) && properties.get(key) !== value ? undefined : value);
  }
  const items = elements.flatMap(({ group, element, ...rest }): MsBuildItem[] => {
    if (group !== 'ItemGroup' || !PACKAGE_ITEMS.has(element.name)) return [];
    const [included, updated] = [metadataOf(element, 'Include'), metadataOf(element, 'Update')];
    const version = expand(metadataOf(element, 'VersionOverride') || metadataOf(element, 'Version'));
    const names = listIn(expand(included || updated));
    return names.map((name) => ({ ...rest, kind: element.name, name, version, isUpdate: !included }));
  });
  const restoreSources = elements
    .filter(({ element }) => /^Restore(AdditionalProject)?Sources$/i.test(element.name))
    .flatMap(({ element }) => listIn(element.text).filter((each) => each !== `$(${element.name})`));
  return { items, property, restoreSources };
});

/** Metadata is an attribute, whose name is often written in another case, or a child element. */
function metadataOf(element: XmlElement, name: string): string {
  const attribute = Object.entries(element.attributes).find(([key]) => key.toLowerCase() === name.toLowerCase());
  return attribute?.[1] ?? textAt(element, name);
}

function listIn(text: string): string[] {
  return text.split(';').flatMap((each) => each.trim() || []);
}

/** Lists the elements in the order in which MSBuild reads them. Each file is imported once. */
function withImports(start: string, read: ReadFile, files: readonly string[]): MsBuildElement[] {
  const nearest = (name: string, folders: string[]): string | undefined =>
    folders
      .flatMap(
        (folder) =>
          filesByFolder('', read, files)
            .get(folder)
            ?.find((each) => isNamed(each, name)) ?? [],
      )
      .at(0);
  const seen = new Set<string>();
  function visit(file: string | undefined): MsBuildElement[] {
    if (file === undefined || (file !== start && (seen.has(file) || seen.size > MOST_IMPORTS))) return [];
    seen.add(file);
    return elementsIfReadable(file, start, read, files).flatMap((each) => {
      if (each.element.name !== 'Import') return each;
      const written = (each.element.attributes.Project ?? '').replaceAll('\\', '/');
      // A shared file imports the one above it with `GetPathOfFileAbove` or `GetDirectoryNameOfFileAbove`.
      const above = written.includes('OfFileAbove') && /\b[\w.]{1,100}\.(props|targets)\b/.exec(written)?.[0];
      const target = above
        ? nearest(above, foldersUpFrom(folderOf(file)).slice(isNamed(file, above) ? 1 : 0))
        : path.posix.join(folderOf(file), written.replace(/^\$\(MSBuild(ThisFile|Project)Directory\)/, './'));
      return target === start ? [] : visit(target);
    });
  }
  const shared = SHARED_FILES.map((name) => nearest(name, foldersUpFrom(folderOf(start))));
  const order = shared.includes(start) ? shared : [...shared.slice(0, -1), start, shared.at(-1)];
  return order.flatMap(visit);
}

function isNamed(file: string, name: string): boolean {
  return path.posix.basename(file).toLowerCase() === name.toLowerCase();
}

/** What an unreadable import would have set is then reported as unchecked. */
function elementsIfReadable(file: string, start: string, read: ReadFile, files: readonly string[]): MsBuildElement[] {
  try {
    if (file !== start) read(file, 'included');
    return elementsIn(file, read, files);
  } catch (error) {
    if (file !== start && error instanceof UnreadableFileError) return [];
    throw error;
  }
}

const elementsIn = oncePerScan((file, read): MsBuildElement[] => {
  const text = read(file);
  const lines = new Lines(text);
  const within = (holder: XmlElement, isUnderCondition: boolean): MsBuildElement[] =>
    childrenOf(holder).flatMap((element) => {
      const isConditional = isUnderCondition || element.name === 'Choose' || 'Condition' in element.attributes;
      if (HOLDERS.has(element.name)) return within(element, isConditional);
      return { group: holder.name, element, isConditional, file, line: lines.at(element.start) };
    });
  return within(parseXmlRoot(text, 'Project'), false);
});
