// Finds the applications of Nuxt in a workspace, and the layers that each is made of.
//
// A layer is a folder that is laid out like an application, and an application is its own first layer. See "Layers" in
// Nuxt's docs.
import { folderOf, foldersUpFrom, joinPath, pathWithin } from '../../paths';
import type { Project } from '../../semantics';
import { readConfigValue } from '../bundlers/config-reader';
import { memberOf, textOf, workspacePathOf, type Collection } from '../bundlers/config-values';
import { folderAt, sectionsOf } from '../bundlers/settings';
import { nuxtSourcesOf } from '../bundlers/tools';
import { locateWithoutAliases } from '../modules';
import { findPackage, manifestIn, versionOf } from '../workspaces';
import { itemsAt } from './scanning';

export interface NuxtLayer {
  root: string;
  /** The path of its config, which need not exist. */
  configPath: string;
  config: Collection[];
  /** The folders that `srcDir` and `serverDir` name. */
  sources: string;
  server: string;
}

export interface NuxtApplication {
  /** An earlier layer takes precedence. */
  layers: NuxtLayer[];
  /** It is false if a config could not be read, or a layer lies outside the workspace. */
  isComplete: boolean;
}

const CONFIG = /(^|\/)nuxt\.config\.[cm]?[jt]s$/;
const MAX_LAYERS = 50;

/** The applications into which a file is built. There may be several if it lies in a layer. */
export function applicationsOf(file: string, project: Project): NuxtApplication[] {
  return applicationsAround(project, rootAbove(project, folderOf(file)));
}

/** `root` is a result of `rootAbove`. */
export function applicationsAround(project: Project, root: string): NuxtApplication[] {
  const find = (): NuxtApplication[] => {
    if (!isNuxtRoot(project, root)) return [];
    const hosts = [...configsByRoot(project).keys()]
      .map((each) => applicationAt(project, each))
      .filter(({ layers }) => layers.slice(1).some((layer) => layer.root === root));
    return hosts.length > 0 ? hosts : [applicationAt(project, root)];
  };
  return project.memo(`nuxt applications around ${root}`, find) ?? [];
}

/** The nearest folder that is a package, or has a config of Nuxt. */
export function rootAbove(project: Project, folder: string): string {
  const isRoot = (each: string): boolean =>
    configsByRoot(project).has(each) || project.has(joinPath(each, 'package.json'));
  return project.memo(`package or layer above ${folder}`, () => foldersUpFrom(folder).find(isRoot)) ?? '';
}

/** A path in a layer's config, which may begin with an alias of Nuxt, and otherwise is relative to `base`. */
export function pathInLayer({ root, sources }: NuxtLayer, written: string, base = sources): string {
  const [, negation, alias, rest] = /^(!?)(~~|@@|~|@(?=\/))?(.*)/s.exec(written)!;
  return negation! + (alias ? joinPath(alias.length === 2 ? root : sources, rest!) : workspacePathOf(rest!, base));
}

function isNuxtRoot(project: Project, root: string): boolean {
  return configsByRoot(project).has(root) || versionOf(manifestIn(project, root), 'nuxt') !== undefined;
}

function configsByRoot(project: Project): Map<string, string> {
  return project.memo('nuxt configs', () => {
    const paths = project.filesNamed('nuxt.*').filter((path) => CONFIG.test(path));
    return new Map(paths.map((path) => [folderOf(path), path]));
  })!;
}

function applicationAt(project: Project, root: string): NuxtApplication {
  return project.memo(`nuxt application ${root}`, () => {
    const application: NuxtApplication = { layers: [], isComplete: true };
    const add = (folder: string | undefined): void => {
      const { layers } = application;
      const isMissing = folder === undefined || (folder !== '' && !project.hasFolder(folder));
      if (isMissing || layers.length === MAX_LAYERS) return void (application.isComplete = false);
      if (layers.some((each) => each.root === folder)) return;
      const layer = layerAt(project, folder);
      layers.push(layer);
      application.isComplete &&= layer.config.length > 0 && layer.config.every(({ isComplete }) => isComplete);
      for (const each of [...(folder === root ? localLayersOf(project, root) : []), ...extendedBy(project, layer)])
        add(each);
    };
    add(root);
    return application;
  })!;
}

function layerAt(project: Project, root: string): NuxtLayer {
  return project.memo(`nuxt layer ${root}`, () => {
    const configPath = configsByRoot(project).get(root) ?? joinPath(root, 'nuxt.config.ts');
    const config = sectionsOf(readConfigValue(project, configPath, root, locateWithoutAliases(project)));
    const sources = nuxtSourcesOf(config, root, project) ?? root;
    // Nuxt 3 has the server's folder among the sources, and Nuxt 4 beside them.
    const usual = project.hasFolder(joinPath(sources, 'server'))
      ? joinPath(pathWithin(root, sources) ?? '', 'server')
      : 'server';
    return { root, configPath, config, sources, server: folderAt(config, 'serverDir', root, usual) ?? root };
  })!;
}

/** The folders in `layers`, of which a later one in the alphabet takes precedence. */
function localLayersOf(project: Project, root: string): string[] {
  const roots = [...configsByRoot(project).keys()];
  return roots.filter((each) => folderOf(each) === joinPath(root, 'layers')).reverse();
}

function extendedBy(project: Project, layer: NuxtLayer): (string | undefined)[] {
  return itemsAt(layer.config, 'extends').map((item) => {
    const written = textOf(item) ?? textOf(memberOf(item, '0'));
    if (written === undefined) return undefined;
    return findPackage(project, written, layer.root) ?? pathInLayer(layer, written, layer.root);
  });
}
