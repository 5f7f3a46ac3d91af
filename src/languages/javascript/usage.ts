// Tells the search for dead code what may use a JavaScript symbol without an import in the workspace: other projects
// that install a package, the entries of its `package.json`, and the language itself.
import { asTable, nearestManifest, type ManifestTable } from '../manifests';
import { folderOf, pathWithin } from '../paths';
import type { Project } from '../semantics';
import type { UsageRules } from '../usage';
import { mayBeUsedByNuxt } from './auto-imports/usage';
import { findInPackage, findSource } from './modules';
import { hasPlatformFiles, moduleNameOfPlatformFile } from './platform-files';
import { manifestIn } from './workspaces';

/** The methods that the language or a browser calls on any class that has them, such as `connectedCallback`. */
const LIFECYCLE = /^(\w+Callback|observedAttributes|handleEvent|next|return|throw|\[.*)$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
/** A generator loads these by a glob, and reads their exports. */
const PAGE = /\.mdx?$/i;
const ENTRY_FIELDS = ['main', 'module', 'browser', 'types', 'typings', 'source', 'svelte', 'exports'];

export const USAGE: UsageRules = {
  exposure(path, _, project) {
    const { manifest } = packageOf(path, project);
    // Without an `exports` map, any file of a published package can be imported by its path.
    const isOpen = !manifest || (manifest.private !== true && manifest.name && !manifest.exports && !manifest.bin);
    return isOpen ? 'possible' : 'closed';
  },
  // Only `#names` and a module's unexported declarations are out of reach. A script's declarations are global, and a
  // cast gets round TypeScript's `private`.
  privacy({ name, qualifiedName, exported }, isInModule) {
    return name.startsWith('#') || (isInModule && !exported && name === qualifiedName) ? 'sealed' : undefined;
  },
  isLoaded(path, project) {
    const { home, manifest = {} } = packageOf(path, project);
    return (
      DECLARATION_FILE.test(path) ||
      PAGE.test(path) ||
      isUnseenPlatformFile(path, home, project) ||
      entrySources(home, manifest, project).has(path) ||
      isExportedByPattern(path, home, manifest, project) ||
      mayBeUsedByNuxt(path, project)
    );
  },
  isHook: ({ name, kind }) => kind === 'method' && LIFECYCLE.test(name),
  plainDecorators: /^(deprecated|memoize|bind|autobind|override)$/i,
  plainBases: /^(Error|TypeError|RangeError|Object)$/,
  isStructural: true,
  hasPlainVariables: true,
};

/** A platform's file is loaded unseen if it is the package's entry, or if imports here are not known to lead to it. */
function isUnseenPlatformFile(path: string, home: string, project: Project): boolean {
  const name = moduleNameOfPlatformFile(path);
  if (name === undefined) return false;
  const isEntry = /^(index|App)$/.test(name) && /^(src)?$/.test(folderOf(pathWithin(home, path)!));
  return isEntry || !hasPlatformFiles(project, folderOf(path));
}

function packageOf(path: string, project: Project): { home: string; manifest?: ManifestTable } {
  const file = nearestManifest(folderOf(path), ['package.json'], project);
  const home = folderOf(file ?? '');
  return { home, manifest: file === undefined ? undefined : manifestIn(project, home) };
}

/**
 * The sources of all entries in a `package.json`. It has one for each kind of consumer, and imports follow only one.
 */
function entrySources(home: string, manifest: ManifestTable, project: Project): Set<string | undefined> {
  const leaves = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(leaves);
  return project.memo(`named sources ${home}`, () => {
    const entries = ENTRY_FIELDS.flatMap((field) => leaves(manifest[field]));
    return new Set(entries.map((entry) => findSource(project, home, entry)));
  })!;
}

/**
 * Whether an `exports` pattern such as `"./icons/*"` leads to the file. Each suffix of its path is tried for the `*`.
 */
function isExportedByPattern(path: string, home: string, manifest: ManifestTable, project: Project): boolean {
  const patterns = Object.entries(asTable(manifest.exports)).filter(([key, target]) => key.includes('*') && target);
  const parts = pathWithin(home, path)!.split('/');
  const endings = parts
    .map((_, index) => parts.slice(index).join('/'))
    .flatMap((each) => [each.replace(/\.\w+$/, ''), each]);
  return patterns.some(([key]) =>
    endings.some(
      (ending) =>
        findInPackage(
          project,
          home,
          key.replace('*', () => ending),
        ) === path,
    ),
  );
}
