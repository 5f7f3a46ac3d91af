// Reads Gradle's lock files, its version catalogues, and the plain coordinates in its build scripts.
import path from 'node:path';
import { foldersUpFrom } from '../../languages/paths';
import { folderOf, isWithin } from '../../workspace/paths';
import {
  NOT_FROM_REGISTRY,
  oncePerScan,
  possiblyPrivateOrigins,
  textIfReadable,
  truncate,
  UnreadableFileError,
  type DependencyEntry,
  type ManifestLine,
  type ParsedManifest,
  type ReadFile,
} from './entry';
import { statementsOf, type GradleStatement } from './gradle-script';
import { mavenEntry } from './maven';
import { isPublicRegistry } from './registries';
import { lineFinder, parseToml, tableAt } from './toml';
import { expandVariables } from './variables';

const SCRIPTS = ['build.gradle', 'build.gradle.kts'];
const SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
/** The scripts, and the code of a build's own plugins, any of which may add a repository. */
const BUILD_CODE = /\.gradle(\.kts)?$|(^|\/)(buildSrc|build-logic)\/.*\.(kt|groovy|java)$/;
const STRING = /"([^"]*)"|'([^']*)'/g;
const COORDINATES = /^([\w.${}-]+:[\w.${}-]+)(?::([^:@]*))?(?:[:@].*)?$/;
const VARIABLE = /\$\{?(?:(?:project|rootProject|ext)\.){0,3}([a-z_]\w*)(?:\}|(?![\w.([]))/gi;
const ASSIGNMENT =
  /^(?:(?:def|val|var|const|final|String) +|(?:project|rootProject|ext)\.){0,4}(?:extra\[["'])?(\w+)(?:["']\])?(?: ?: String)? *= *["']([^"']*)["']$|^(?:ext(?:ra)?\.)?set\(["'](\w+)["'], *["']([^"']*)["']\)$/;
/** A statement among the dependencies that adds none from outside the workspace, or none that a catalogue lacks. */
const ADDS_NOTHING =
  /^(?:if|else|for|def|val|var|constraints|components|modules)\b|\b(?:project|gradleApi|gradleTestKit|localGroovy) ?\(|\b(?:projects|\w*[lL]ibs)\.|^[\s)]*$/;
const REPOSITORY = /^(maven|ivy|flatDir|mavenLocal|url|setUrl|artifactUrls)\b/;
const NO_OTHER_REPOSITORY =
  /^(mavenCentral|google|gradlePluginPortal|jcenter|exclusiveContent|if|else|def|val|clear)\b/;

export function readGradleLock(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const entries = read(file)
    .split('\n')
    .flatMap((written, index) => {
      const [row, line] = [written.trim(), index + 1];
      if (!row || row.startsWith('#') || row.startsWith('empty=')) return [];
      const [, name, version] = /^([^:=\s]+:[^:=\s]+):([^:=\s]+)(?:=|$)/.exec(row) ?? [];
      if (!name || !version) throw new UnreadableFileError(`is not in Gradle's format at line ${line}`, line);
      return [mavenEntry(name, version, { file, line })];
    });
  // The other lock files are those of the build's own plugins, or of one configuration each, as Gradle 6 wrote them.
  const isOfProject = /^gradle\.lockfile$/i.test(path.posix.basename(file));
  const folder = folderOf(file).replace(/(^|\/)gradle\/dependency-locks$/, '');
  const covered = [
    ...SCRIPTS.map((name) => path.posix.join(folder, name)),
    path.posix.join(buildRootOf(folder, read, files), 'gradle/libs.versions.toml'),
  ];
  const manifests = isOfProject || folder !== folderOf(file) ? covered : [];
  return { ...manifestOf(file, entries, read, files), lock: { manifests, ownPackages: [], overridesPins: true } };
}

export function readVersionCatalogue(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const text = read(file);
  const document = parseToml(text);
  // A version and a library often have the same key, so the tables before the libraries are blanked out.
  const start = Math.max(0, text.search(/^[ \t]*\[libraries\]/m));
  const lineOf = lineFinder(text.slice(0, start).replace(/.+/g, '') + text.slice(start), 'key');
  const entries = Object.entries(tableAt(document, 'libraries')).map(([key, library]) => {
    const { group, name, module = `${String(group)}:${String(name)}`, version } = tableAt(library);
    const { ref } = tableAt(version);
    const wanted = versionIn(typeof ref === 'string' ? tableAt(document, 'versions')[ref] : version);
    const coordinates = typeof library === 'string' ? library : `${String(module)}:${wanted}`;
    return entryOf(coordinates, { file, line: lineOf(key) });
  });
  return manifestOf(file, entries, read, files);
}

export function readGradleScript(file: string, read: ReadFile, files: readonly string[]): ParsedManifest {
  const statements = statementsOf(read(file));
  const scopes = foldersUpFrom(folderOf(file)).map((folder) => variablesIn(folder, read, files));
  const lookUp = (name: string): string | undefined => scopes.find((each) => each.has(name))?.get(name);
  const declarations = statements.filter(isDeclaration);
  const settings = foldersUpFrom(folderOf(file)).flatMap((folder) =>
    SETTINGS.map((name) => path.posix.join(folder, name)),
  );
  const hasInlineCatalogue = settings.some(
    (each) => files.includes(each) && /\blibrary ?\(/.test(textIfReadable(each, read)),
  );
  const entries = declarations.flatMap(({ text, line }): DependencyEntry[] => {
    const place = { file, line };
    const coordinates = coordinatesIn(text).map((each) => expandVariables(each, VARIABLE, lookUp));
    if (coordinates.length > 0) return coordinates.map((each) => entryOf(each, place));
    if (/\b(files|fileTree) ?\(/.test(text)) return [{ name: null, ...place, reason: NOT_FROM_REGISTRY }];
    if (hasInlineCatalogue && /\b\w*[lL]ibs\./.test(text))
      return [{ name: null, ...place, reason: 'The catalogue in the settings script is not read.' }];
    return ADDS_NOTHING.test(text) ? [] : [{ name: null, ...place, reason: 'The script works this dependency out.' }];
  });
  const group = lookUp('group');
  return {
    ...manifestOf(file, entries, read, files),
    project: group && `${expandVariables(group, VARIABLE, lookUp)}:`,
    needsLock: declarations.length > 0,
  };
}

/** A catalogue's version is a string, or a table of constraints. */
function versionIn(written: unknown): string {
  const { prefer, strictly, require: required } = tableAt(written);
  return [written, prefer, strictly, required].find((each) => typeof each === 'string') ?? '';
}

function manifestOf(
  file: string,
  entries: DependencyEntry[],
  read: ReadFile,
  files: readonly string[],
): ParsedManifest {
  const hasPrivate = hasPrivateRepository(buildRootOf(folderOf(file), read, files), read, files);
  return { ecosystem: 'Maven', entries, origins: possiblyPrivateOrigins(entries, () => hasPrivate) };
}

/** The block after a dependency, with its `exclude` and `because`, declares no others. */
function isDeclaration({ within, parent, text }: GradleStatement): boolean {
  if (!within.dependencies || /^(exclude|because)\b/.test(text) || ASSIGNMENT.test(text)) return false;
  return (
    !parent?.within.dependencies || /^(if|else|for|constraints)\b/.test(parent.text) || coordinatesIn(text).length > 0
  );
}

/** Finds `"group:name:version"`, and `group: "…", name: "…", version: "…"` with either `:` or `=`. */
function coordinatesIn(statement: string): string[] {
  const [group, name, version] = ['group', 'name', 'version'].map((key) => {
    const [, quoted, variable] = new RegExp(`\\b${key} ?[:=] *(?:["']([^"']*)|([\\w.]+))`).exec(statement) ?? [];
    return quoted ?? (variable && `\${${variable}}`);
  });
  if (group && name) return [`${group}:${name}:${version ?? ''}`];
  // What is added to a string, as in `"group:name:" + version`, is a part of the version.
  const joined = statement.replace(/(["']) ?\+ ?([\w.]+)/g, '${$2}$1');
  return Array.from(joined.matchAll(STRING), ([, one, other]) => one ?? other!).filter((each) =>
    COORDINATES.test(each),
  );
}

function entryOf(coordinates: string, place: ManifestLine): DependencyEntry {
  const [, name, written = ''] = COORDINATES.exec(coordinates) ?? [];
  if (!name) return { name: null, ...place, reason: 'These are not the coordinates of a package.' };
  const version = written.replace(/!!$/, '');
  const unset = /\$\{?[\w.]*\}?/.exec(coordinates)?.[0];
  if (unset) return { name, ...place, reason: `${truncate(unset)} has no plain value in the build's scripts.` };
  if (!version) return { name, ...place, reason: 'Its version is set by a platform or a plugin.' };
  return mavenEntry(name, version, place);
}

/** The outermost folder with a script, since a build's repositories may serve the builds that it includes. */
const buildRootOf = oncePerScan(
  (folder, read) =>
    foldersUpFrom(folder).findLast((each) =>
      [...SETTINGS, ...SCRIPTS].some((name) => textIfReadable(path.posix.join(each, name), read)),
    ) ?? folder.replace(/(^|\/)gradle$/, ''),
);

/** A variable that is given several values has none here. */
const variablesIn = oncePerScan((folder, read): Map<string, string | undefined> => {
  const textOf = (name: string): string => textIfReadable(path.posix.join(folder, name), read);
  const variables = new Map<string, string | undefined>();
  for (const [, name, value] of textOf('gradle.properties').matchAll(/^(\w+)[ \t]*[=:](.*)/gm))
    variables.set(name!, value!.trim());
  for (const { text } of SCRIPTS.flatMap((name) => statementsOf(textOf(name)))) {
    const [name, value] =
      ASSIGNMENT.exec(text.replace(/^group (?=["'])/, 'group = '))
        ?.filter(Boolean)
        .slice(1) ?? [];
    if (name) variables.set(name, variables.has(name) && variables.get(name) !== value ? undefined : value);
  }
  return variables;
});

/** Gradle looks for every package in every repository, so with one private repository any package may be private. */
const hasPrivateRepository = oncePerScan((root, read, files) =>
  files.some(
    (file) =>
      BUILD_CODE.test(file) && isWithin(root, file) && namesPrivateRepository(statementsOf(textIfReadable(file, read))),
  ),
);

/** A `maven` or `ivy` repository is public only if its address is written out, beside it or in its block. */
function namesPrivateRepository(statements: GradleStatement[]): boolean {
  const addressIn = ({ text }: GradleStatement): string | undefined => /["'](\w+:\/\/[^"']*)/.exec(text)?.[1];
  const proven = new Set(statements.flatMap((each) => (isPublicRegistry(addressIn(each)) ? [each, each.parent] : [])));
  return statements.some((statement) => {
    const { text, within, parent } = statement;
    // Anything unknown that is added to the repositories may be a company's own function for its server.
    const added = /(^|\.)repositories$/.test(parent?.text ?? '') ? text : /\brepositories\.(.*)/.exec(text)?.[1];
    const isRepository = added ? !NO_OTHER_REPOSITORY.test(added) : within.repositories && REPOSITORY.test(text);
    return isRepository && !within.publishing && !proven.has(statement);
  });
}
