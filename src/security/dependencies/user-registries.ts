// Reads which registries the user's own settings and environment name. No address or token in them is kept.
// https://pip.pypa.io/en/stable/topics/configuration/ and https://docs.astral.sh/uv/concepts/configuration-files/
import os from 'node:os';
import path from 'node:path';
import { withPlainLineEnds } from '../../base/line-ends';
import { namesIn, readTextIfPresent } from '../../workspace/files';
import type { Ecosystem } from './entry';
import { isPublicRegistry } from './registries';

type Environment = Record<string, string | undefined>;

interface SettingSources {
  variables?: RegExp;
  files: string[];
  /** Matches a setting in one of the files. Its first group holds one or more addresses. */
  setting: RegExp;
}

const ADDRESS = /https?:\/\/[^\s"',\]<]+/g;
/** These values of `GOPROXY` name no registry. */
const NO_REGISTRY = /^(direct|off)$/;
const COMMENT = /^[ \t]*(?:[#;]|\/\/ ).*|<!--[^]*?-->/gm;

/** Returns the ecosystems for which the user has set a private registry, from which any package may then come. */
export function ecosystemsWithPrivateRegistry(env: Environment = process.env, home = os.homedir()): Ecosystem[] {
  if (env.PLUMBLINE_REGISTRIES_ARE_MIRRORS?.trim() === '1') return [];
  const found = settingSourcesOf(env, home).filter(([, sources]) => !addressesIn(sources, env).every(isPublicRegistry));
  return [...new Set(found.map(([ecosystem]) => ecosystem))];
}

/** The user's files in the format of `.npmrc`, which npm, Yarn 1 and pnpm read. */
export function npmSettingsFiles(env: Environment, home: string): string[] {
  const names = ['.npmrc', '.yarnrc', '.config/pnpm/rc', 'Library/Preferences/pnpm/rc', 'AppData/Local/pnpm/config/rc'];
  return [env.NPM_CONFIG_USERCONFIG ?? '', ...names.map((name) => path.join(home, name))];
}

/** The files that `go env -w` may write to. */
export function goSettingsFiles(env: Environment, home: string): string[] {
  const folders = [
    env.XDG_CONFIG_HOME,
    env.APPDATA,
    path.join(home, '.config'),
    path.join(home, 'Library/Application Support'),
  ];
  return [env.GOENV ?? '', ...folders.flatMap((folder) => (folder ? path.join(folder, 'go/env') : []))];
}

function addressesIn({ variables, files, setting }: SettingSources, env: Environment): string[] {
  const inEnvironment = Object.keys(env).flatMap((name) =>
    variables?.test(name) && !NO_REGISTRY.test(env[name]!) ? env[name]! : [],
  );
  const inFiles = files.flatMap((file) => {
    const text = withPlainLineEnds(readTextIfPresent(file) ?? '').replace(COMMENT, '');
    return Array.from(text.matchAll(setting), ([, value]) => value!);
  });
  // A value without an address, such as `${REGISTRY}`, is kept as it is, and so counts as private.
  return [...inEnvironment, ...inFiles].flatMap((value) => value.match(ADDRESS) ?? (value.trim() || []));
}

function settingSourcesOf(env: Environment, home: string): [Ecosystem, SettingSources][] {
  const inHome = (...files: string[]): string[] => files.map((file) => path.join(home, file));
  const folders = [env.XDG_CONFIG_HOME, env.APPDATA, env.ProgramData, '/etc', '/etc/xdg'].filter(
    (each) => each !== undefined,
  );
  const ofPython = [...folders, ...inHome('', '.config', 'Library/Application Support')].flatMap((folder) =>
    ['pip.conf', '.pip/pip.conf', 'pip/pip.conf', 'pip/pip.ini', 'uv/uv.toml'].map((file) => path.join(folder, file)),
  );
  const npm = {
    variables: /^(?:npm_config_registry|yarn_registry|yarn_npm_registry_server|(?:pnpm|bun)_config_registry)$/i,
    files: [...npmSettingsFiles(env, home), ...inHome('.yarnrc.yml', '.bunfig.toml')],
    setting: /^(?:registry|npmRegistryServer)[ \t=:]+(.*)/gm,
  };
  const python = {
    variables: /^(?:(?:PIP|UV)_(?:EXTRA_)?INDEX_URL|UV_(?:DEFAULT_)?INDEX)$/,
    files: [env.PIP_CONFIG_FILE ?? '', ...ofPython],
    setting: /^(?:(?:extra[-_])?index[-_])?url[ \t]*[=:](.*(?:\n[ \t]+.*)*)/gm,
  };
  const maven = { variables: /^MVNW_REPOURL$/, files: inHome('.m2/settings.xml'), setting: /<url>([^<]*)/g };
  const gradleHome = env.GRADLE_USER_HOME ?? path.join(home, '.gradle');
  const gradle = {
    files: ['init.gradle', 'init.gradle.kts', ...filesIn(gradleHome, 'init.d')].map((file) =>
      path.join(gradleHome, file),
    ),
    setting: /\b(?:url|setUrl|maven)[ \t=(]+((?:uri\()?["'$\w].*)/g,
  };
  const go = { variables: /^GOPROXY$/, files: goSettingsFiles(env, home), setting: /^GOPROXY=(?!direct$|off$)(.*)/gm };
  const nuget = {
    files: [env.APPDATA ?? [], inHome('.nuget', '.config')]
      .flat()
      .map((folder) => path.join(folder, 'NuGet/NuGet.Config')),
    setting: /<add\s[^<>]*?\bvalue="(https?:[^"]*)/g,
  };
  const composer = {
    files: [env.COMPOSER_HOME ?? [], inHome('.composer', '.config/composer')]
      .flat()
      .map((folder) => path.join(folder, 'config.json')),
    setting: /"url"\s*:\s*"([^"]*)/g,
  };
  return [
    ['npm', npm],
    ['PyPI', python],
    ['Maven', maven],
    ['Maven', gradle],
    ['Go', go],
    ['NuGet', nuget],
    ['Packagist', composer],
  ];
}

function filesIn(home: string, folder: string): string[] {
  return namesIn(path.join(home, folder)).map((name) => path.join(folder, name));
}
