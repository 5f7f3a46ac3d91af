// Indexes which files, folders and base names exist, for module look-up.
import { posix } from 'node:path';
import { dependsOn, type ResolutionDependency } from '../resolution/dependencies';

/** Sets of paths by key. */
export class PathSets {
  private readonly sets = new Map<string, Set<string>>();

  add(key: string, path: string): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<string>()).add(path));
  }

  delete(key: string, path: string): void {
    const known = this.sets.get(key);
    if (known?.delete(path) && known.size === 0) this.sets.delete(key);
  }

  /** Whether no path other than this one has the key. */
  isOnly(key: string, path: string): boolean {
    const known = this.sets.get(key);
    return !known || (known.size === 1 && known.has(path));
  }

  has(key: string): boolean {
    return this.sets.has(key);
  }

  sorted(key: string): string[] {
    return [...(this.sets.get(key) ?? [])].sort();
  }
}

/** `add` and `delete` return the dependencies that they change, such as that on the existence of a folder. */
export class PathIndex {
  private readonly paths = new Set<string>();
  private readonly byName = new PathSets();
  /** The number of files below each folder, at any depth. */
  private readonly folderSizes = new Map<string, number>();

  has(path: string): boolean {
    return this.paths.has(path);
  }

  hasFolder(path: string): boolean {
    return this.folderSizes.has(path);
  }

  /** The files with this base name, which may also have the form `*.ts` or `vite.*`. */
  named(name: string): string[] {
    return this.byName.sorted(name);
  }

  /** The files in a folder, at any depth. Few files ask for these, so they have no index of their own. */
  under(folder: string): string[] {
    const prefix = folder === '' ? '' : `${folder}/`;
    return this.hasFolder(folder) ? [...this.paths].filter((path) => path.startsWith(prefix)).sort() : [];
  }

  add(path: string): ResolutionDependency[] {
    if (this.paths.has(path)) return [];
    this.paths.add(path);
    for (const name of namesOf(path)) this.byName.add(name, path);
    return this.resizeFolders(path, 1);
  }

  delete(path: string): ResolutionDependency[] {
    if (!this.paths.delete(path)) return [];
    for (const name of namesOf(path)) this.byName.delete(name, path);
    return this.resizeFolders(path, -1);
  }

  private resizeFolders(path: string, change: number): ResolutionDependency[] {
    const changed = [dependsOn.path(path), ...namesOf(path).map(dependsOn.filesNamed)];
    // This walks up through the file's folders. The last is the root, whose path is empty.
    for (let end = path.length; end > 0;) {
      end = Math.max(0, path.lastIndexOf('/', end - 1));
      const folder = path.slice(0, end);
      const before = this.folderSizes.get(folder) ?? 0;
      if (before + change > 0) this.folderSizes.set(folder, before + change);
      else this.folderSizes.delete(folder);
      changed.push(dependsOn.filesUnder(folder));
      if (before === 0 || before + change === 0) changed.push(dependsOn.folder(folder));
    }
    return changed;
  }
}

function namesOf(path: string): string[] {
  const name = posix.basename(path);
  const stemEnd = name.indexOf('.', 1);
  return [name, `*${posix.extname(path)}`, ...(stemEnd < 0 ? [] : [`${name.slice(0, stemEnd)}.*`])];
}
