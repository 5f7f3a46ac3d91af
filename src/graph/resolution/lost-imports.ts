// Finds the imports that led to a file before it was deleted.
import { posix } from 'node:path';
import type { PackedSite } from '../../syntax/packing';
import type { IndexedWorkspace } from './context';
import { Memo } from './memo';
import { recordingProject } from './recording-project';

export interface LostImport extends Pick<PackedSite, 'line'> {
  file: string;
}

/** `restored` is the workspace with the file back in it, and `affected` has the files that asked whether it exists. */
export function importsOfRestored(restored: IndexedWorkspace & { affected: string[] }, path: string): LostImport[] {
  const project = recordingProject(restored, new Memo());
  return restored.affected.flatMap((file) => {
    const code = restored.code(file);
    const site = code?.sites().find(({ kind, name, target }) => {
      // Python can name a module as a member of its package.
      if (kind === 'importName') return code.semantics.findInNamespace && name === posix.parse(path).name;
      const found = kind === 'import' && code.semantics.findModule(code.node(target).operand.name, file, project);
      if (found && found.kind === 'files') return found.paths.includes(path);
      return found && found.kind === 'file' && [found.path, ...(found.variants ?? [])].includes(path);
    });
    return site ? { file, line: site.line } : [];
  });
}
