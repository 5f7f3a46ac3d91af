// Finds the workspace's file for a path that a stack trace or a message prints. The path may come from another machine or
// omit the folders. In a library it means no file of the workspace, unless the workspace is that library.
import type { Project } from '../languages/semantics';
import type { IndexedFile, TermIndex } from './term-index';

/** Where packages are installed, and how the manifest of a package's own checkout gives its name. */
const PACKAGES = [
  {
    installed: /^(?:.*\/)?node_modules\/(?<name>(?:@[^/]+\/)?[^/]+)\/(?<rest>.+)/,
    manifest: 'package.json',
    declared: /"name"\s*:\s*"([^"]*)"/,
  },
  {
    installed: /\/pkg\/mod\/(?<name>[^@]{1,200})@[^/]+\/(?<rest>.+)/,
    manifest: 'go.mod',
    declared: /^module[ \t]+(\S+)/m,
  },
  {
    installed: /\/registry\/src\/[^/]+\/(?<name>[\w-]+?)-\d+\.[^/]+\/(?<rest>.+)/,
    manifest: 'Cargo.toml',
    declared: /^name[ \t]*=[ \t]*"([^"]*)"/m,
  },
];
const PYTHON_PACKAGE = /^(?:.*\/)?(?:site|dist)-packages\/(?:[^/]+\.egg\/)?(.+)/;
const STANDARD_LIBRARY = /\/lib\/python\d\.\d+\/|\/Python\d+\/[Ll]ib\/|^\/usr\/local\/go\/src\/|^\/rustc\//;
/** Firefox prints `name@path`. */
const FUNCTION_BEFORE = /^[^/@]+@/;
/** No real path is longer, and the patterns are slow on long ones. */
const LONGEST_PATH = 500;

export function fileAt(index: TermIndex, printed: string): IndexedFile | undefined {
  const path = printed.slice(-LONGEST_PATH).replace(FUNCTION_BEFORE, '');
  const project = index.graph.project();
  const module = PYTHON_PACKAGE.exec(path)?.[1];
  // In the workspace too the path has to start at a top-level package.
  if (module) return onlyFileAt(index, module, (folder) => folder === '' || !project.has(`${folder}__init__.py`));
  for (const kind of PACKAGES) {
    const { name, rest } = kind.installed.exec(path)?.groups ?? {};
    if (rest) return onlyFileAt(index, rest, (folder) => packageNameIn(folder, kind, project) === name);
  }
  return STANDARD_LIBRARY.test(path) ? undefined : (byLongestEnd(index, path) ?? onlyFileAt(index, path, () => true));
}

function byLongestEnd(index: TermIndex, path: string): IndexedFile | undefined {
  const parts = path.split('/');
  for (let from = 0; from < parts.length; from++) {
    const file = index.byPath.get(parts.slice(from).join('/'));
    if (file) return file;
  }
  return undefined;
}

/** The one file that has this path under a folder that is accepted. The folder is empty or ends with `/`. */
function onlyFileAt(index: TermIndex, path: string, accepts: (folder: string) => boolean): IndexedFile | undefined {
  const end = `/${path}`;
  const files = [...index.byPath.values()].filter(
    ({ record }) => (record.path === path || record.path.endsWith(end)) && accepts(record.path.slice(0, -path.length)),
  );
  return files.length === 1 ? files[0] : files.find(({ record }) => record.path === path);
}

function packageNameIn(
  folder: string,
  { manifest, declared }: (typeof PACKAGES)[number],
  project: Project,
): string | undefined {
  return declared.exec(project.read(folder + manifest) ?? '')?.[1];
}
