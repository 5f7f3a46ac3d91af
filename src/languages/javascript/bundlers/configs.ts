// Finds the configs of bundlers and test runners that govern a folder, and reads their settings.
import { posix } from 'node:path';
import { groupBy } from '../../../base/collections';
import { asTable } from '../../manifests';
import { folderOf, joinPath } from '../../paths';
import type { Project } from '../../semantics';
import { manifestIn, versionOf } from '../workspaces';
import type { ModuleSettings } from './alias-rules';
import { loadConfigGrammar, readConfigValue, type LocateImport } from './config-reader';
import { valueOfJson, type ConfigValue } from './config-values';
import { joinSettings, sectionsOf } from './settings';
import { TOOLS, type Tool } from './tools';

/** The settings of the tools that are started in one folder. */
export interface FolderSettings {
  bundlers: ModuleSettings;
  testRunners: ModuleSettings;
}

/** A config in a folder of such a name, or in a hidden one, governs the folder above. */
const CONFIG_FOLDER =
  /^\.|config|webpack|rspack|^(?:conf|build|bundler|jest|scripts|tools|tooling|internals|tests?|unit|e2e)$/;
/** The most configs of one tool that are read for one folder. */
const MAX_CONFIGS = 20;

/** Loads the grammar for configs, unless the workspace has none. */
export async function prepareConfigs(files: Pick<Project, 'filesNamed' | 'hasFolder'>): Promise<void> {
  const hasConfig = (tool: Tool): boolean =>
    namedConfigsOf(tool, files).length > 0 || (tool.folders ?? []).some((folder) => files.hasFolder(folder));
  if (TOOLS.some(hasConfig)) await loadConfigGrammar();
}

/** The settings of this folder and of those above it, nearest first. Folders without any are left out. */
export function settingsAbove(project: Project, folder: string, locate: LocateImport): readonly FolderSettings[] {
  const find = (): readonly FolderSettings[] => {
    const above = folder === '' ? [] : settingsAbove(project, folderOf(folder), locate);
    const own = settingsIn(project, folder, locate);
    return own ? [own, ...above] : above;
  };
  return project.memo(`bundler settings above ${folder}`, find) ?? [];
}

function settingsIn(project: Project, cwd: string, locate: LocateImport): FolderSettings | undefined {
  const [manifest, files] = [manifestIn(project, cwd), configsByFolder(project).get(cwd) ?? []];
  if (!manifest && files.length === 0) return undefined;
  const settingsOf = (tool: Tool): ModuleSettings[] => {
    const read = (value: ConfigValue, folder = cwd): ModuleSettings[] =>
      tool.read(sectionsOf(value), { project, folder, cwd });
    const paths = files.flatMap((each) => (each.tool === tool ? each.path : [])).slice(0, MAX_CONFIGS);
    return [
      ...paths.flatMap((path) => read(readConfigValue(project, path, cwd, locate), folderOf(path))),
      ...(tool.field && manifest?.[tool.field] ? read(valueOfJson(asTable(manifest[tool.field]))) : []),
      ...(tool.dependency && paths.length === 0 && versionOf(manifest, tool.dependency) ? read(null) : []),
    ];
  };
  return {
    bundlers: joinSettings(TOOLS.filter(({ isTestRunner }) => !isTestRunner).flatMap(settingsOf)),
    testRunners: joinSettings(TOOLS.filter(({ isTestRunner }) => isTestRunner).flatMap(settingsOf)),
  };
}

/** The configs of the workspace, by the folder in which their tool is started. */
function configsByFolder(project: Project): Map<string, { tool: Tool; path: string }[]> {
  return project.memo('bundler configs', () => {
    const configs = TOOLS.flatMap((tool) => {
      const inFolders = (tool.folders ?? []).flatMap((folder) => project.filesUnder(folder));
      const paths = new Set([...namedConfigsOf(tool, project), ...inFolders.filter((path) => tool.paths.test(path))]);
      return [...paths].map((path) => ({ tool, path }));
    });
    return groupBy(configs, ({ path }) => governedFolder(project, folderOf(path)));
  })!;
}

function namedConfigsOf({ names, paths }: Tool, files: Pick<Project, 'filesNamed'>): string[] {
  return names.flatMap((name) => files.filesNamed(name)).filter((path) => paths.test(path));
}

function governedFolder(project: Project, folder: string): string {
  const isForConfigs = CONFIG_FOLDER.test(posix.basename(folder)) && !project.has(joinPath(folder, 'package.json'));
  return isForConfigs ? governedFolder(project, folderOf(folder)) : folder;
}
