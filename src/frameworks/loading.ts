// Tells whether a framework loads a file by its path, and so uses what the file exports.
import { oneOf, type HookRule } from '../languages/hooks';
import { asTable, nearestManifest, readManifest } from '../languages/manifests';
import { folderOf, pathWithin } from '../languages/paths';
import { type Project } from '../languages/semantics';
import { hasModifier, Modifier } from '../syntax/modifiers';

export interface LoadedFiles {
  /** Matches a path from the workspace's root. With `enablers`, the path is from the file's package, without `src/`. */
  paths: RegExp;
  /** The files are loaded only if the nearest `package.json` depends on one of these packages. */
  enablers?: readonly string[];
}

export function isLoaded({ paths, enablers }: LoadedFiles, path: string, project: Project): boolean {
  if (!enablers) return paths.test(path);
  const manifest = nearestManifest(folderOf(path), ['package.json'], project);
  if (manifest === undefined) return false;
  return (
    dependsOnAny(manifest, enablers, project) && paths.test(pathWithin(folderOf(manifest), path)!.replace(/^src\//, ''))
  );
}

/** Whether any of these files is loaded. Most workspaces lack the enablers, which is quicker to find out. */
export function isAnyLoaded(files: LoadedFiles, paths: readonly string[], project: Project): boolean {
  const { enablers } = files;
  if (enablers && !project.filesNamed('package.json').some((each) => dependsOnAny(each, enablers, project)))
    return false;
  return paths.some((path) => isLoaded(files, path, project));
}

/** Makes the condition of a rule that applies only in the files that a framework loads. */
export function inFiles(files: LoadedFiles): (path: string, project: Project) => boolean {
  return (path, project) => isLoaded(files, path, project);
}

/** Makes the hook rule for the named exports that a framework reads from the files that it loads. */
export function exportRule(caller: string, files: LoadedFiles, names: string): HookRule {
  return {
    caller,
    level: 'top',
    names: oneOf(names),
    inFile: inFiles(files),
    when: (symbol) => symbol.exported && !hasModifier(symbol, Modifier.Default),
  };
}

function dependsOnAny(manifest: string, packages: readonly string[], project: Project): boolean {
  const { dependencies, devDependencies } = readManifest(project, manifest) ?? {};
  return packages.some((name) => name in asTable(dependencies) || name in asTable(devDependencies));
}
