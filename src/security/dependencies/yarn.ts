// Reads yarn.lock. From Yarn 2 on ("Berry") it is YAML. That of Yarn 1 ("Classic") has the same structure in a syntax
// of its own, which is parsed here because Yarn's parser keeps no lines.
import path from 'node:path';
import { folderOf, isWithin } from '../../workspace/paths';
import { DataNode, jsonObjectIfValid, parseYamlDocuments } from './data-tree';
import { textIfReadable, UnreadableFileError, type ParsedManifest, type ReadFile } from './entry';
import { NpmLockBuilder, splitDescriptor, type LockedNpmPackage } from './npm-lock-builder';

const INSTALLED_SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies'];
/** A line of Yarn 1 that is not a heading: a key and a value, either of which may be quoted. */
const CLASSIC_PAIR = /^(?:"([^"]*)"|([^\s":]+)):? +(?! )"?([^"]*)"?$/;

export function readYarnLock(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const text = read(file);
  const isBerry = /^"?__metadata"?:/m.test(text);
  const top = isBerry ? parseYamlDocuments(text)[0]! : parseClassic(text);
  const lock = new NpmLockBuilder(file);
  const descriptors = new Set<string>();
  for (const [heading, value] of top.members) {
    if (heading === '__metadata') continue;
    const keys = heading.split(',').map((each) => each.replaceAll('"', '').trim());
    const locked = isBerry ? berryPackage(value) : classicPackage(keys, value);
    const needed = value.entriesOf(...INSTALLED_SECTIONS);
    if (locked.version.startsWith('workspace:')) {
      addProject(lock, locked.version.slice('workspace:'.length), locked.name, needed);
      continue;
    }
    for (const key of keys) descriptors.add(key);
    // The bare name serves where `resolutions` or a catalogue has replaced the range that was asked for.
    lock.addPackage([...keys, splitDescriptor(keys[0]!)[0]], locked);
    for (const [name, range] of needed) lock.addNeed(keys[0]!, keysFor(name, range.text));
  }
  if (!isBerry) {
    for (const [folder, manifest] of classicProjects(folderOf(file), descriptors, read, files))
      addProject(lock, folder, manifest.at('name').text, manifest.entriesOf(...INSTALLED_SECTIONS));
  }
  return lock.build(read);
}

function addProject(lock: NpmLockBuilder, folder: string, name: string, needed: [string, DataNode][]): void {
  lock.addProject(folder);
  lock.ownPackages.push(name);
  for (const [each, range] of needed) lock.addDirect(folder, each, keysFor(each, range.text));
}

function keysFor(name: string, range: string): string[] {
  return [`${name}@${range}`, `${name}@npm:${range}`, name];
}

/** A `resolution` is `name@npm:1.0.0`, perhaps with parameters after `::`. A patch wraps one in percent-encoding. */
function berryPackage(value: DataNode): LockedNpmPackage {
  const [name, reference] = splitDescriptor(value.at('resolution').text);
  const patched = reference.startsWith('patch:') && splitDescriptor(reference.split('#', 1)[0]!.slice(6))[1];
  const [source = '', parameters] = (patched ? patched.replace(/%(?:25)*3A/gi, ':') : reference).split('::');
  const archive = new URLSearchParams(parameters).get('__archiveUrl') ?? undefined;
  return { name, version: source.replace(/^npm:/, ''), line: value.line, archive };
}

/** The heading names what was asked for: `name@^1`, an alias such as `other@npm:name@^1`, or a place. */
function classicPackage(keys: string[], value: DataNode): LockedNpmPackage {
  const [asked, range] = splitDescriptor(keys[0]!);
  const isAlias = /^npm:[@a-z]/i.test(range);
  const name = isAlias ? splitDescriptor(range.slice('npm:'.length))[0] : asked;
  const isElsewhere = !range.startsWith('npm:') && /[:/]/.test(range);
  const archive = value.at('resolved').text || (isElsewhere ? 'elsewhere:' : '');
  return { name, version: value.at('version').text, line: value.line, archive };
}

/**
 * Yarn 1 does not record its workspaces. A manifest below the root counts as one if the lock file has exactly the
 * ranges that it asks for, other than those of its fellows.
 */
function classicProjects(
  root: string,
  descriptors: Set<string>,
  read: ReadFile,
  files: readonly string[],
): [string, DataNode][] {
  const manifestAt = (file: string): DataNode => jsonObjectIfValid(textIfReadable(file, read));
  const own = manifestAt(path.posix.join(root, 'package.json'));
  const below = (own.has('workspaces') ? files : [])
    .filter((file) => file.endsWith('/package.json') && isWithin(root, file) && folderOf(file) !== root)
    .map((file): [string, DataNode] => [folderOf(file).slice(root.length).replace(/^\//, ''), manifestAt(file)]);
  const names = new Set(below.map(([, manifest]) => manifest.at('name').text));
  const isLocked = ([name, { text }]: [string, DataNode]): boolean =>
    names.has(name) || descriptors.has(`${name}@${text}`);
  return [['.', own], ...below.filter(([, manifest]) => manifest.entriesOf(...INSTALLED_SECTIONS).every(isLocked))];
}

function parseClassic(text: string): DataNode {
  const top = new DataNode(1);
  const open = [{ indent: -1, node: top }];
  for (const [index, written] of text.split('\n').entries()) {
    const content = written.trim();
    if (!content || content.startsWith('#')) continue;
    const indent = written.search(/\S/);
    while (open.at(-1)!.indent >= indent) open.pop();
    const holder = open.at(-1)!.node;
    const isHeading = content.endsWith(':');
    const pair = isHeading || holder === top ? null : CLASSIC_PAIR.exec(content);
    if (!isHeading && !pair) throw new UnreadableFileError(`is not in Yarn's format at line ${index + 1}`, index + 1);
    const node = new DataNode(index + 1, pair?.[3]);
    holder.members.set(pair ? (pair[1] ?? pair[2]!) : content.slice(0, -1), node);
    if (isHeading) open.push({ indent, node });
  }
  return top;
}
