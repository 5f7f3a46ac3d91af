// Says where the aliases of bundlers and test runners send a bare specifier. `bundlers/` reads them from the configs.
import { folderOf, joinPath } from '../paths';
import type { Project } from '../semantics';
import { applyAlias, type AliasTarget, type ModuleSettings } from './bundlers/alias-rules';
import type { LocateImport } from './bundlers/config-reader';
import { settingsAbove, type FolderSettings } from './bundlers/configs';
import { isDependency, splitSpecifier } from './workspaces';

export interface Aliased {
  /** For each alias that matches, in the order of precedence, the targets that it may have. */
  targets: AliasTarget[][];
  /** The places to try after those, such as the specifier within each of webpack's `resolve.modules`. */
  places: string[];
  /** Whether a config has aliases whose names could not be read. */
  hasUnreadAliases: boolean;
}

/** The nearest folder whose configs have a matching alias decides, and so does one whose aliases could not all be read. */
export function aliasesFor(specifier: string, from: string, project: Project, locate: LocateImport): Aliased {
  const folder = folderOf(from);
  const aliased: Aliased = { targets: [], places: [], hasUnreadAliases: false };
  const isDeclared = (): boolean => isDependency(project, splitSpecifier(specifier).name, folder);
  for (const settings of settingsAbove(project, folder, locate)) {
    const { targets, places, hasUnreadAliases } = aliasesIn(settings, specifier, isDeclared);
    aliased.places.push(...places);
    if (targets.length > 0 || hasUnreadAliases) return { targets, places: aliased.places, hasUnreadAliases };
  }
  return aliased;
}

/** A test runner's alias for a dependency only replaces it by a stub, and the application still gets the package. */
function aliasesIn({ bundlers, testRunners }: FolderSettings, specifier: string, isDeclared: () => boolean): Aliased {
  const targetsIn = ({ aliases }: ModuleSettings): AliasTarget[][] =>
    aliases.map((rule) => applyAlias(rule, specifier)).filter((each) => each !== undefined);
  const [inTests, root] = [targetsIn(testRunners), bundlers.root ?? testRunners.root];
  const folders = specifier.startsWith('/')
    ? [root].filter((each) => each !== undefined)
    : [...bundlers.moduleFolders, ...testRunners.moduleFolders];
  return {
    targets: [...targetsIn(bundlers), ...(inTests.length > 0 && !isDeclared() ? inTests : [])],
    places: folders.length > 0 && !isDeclared() ? folders.map((each) => joinPath(each, specifier)) : [],
    hasUnreadAliases: !bundlers.isComplete || !testRunners.isComplete,
  };
}
