// Reads which registry the settings of npm, Yarn, pnpm and Bun give to a package. No address or token in them is kept.
import os from 'node:os';
import path from 'node:path';
import { parseDocument } from 'yaml';
import { foldersUpFrom } from '../../languages/paths';
import { readTextIfPresent } from '../../workspace/files';
import { folderOf } from '../../workspace/paths';
import { textIfReadable, type PackageOrigin, type ReadFile } from './entry';
import { isPublicRegistry } from './registries';
import { parseSettings, tableAt, type TomlTable } from './toml';
import { npmSettingsFiles } from './user-registries';

/** Matches `@acme:registry=…` in `.npmrc`, and `"@acme:registry" "…"` in `.yarnrc`. */
const REGISTRY_SETTING = /^[ \t]*["']?(?:(@[^\s:"']+):)?registry["']?[ \t=]+["']?([^\s"']+)/gm;
/** Matches an archive's URL in the lock file of Yarn or pnpm, and captures its host and the package's name. */
const ARCHIVE = /(https?:\/\/[^\s/"']+)\/(?:[^\s"']{0,300}?\/)??((?:@[\w.-]+\/)?[\w.-]+)\/-\//g;
const EVERY_SCOPE = '';

/** A scope, and the address of its registry. */
type ScopeRegistry = [string, unknown];

/** Returns a test of whether the settings beside or above `file` send a package to a private registry. */
export function privateByNpmSettings(file: string, read: ReadFile): (name: string) => boolean {
  const inProject = foldersUpFrom(folderOf(file)).flatMap((folder) => {
    const textOf = (name: string): string => textIfReadable(path.posix.join(folder, name), read);
    return [
      ...npmSettings(`${textOf('.npmrc')}\n${textOf('.yarnrc')}`),
      ...yarnSettings(textOf('.yarnrc.yml')),
      ...pnpmSettings(textOf('pnpm-workspace.yaml')),
      ...bunSettings(parseSettings('bunfig.toml', textOf)),
    ];
  });
  const scopes = new Set(
    [...inProject, ...usersScopes()].flatMap(([scope, address]) => (isPublicRegistry(address) ? [] : scope)),
  );
  return (name) => scopes.has(EVERY_SCOPE) || scopes.has(name.split('/', 1)[0]!);
}

/** Searches the text of these lock files, so that even a broken one shows where a manifest's packages came from. */
export function originsInOtherLocks(manifest: string, read: ReadFile): PackageOrigin[] {
  return ['yarn.lock', 'pnpm-lock.yaml'].flatMap((lock) => {
    const text = textIfReadable(path.posix.join(folderOf(manifest), lock), read);
    return Array.from(text.matchAll(ARCHIVE), ([, host, name]): PackageOrigin => {
      return { name: name!, isPublic: isPublicRegistry(host) };
    });
  });
}

/**
 * Only scoped settings are taken from the user's own files. `user-registries.ts` handles the registry for all scopes,
 * since the user may have declared it a mirror.
 */
function usersScopes(): ScopeRegistry[] {
  const textOf = (name: string): string => readTextIfPresent(path.resolve(os.homedir(), name)) ?? '';
  return [
    ...npmSettingsFiles(process.env, os.homedir()).flatMap((file) => npmSettings(textOf(file))),
    ...yarnSettings(textOf('.yarnrc.yml')),
    ...bunSettings(parseSettings('.bunfig.toml', textOf)),
  ].filter(([scope]) => scope);
}

function npmSettings(text: string): ScopeRegistry[] {
  return Array.from(text.matchAll(REGISTRY_SETTING), ([, scope = EVERY_SCOPE, address]) => [scope, address]);
}

/**
 * Returns undefined if the YAML is invalid or has aliases. The caller then assumes that it names a private registry.
 */
function yamlTable(text: string): TomlTable | undefined {
  const document = parseDocument(text);
  return document.errors.length > 0 || /[:-] \*\w/.test(text) ? undefined : tableAt(document.toJS());
}

function pnpmSettings(text: string): ScopeRegistry[] {
  const settings = text.includes('registr') ? yamlTable(text) : {};
  if (!settings) return [[EVERY_SCOPE, undefined]];
  const { default: general = settings.registry, ...scopes } = tableAt(settings, 'registries');
  return [...(general === undefined ? [] : [[EVERY_SCOPE, general] as ScopeRegistry]), ...Object.entries(scopes)];
}

/** For Bun, a registry is either an address or a table with a `url`, and a scope's `@` may be left out. */
function bunSettings(settings: TomlTable): ScopeRegistry[] {
  const { registry, scopes } = tableAt(settings, 'install');
  const all = [[EVERY_SCOPE, registry] as ScopeRegistry, ...Object.entries(tableAt(scopes))];
  return all
    .filter(([, each]) => each !== undefined)
    .map(([scope, each]) => [scope.replace(/^(?=[^@])/, '@'), tableAt(each).url ?? each]);
}

function yarnSettings(text: string): ScopeRegistry[] {
  const settings = yamlTable(text);
  if (!settings) return [[EVERY_SCOPE, undefined]];
  const scopes = Object.entries(tableAt(settings, 'npmScopes')).map(([name, each]): ScopeRegistry => [
    `@${name}`,
    each,
  ]);
  return [[EVERY_SCOPE, settings] as ScopeRegistry, ...scopes].flatMap(([scope, each]): ScopeRegistry[] => {
    const address = tableAt(each).npmRegistryServer;
    return address === undefined ? [] : [[scope, address]];
  });
}
