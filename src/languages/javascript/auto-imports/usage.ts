// Tells the search for dead code which files of a Nuxt application are used without a reference that can be seen.
import { asStrings } from '../../manifests';
import { folderOf, pathWithin } from '../../paths';
import type { Project } from '../../semantics';
import { isDependency, manifestIn } from '../workspaces';
import { nuxtComponentsOf } from './nuxt';
import { applicationsOf, rootAbove, type NuxtLayer } from './nuxt-layers';

/** What Nuxt loads from the sources of each layer, and from its server's folder. */
const LOADED_SOURCE =
  /^((pages|layouts|middleware|plugins)\/|([aA]pp|error|app\.config|(app\/)?router\.options)\.\w+$)/;
const LOADED_BY_SERVER = /^(api|routes|middleware|plugins|tasks)\//;
const SCANNED_FOLDER = /(^|\/)(components|composables|utils|stores|shared)\//;
/** With these packages, tags are also written in text that is not resolved. */
const OTHER_MARKUP = ['pug', '@nuxt/content', '@nuxtjs/mdc'];

/** A global component may be rendered by a computed name, and a published layer has users elsewhere. */
export function mayBeUsedByNuxt(file: string, project: Project): boolean {
  return applicationsOf(file, project).some((application) => {
    const root = rootAbove(project, folderOf(file));
    const isOpen = !application.isComplete || isPublishedLayer(project, root);
    if (application.layers.some((layer) => isLoadedBy(layer, file))) return true;
    const isGlobal = nuxtComponentsOf(project, application).isGlobal.get(file);
    if (isGlobal === undefined) return isOpen && SCANNED_FOLDER.test(pathWithin(root, file)!);
    return isGlobal || isOpen || OTHER_MARKUP.some((name) => isDependency(project, name, root));
  });
}

function isLoadedBy({ sources, server }: NuxtLayer, file: string): boolean {
  return LOADED_SOURCE.test(pathWithin(sources, file) ?? '') || LOADED_BY_SERVER.test(pathWithin(server, file) ?? '');
}

function isPublishedLayer(project: Project, root: string): boolean {
  const manifest = manifestIn(project, root);
  return manifest?.private !== true && asStrings(manifest?.main).some((each) => each.includes('nuxt.config'));
}
