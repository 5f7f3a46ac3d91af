// Reads `go.mod` and `go.work`, which share one syntax (Go Modules Reference, "go.mod files" and "Workspaces"). If a
// file is malformed, the lines that can be read are still used.
import { directivesOf } from '../../syntax/settings/go-mod';
import { folderOf, joinPath } from '../paths';
import type { Project } from '../semantics';

export interface GoManifest {
  folder: string;
  /** The module's own path. A `go.work` has none. */
  module: string | undefined;
  /** The module paths in `require` directives. */
  required: string[];
  /** Maps a module path to the local folder that a `replace` directive puts in its place. */
  replaced: Map<string, string>;
  /** The folders in the `use` directives of a `go.work`. */
  used: string[];
}

const RELATIVE_PATH = /^\.\.?([/\\]|$)/;

export function readManifest(project: Project, path: string): GoManifest | undefined {
  return project.memo(`go manifest ${path}`, () => {
    const text = project.read(path);
    return text === undefined ? undefined : parseManifest(text, folderOf(path));
  });
}

function parseManifest(text: string, folder: string): GoManifest {
  const manifest: GoManifest = { folder, module: undefined, required: [], replaced: new Map(), used: [] };
  for (const { words } of directivesOf(text)) {
    const [verb, subject, ...rest] = words;
    if (subject === undefined) continue;
    const replacement = rest[rest.indexOf('=>') + 1] ?? '';
    if (verb === 'module') manifest.module = subject;
    if (verb === 'require') manifest.required.push(subject);
    if (verb === 'use') manifest.used.push(joinPath(folder, subject));
    if (verb === 'replace' && RELATIVE_PATH.test(replacement))
      manifest.replaced.set(subject, joinPath(folder, replacement));
  }
  return manifest;
}
