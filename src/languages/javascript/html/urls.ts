// Finds the file that a page loads by a URL. Which folder a server offers is not known, so the usual ones are tried.
import { folderOf, foldersUpFrom, joinPath } from '../../paths';
import type { ModuleTarget, Project } from '../../semantics';
import { findModule } from '../modules';

const PAGE = /\.(html?|astro)$/i;
/** Vite serves the page's own folder, and what is in `public` as if it lay there too. */
const SERVED_FOLDERS = ['', 'public', 'static', 'wwwroot'];

/** Resolves any specifier. In a page, a path that leads to no module is also tried from the root of the site. */
export function findModuleOrUrl(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const found = findModule(specifier, from, project);
  if (found || !PAGE.test(from) || !/^\.?\/[^/]/.test(specifier)) return found;
  const path = specifier.replace(/^\.?\/|\?.*/g, '');
  for (const root of foldersUpFrom(folderOf(from))) {
    // A relative URL seldom means the sources of a folder further up.
    for (const folder of SERVED_FOLDERS.slice(specifier.startsWith('/') ? 0 : 1)) {
      const served = findModule(`./${joinPath(folder, path)}`, joinPath(root, '_'), project);
      if (served) return served;
    }
    if (project.has(joinPath(root, 'package.json'))) break;
  }
  return undefined;
}
