// Says which reader takes which file.
import { readBunLock } from './bun';
import { readGemfileLock, readRubyManifest } from './bundler';
import { readCargoLock, readCargoToml } from './cargo';
import { readComposerJson, readComposerLock } from './composer';
import type { ManifestReader } from './entry';
import { readGoMod } from './go';
import { readGradleLock, readGradleScript, readVersionCatalogue } from './gradle';
import { readPom } from './maven';
import { readPackageJson, readPackageLock } from './npm';
import { readMsBuildFile, readNuGetLock, readPackagesConfig } from './nuget';
import { readPipfile, readPipfileLock } from './pipenv';
import { readPnpmLock } from './pnpm';
import { readPyproject } from './pyproject';
import { readPythonLock } from './python-lock';
import { readRequirements } from './requirements';
import { readYarnLock } from './yarn';

export const SUPPORTED_FILES =
  'the manifests and lock files of npm, pnpm, Yarn, Bun, pip, Poetry, uv, Pipenv, Maven, Gradle, Go, Cargo, NuGet, Composer and Bundler';

/** These are read even if git ignores them, since they show where the packages of the manifest beside them come from. */
export const REVEALING_LOCKS = [
  ...['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'],
  ...['poetry.lock', 'uv.lock', 'Pipfile.lock', 'Cargo.lock', 'composer.lock'],
];

const READERS: [RegExp, ManifestReader][] = [
  [/(^|\/)(([^/]*[-_.])?requirements?([-_.][^/]*)?|requirements\/[^/]+)\.txt$/i, readRequirements],
  [/(^|\/)pyproject\.toml$/i, readPyproject],
  [/(^|\/)(poetry|uv)\.lock$/i, readPythonLock],
  [/(^|\/)Pipfile$/i, readPipfile],
  [/(^|\/)Pipfile\.lock$/i, readPipfileLock],
  [/(^|\/)package\.json$/i, readPackageJson],
  [/(^|\/)(package-lock|npm-shrinkwrap)\.json$/i, readPackageLock],
  [/(^|\/)pnpm-lock\.yaml$/i, readPnpmLock],
  [/(^|\/)yarn\.lock$/i, readYarnLock],
  [/(^|\/)bun\.lock$/i, readBunLock],
  [/(^|\/)pom\.xml$/i, readPom],
  [/gradle\.lockfile$|(^|\/)gradle\/dependency-locks\/[^/]+\.lockfile$/i, readGradleLock],
  [/\.versions\.toml$/i, readVersionCatalogue],
  [/(?<!(^|\/)settings)\.gradle(\.kts)?$/i, readGradleScript],
  [/(^|\/)go\.mod$/i, readGoMod],
  [/(^|\/)Cargo\.toml$/i, readCargoToml],
  [/(^|\/)Cargo\.lock$/i, readCargoLock],
  [/(^|\/)packages\.([^/]+\.)?lock\.json$/i, readNuGetLock],
  [/(^|\/)packages\.config$/i, readPackagesConfig],
  [/\.(cs|fs|vb)proj$|(^|\/)Directory\.(Packages\.props|Build\.(props|targets))$/i, readMsBuildFile],
  [/(^|\/)composer\.json$/i, readComposerJson],
  [/(^|\/)composer\.lock$/i, readComposerLock],
  [/(^|[/.])Gemfile\.lock$|(^|\/)gems\.locked$/i, readGemfileLock],
  [/(^|\/)(Gemfile|gems\.rb)$|\.gemspec$/i, readRubyManifest],
];

export function readerOf(file: string): ManifestReader | undefined {
  return READERS.find(([pattern]) => pattern.test(file))?.[1];
}
