// Reads which sources NuGet's settings give to a package. No address or token in them is kept.
import path from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import { foldersUpFrom } from '../../languages/paths';
import { oncePerScan, textIfReadable, UnreadableFileError, type ReadFile } from './entry';
import { filesByFolder } from './msbuild';
import { isPublicRegistry } from './registries';
import { childrenOf, elementsAt, parseXmlRoot } from './xml';

/** These are tried even if git ignores them, as it often does a file with a token. */
const USUAL_NAMES = ['nuget.config', 'NuGet.config', 'NuGet.Config', '.nuget/NuGet.Config'];
/** No real name is as long. It bounds the number of prefixes that are tried. */
const LONGEST_NAME = 200;

/**
 * Returns a test of whether the settings in a folder, or above it, let a package come from a private source. NuGet
 * asks every source for every package, unless `packageSourceMapping` assigns it to some by the longest pattern.
 */
export const privateByNuGetSettings = oncePerScan((folder, read, files): ((name: string) => boolean) => {
  const settings = foldersUpFrom(folder)
    .toReversed()
    .flatMap((each) => settingsIn(each, read, files));
  const sources = sectionOf(settings, 'packageSources');
  const privateKeys = new Set(
    sources.flatMap(({ attributes }) => (isPublicRegistry(attributes.value) ? [] : attributes.key)),
  );
  const listedKeys = new Set(sources.map(({ attributes }) => attributes.key));
  const isPrivate = new Map<string, boolean>();
  for (const source of sectionOf(settings, 'packageSourceMapping')) {
    const { key } = source.attributes;
    // A source that is mapped but not listed is in the user's own settings.
    const isPrivateSource = listedKeys.has(key) ? privateKeys.has(key) : key?.toLowerCase() !== 'nuget.org';
    for (const { attributes } of elementsAt(source, 'package')) {
      const pattern = attributes.pattern?.trim().toLowerCase() ?? '';
      isPrivate.set(pattern, isPrivateSource || isPrivate.get(pattern) === true);
    }
  }
  return (written) => {
    const name = written.slice(0, LONGEST_NAME).toLowerCase();
    const prefixes = Array.from({ length: name.length + 1 }, (_, cut) => `${name.slice(0, name.length - cut)}*`);
    const pattern = [name, ...prefixes].find((each) => isPrivate.has(each));
    return pattern === undefined ? privateKeys.size > 0 : isPrivate.get(pattern)!;
  };
});

/** The items of a section in all files, after the last `<clear />`. */
function sectionOf(settings: XmlElement[], name: string): XmlElement[] {
  const items = settings.flatMap((each) => elementsAt(each, name)).flatMap(childrenOf);
  return items.slice(items.findLastIndex((each) => each.name === 'clear') + 1).filter((each) => each.name !== 'remove');
}

/** If a file is invalid, the manifest is left unchecked, because the file may name a private source. */
function settingsIn(folder: string, read: ReadFile, files: readonly string[]): XmlElement[] {
  const listed = (filesByFolder('', read, files).get(folder) ?? []).filter((file) =>
    /(^|\/)nuget\.config$/i.test(file),
  );
  return [...new Set([...listed, ...USUAL_NAMES.map((name) => path.posix.join(folder, name))])].flatMap((file) => {
    try {
      const text = listed.includes(file) ? read(file) : textIfReadable(file, read);
      return text.trim() ? parseXmlRoot(text, 'configuration') : [];
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      throw new UnreadableFileError(`has settings in ${file}, which ${error.message}`);
    }
  });
}
