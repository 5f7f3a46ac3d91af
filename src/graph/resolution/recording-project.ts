// The view of the workspace that a language's module look-up gets. It records each question as a dependency.
import type { Project } from '../../languages/semantics';
import type { IndexedWorkspace } from './context';
import { dependsOn, type ResolutionDependency } from './dependencies';
import { MemoTable, type Memo } from './memo';

export function recordingProject(sources: IndexedWorkspace, memo: Memo): Project {
  const results = new MemoTable<string, unknown>(memo, undefined);
  const recorded =
    <T>(dependency: (subject: string) => ResolutionDependency, ask: (subject: string) => T) =>
    (subject: string): T => {
      memo.read(dependency(subject));
      return ask(subject);
    };
  return {
    has: recorded(dependsOn.path, (path) => sources.has(path)),
    hasFolder: recorded(dependsOn.folder, (path) => sources.hasFolder(path)),
    read: recorded(dependsOn.text, (path) => sources.read(path)),
    filesNamed: recorded(dependsOn.filesNamed, (name) => sources.filesNamed(name)),
    filesUnder: recorded(dependsOn.filesUnder, (folder) => sources.filesUnder(folder)),
    hasNamespace: recorded(dependsOn.namespace, (key) => sources.hasNamespace(key)),
    memo: <T>(key: string, compute: () => T) => results.get(key, compute) as T | undefined,
  };
}
