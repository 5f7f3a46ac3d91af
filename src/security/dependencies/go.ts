// Reads go.mod (Go Modules Reference, "go.mod files"). From Go 1.17 on it lists every module that the build uses, with
// the version that is selected. go.sum is not read, since it also holds versions that are not used.
import path from 'node:path';
import validVersion from 'semver/functions/valid';
import { groupBy } from '../../base/collections';
import { folderOf, foldersUpFrom, joinPath } from '../../languages/paths';
import { directivesOf, type GoDirective } from '../../syntax/settings/go-mod';
import {
  isPinned,
  NOT_FROM_REGISTRY,
  notPinned,
  oncePerScan,
  possiblyPrivateOrigins,
  textIfReadable,
  UnreadableFileError,
  type DependencyEntry,
  type DirectDependency,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { privateByGoSettings } from './go-private';

/** The name under which Go's vulnerability database has the standard library (golang.org/x/vuln, `internal/osv`). */
export const GO_STANDARD_LIBRARY = 'stdlib';

const VERBS = new Set('module go toolchain godebug require exclude replace retract tool ignore'.split(' '));
const FOLDER = /^(\.\.?([/\\]|$)|[/\\]|[a-z]:)/i;

/** What stands in the place of a module. A folder has no version. */
interface Replacement extends ManifestLine {
  target: string;
  version: string;
}

interface GoWorkspace {
  folders: Set<string>;
  modules: Set<string>;
  replacements: Map<string, Replacement>;
}

export function readGoMod(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const all = [...directivesOf(read(file))];
  const faulty = all.find(({ words }) => !VERBS.has(words[0]!) || (words[0] === 'require' && words.length !== 3));
  if (faulty) throw new UnreadableFileError(`is not in Go's format at line ${faulty.line}`, faulty.line);
  const byVerb = groupBy(all, ({ words }) => words[0]!);
  const workspace = foldersUpFrom(folderOf(file))
    .map((folder) => workspaceIn(folder, read, files))
    .find(({ folders }) => folders.has(folderOf(file)));
  const replacements = [workspace?.replacements, replacementsIn(all, file)];
  const excluded = new Set(byVerb.get('exclude')?.map(({ words }) => words.slice(1).join(' ')));
  const [entries, direct]: [DependencyEntry[], DirectDependency[]] = [[], []];
  for (const { words, comment, line } of byVerb.get('require') ?? []) {
    const [, module = '', version = ''] = words;
    const replacement = replacements.flatMap((each) => each?.get(`${module} ${version}`) ?? each?.get(module) ?? [])[0];
    if (workspace?.modules.has(module) || (replacement && isOwnFolder(replacement, read))) continue;
    const entry = excluded.has(`${module} ${version}`)
      ? { name: module, file, line, reason: 'This version is excluded, so Go selects another.' }
      : entryOf(module, replacement ?? { target: module, version, file, line });
    entries.push(entry);
    if (isPinned(entry) && (replacement || !/^\/\/\s*indirect\b/.test(comment)))
      direct.push({ folder: folderOf(file), name: entry.name, version: entry.version, alias: module });
  }
  const isComplete = Number(byVerb.get('go')?.[0]?.words[1]?.match(/^1\.(\d+)/)?.[1]) >= 17;
  return {
    ecosystem: 'Go',
    entries: [...entries, ...standardLibraryOf(byVerb.get('toolchain')?.[0], file)],
    origins: possiblyPrivateOrigins(entries, privateByGoSettings('', read, files)),
    project: byVerb.get('module')?.[0]?.words[1],
    direct,
    lock: isComplete ? { manifests: [], ownPackages: [] } : undefined,
  };
}

/** OSV writes Go's versions without the `v` (OSV schema, "affected[].ranges[].type field"). */
function entryOf(module: string, { target, version, file, line }: Replacement): DependencyEntry {
  if (FOLDER.test(target) || !version) return { name: module, file, line, reason: NOT_FROM_REGISTRY };
  if (!validVersion(version)) return { name: target, file, line, reason: notPinned(version) };
  return { name: target, version: version.replace(/^v/, ''), ecosystem: 'Go', file, line };
}

/** The `go` line is only the oldest version that will do, so it says nothing of the library that is built in. */
function standardLibraryOf(toolchain: GoDirective | undefined, file: string): DependencyEntry[] {
  const [, minor, patch = '0', stage, count] =
    /^go(1\.\d+)(?:\.(\d+))?(?:(beta|rc)(\d+))?/.exec(toolchain?.words[1] ?? '') ?? [];
  const version = `${minor}.${patch}${stage ? `-${stage}.${count}` : ''}`;
  return minor ? [{ name: GO_STANDARD_LIBRARY, version, ecosystem: 'Go', file, line: toolchain!.line }] : [];
}

/** By the module's path, followed by a version if only that one is replaced. */
function replacementsIn(directives: GoDirective[], file: string): Map<string, Replacement> {
  return new Map(
    directives.flatMap(({ words, line }): [string, Replacement][] => {
      const arrow = words.indexOf('=>');
      const [target = '', version = ''] = words.slice(arrow + 1);
      return words[0] === 'replace' && arrow > 1
        ? [[words.slice(1, arrow).join(' '), { target, version, file, line }]]
        : [];
    }),
  );
}

/** If a `go.work` uses the module, its other modules and its replacements come before those of the `go.mod`. */
const workspaceIn = oncePerScan((folder, read): GoWorkspace => {
  const file = path.posix.join(folder, 'go.work');
  const directives = [...directivesOf(textIfReadable(file, read))];
  const used = directives.flatMap(({ words: [verb, each = ''] }) => (verb === 'use' ? joinPath(folder, each) : []));
  const modules = new Set(used.map((each) => moduleIn(each, read)));
  return { folders: new Set(used), modules, replacements: replacementsIn(directives, file) };
});

function isOwnFolder({ target, file }: Replacement, read: ReadFile): boolean {
  return target.startsWith('.') && moduleIn(path.posix.join(folderOf(file), target), read) !== '';
}

function moduleIn(folder: string, read: ReadFile): string {
  for (const { words } of directivesOf(textIfReadable(path.posix.join(folder, 'go.mod'), read)))
    if (words[0] === 'module') return words[1] ?? '';
  return '';
}
