// Reads bun.lock, which is JSON with trailing commas. A package is a list: `name@version`, its archive if that is not
// in the default registry, and its dependencies. Its key is its path in the tree, such as `parent/@scope/name`.
import { parseJsonObject } from './data-tree';
import { UnreadableFileError, type ParsedManifest, type ReadFile } from './entry';
import { NPM_SECTIONS, NpmLockBuilder, splitDescriptor } from './npm-lock-builder';

/** No real tree is nested as deep. It bounds the search for a package among those of its ancestors. */
const MOST_ANCESTORS = 40;

export function readBunLock(file: string, read: ReadFile): ParsedManifest {
  const top = parseJsonObject(read(file));
  if (!top.has('lockfileVersion'))
    throw new UnreadableFileError('has no lockfileVersion, so it is not a lock file of Bun');
  const lock = new NpmLockBuilder(file);
  for (const [folder, project] of top.at('workspaces').members) {
    const key = folder && project.at('name').text;
    lock.addProject(folder);
    for (const [name] of project.entriesOf(...NPM_SECTIONS)) lock.addDirect(folder, name, searchPath(key, name));
  }
  for (const [key, value] of top.at('packages').members) {
    const [name, version] = splitDescriptor(value.at('0').text);
    if (/^(workspace|root):/.test(version)) {
      lock.ownPackages.push(name);
      continue;
    }
    const address = value.at('1').text;
    // The address may be that of the registry alone, so it is given the form of an archive's.
    lock.addPackage([key], { name, version, line: value.line, archive: address && `${address}/-/` });
    for (const [needed] of value.values().flatMap((each) => each.entriesOf(...NPM_SECTIONS)))
      lock.addNeed(key, searchPath(key, needed));
  }
  return lock.build(read);
}

function searchPath(key: string, name: string): string[] {
  const ancestors = (key.match(/(?:@[^/]*\/)?[^/]+/g) ?? []).slice(0, MOST_ANCESTORS);
  return [...ancestors.map((_, up) => [...ancestors.slice(0, ancestors.length - up), name].join('/')), name];
}
