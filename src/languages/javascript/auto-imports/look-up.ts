// Says where the names that are registered or imported for a file come from.
//
// What a build tool finds in its folders comes first, then what code registers, and last what a declaration file says,
// since that may be out of date. All of it holds for one package, or for one application of Nuxt with its layers.
import { kebabCaseOf } from '../../../base/name-case';
import { sourceKindOf } from '../../../workspace/source-kind';
import { partsOfSpecifier, type AutoImports, type AutoImportSource, type RegisteredName } from '../../auto-imports';
import { asStrings } from '../../manifests';
import { folderOf, joinPath, pathWithin } from '../../paths';
import type { ModuleTarget, Project } from '../../semantics';
import { enclosingPackage, manifestIn, versionOf } from '../workspaces';
import {
  addsMiddleware,
  findPagePart,
  importsImplicitly,
  isFullyKnown,
  nuxtComponentsOf,
  nuxtImportsOf,
  type NuxtSide,
} from './nuxt';
import { applicationsAround, applicationsOf, rootAbove, type NuxtApplication } from './nuxt-layers';
import { NUXT_COMPONENTS } from './presets';
import { sourcesAmong, sourcesIn } from './scanning';
import { ANY_NAME, ANY_PROVIDED, REGISTRIES, entryOf, type Listing, type PagePart, type Registry } from './specifiers';
import { pluginComponentsOf, pluginImportsOf } from './unplugin';

/** The files that see the same names. */
interface ImportScope {
  project: Project;
  root: string;
  side: NuxtSide;
  /** Undefined outside Nuxt. */
  application: NuxtApplication | undefined;
}

const KEY_MARK = 'auto-imports';
const NUXT_MODULES = new Map<string, Registry>([
  ['#imports', 'imports'],
  ['#components', 'component'],
]);
/** Matches the dotted names of Vue's and Nuxt's own values, and the empty name of one whose origin is not known. */
const VUE_VALUE = /^($|(vue|@vue\/[\w-]+|nuxt\/app|#app|#imports)($|\.))/;

export const AUTO_IMPORTS: AutoImports<Project> = {
  namespaceOf: (file, project) => keyOf(/\.[jt]sx$/.test(file) ? 'jsx' : 'implicit', file, project),
  isNamespace: (key) => key.startsWith(`${KEY_MARK}\n`),
  sourcesOf(key, name, project) {
    const [, registry, side, root] = key.split('\n') as [string, Registry, NuxtSide, string];
    const applications = applicationsAround(project, root);
    return (applications.length > 0 ? applications : [undefined]).map((application) =>
      SOURCES[registry]({ project, root, side, application }, name),
    );
  },
};

/** Where a specifier of `specifiers.ts` leads, or one of Nuxt's own. Any other is left to `findOther`. */
export function findAutoImportModule(
  specifier: string,
  from: string,
  project: Project,
  findOther: () => ModuleTarget | undefined,
): ModuleTarget | undefined {
  const [kind, name = ''] = partsOfSpecifier(specifier) ?? [];
  if (kind === 'layouts' || kind === 'middleware') return findPagePartModule(kind, name, from, project);
  const ofNuxt = NUXT_MODULES.get(specifier);
  const registry =
    ofNuxt && applicationsOf(from, project).length > 0 ? ofNuxt : REGISTRIES.find((each) => each === kind);
  return registry ? { kind: 'namespace', key: keyOf(registry, from, project) } : findOther();
}

/** Whether a tool imports names for the file, and all of them are known. */
export function areAutoImportsKnown(file: string, project: Project): boolean {
  const applications = applicationsOf(file, project);
  if (applications.length > 0) return applications.every((each) => isFullyKnown(project, each));
  const tables = pluginImportsOf(project, rootAbove(project, folderOf(file)));
  return tables.length > 0 && tables.every(({ isComplete }) => isComplete);
}

const SOURCES: Record<Registry, (scope: ImportScope, name: string) => AutoImportSource[]> = {
  implicit: (scope, name) => [
    ...(scope.application && importsImplicitly(scope.application, scope.side) ? importedByNuxt(scope, name) : []),
    ...pluginImportsOf(scope.project, scope.root).flatMap((table) => sourcesIn(table, name)),
    listed(scope, 'declaration', 'implicit', name),
  ],
  jsx: (scope, name) => [
    ...SOURCES.implicit(scope, name),
    ...(scope.application ? scannedComponents(scope, name) : []),
  ],
  imports: (scope, name) => [...importedByNuxt(scope, name), { specifier: '#imports', name }],
  component: (scope, name) => [
    ...scannedComponents(scope, name),
    ...registered(scope, 'component', name),
    ...sourcesAmong(scope.application ? [NUXT_COMPONENTS] : [], name),
  ],
  directive: (scope, name) => registered(scope, 'directive', name),
  property: (scope, name) => [
    ...(name.startsWith('$')
      ? [
          {
            ...listed(scope, 'registration', 'property', name.slice(1)),
            entries: [entryOf('registration', 'property', ANY_PROVIDED)],
          },
        ]
      : []),
    ...registered(scope, 'property', name),
  ],
};

function keyOf(registry: Registry, file: string, project: Project): string {
  const root = rootAbove(project, folderOf(file));
  const layers = applicationsAround(project, root)[0]?.layers ?? [];
  const isOnServer = layers.some((layer) => layer.root === root && pathWithin(layer.server, file) !== undefined);
  return [KEY_MARK, registry, isOnServer ? 'server' : 'app', root].join('\n');
}

/** A name that no file has is reported only if nothing else could supply it. */
function findPagePartModule(part: PagePart, name: string, from: string, project: Project): ModuleTarget | undefined {
  const applications = applicationsOf(from, project);
  const [path, ...variants] = new Set(applications.flatMap((each) => findPagePart(project, each, part, name) ?? []));
  if (path !== undefined) return { kind: 'file', path, variants };
  const isAbsent = (each: NuxtApplication): boolean =>
    isFullyKnown(project, each) && (part === 'layouts' ? name !== 'default' : !addsMiddleware(project, each));
  return applications.length > 0 && applications.every(isAbsent) ? undefined : { kind: 'outside', name };
}

function importedByNuxt({ project, application, side }: ImportScope, name: string): AutoImportSource[] {
  return application ? nuxtImportsOf(project, application, side).flatMap((table) => sourcesIn(table, name)) : [];
}

/** Nuxt loads a component on demand if `Lazy` is put before its name. */
function scannedComponents({ project, root, application }: ImportScope, name: string): AutoImportSource[] {
  const ofNuxt = application && nuxtComponentsOf(project, application).byName;
  const ofPlugin = pluginComponentsOf(project, root).get(name);
  const files = ofNuxt?.get(name) ?? ofNuxt?.get(name.replace(/^Lazy/, '')) ?? (ofPlugin && [ofPlugin]);
  return files ? [{ files, name: 'default' }] : [];
}

/** A package of a monorepo may register components for those that depend on it, or rely on theirs. */
function registered(scope: ImportScope, registry: Registry, name: string): RegisteredName[] {
  const { project, root } = scope;
  const byName = listed(scope, 'registration', registry, name);
  const entries = [entryOf('registration', registry, ANY_NAME)];
  const own = [byName, ...otherSpellingsOf(registry, name).map((key) => ({ ...byName, name: key, entries }))];
  const isLinked = (file: string): boolean => {
    const [home = '', other = ''] = [root, folderOf(file)].map((each) => enclosingPackage(project, each));
    return !isTest(file) && (dependsOn(project, home, other) || dependsOn(project, other, home));
  };
  const linked = own.map((each) => ({ ...each, isVisible: isLinked }));
  return [...own, listed(scope, 'declaration', registry, name), ...linked];
}

/** The keys that an object of components or directives may have for a name, as `resolveAsset` in Vue tries them. */
function otherSpellingsOf(registry: Registry, name: string): string[] {
  if (registry === 'property') return [];
  const bare = registry === 'directive' ? name.slice('v'.length) : name;
  const spellings = [bare, bare.charAt(0).toLowerCase() + bare.slice(1), kebabCaseOf(bare)];
  return [...new Set(spellings)].filter((each) => each !== name);
}

function listed(
  { project, root, application }: ImportScope,
  listing: Listing,
  registry: Registry,
  name: string,
): RegisteredName {
  const roots = application?.layers.map((layer) => layer.root) ?? [root];
  return {
    entries: [name, ANY_NAME].map((each) => entryOf(listing, registry, each)),
    name,
    // What a test registers is a stand-in for that test alone.
    isVisible: (file) => !isTest(file) && roots.includes(rootAbove(project, folderOf(file))),
    registrars: VUE_VALUE,
  };
}

function isTest(file: string): boolean {
  return /\.(spec|test|stories|cy)\.\w+$/.test(file) || sourceKindOf(joinPath(folderOf(file), '_.ts'), '') === 'test';
}

function dependsOn(project: Project, home: string, other: string): boolean {
  return asStrings(manifestIn(project, other)?.name).some((name) => versionOf(manifestIn(project, home), name));
}
