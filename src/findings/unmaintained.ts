// Recognises code that lies among a project's own, but that a tool wrote or that nobody edits again.
import type { Graph } from '../graph/graph';
import { asTable, readManifest } from '../languages/manifests';
import { folderOf, pathWithin } from '../languages/paths';
import type { Project } from '../languages/semantics';
import { isWithin } from '../workspace/paths';

const MIGRATIONS_FOLDER = /(^|\/)(db[-_]?)?(migrations?|migrate|alembic)\//i;
/** A step has a number or a date in its name or its folder's, or lies in Alembic's `versions`. Code that runs steps has not. */
const MIGRATION_STEP = /(^|\/)(versions\/|[vm]?_?\d)|\d{4}/i;

/** For each extension of a compiler's output, those of the sources that it may be compiled from. */
const SOURCE_EXTENSIONS = new Map([
  ['.js', ['.ts', '.tsx', '.jsx', '.coffee', '.res']],
  ['.jsx', ['.tsx']],
  ['.mjs', ['.mts', '.ts', '.res']],
  ['.cjs', ['.cts', '.ts']],
  ['.d.ts', ['.ts', '.tsx']],
  ['.c', ['.pyx']],
  ['.cpp', ['.pyx']],
]);
const OUTPUT_EXTENSION = /(\.d\.ts|\.\w+)$/;

/** Whether a file is a step of a database's history, which must stay as it was when it ran. */
export function isMigration(path: string): boolean {
  const folder = MIGRATIONS_FOLDER.exec(path);
  return folder !== null && MIGRATION_STEP.test(path.slice(folder.index + folder[0].length));
}

/**
 * Whether a file is the output of a source of the same name beside it. It must spell most functions and classes of that
 * source, since a script that was written by hand may also share a name with one.
 */
export function isCompiledInPlace(graph: Graph, path: string): boolean {
  const [extension = ''] = OUTPUT_EXTENSION.exec(path) ?? [];
  const source = SOURCE_EXTENSIONS.get(extension)
    ?.map((each) => path.slice(0, -extension.length) + each)
    .find((each) => graph.file(each) ?? graph.otherFile(each));
  if (source === undefined) return false;
  const words = new Set(graph.textOf(path)?.match(/[\p{ID_Continue}$]+/gu));
  const declared = graph
    .symbolsIn(source)
    .filter(({ kind, parent }) => parent < 0 && (kind === 'function' || kind === 'class'));
  return 2 * declared.filter(({ name }) => words.has(name)).length >= declared.length;
}

/** Makes the test for files that a tool has copied into the project, and that it replaces when they are updated. */
export function scaffoldMatcher(project: Project): (path: string) => boolean {
  // Django's `collectstatic` writes this manifest beside the files that it gathers.
  const collected = project.filesNamed('staticfiles.json').map(folderOf).filter(Boolean);
  const kits = project.filesNamed('components.json').flatMap((manifest) => {
    const folder = componentFolderIn(project, manifest);
    return folder === undefined ? [] : { home: folderOf(manifest), folder };
  });
  return (path) =>
    collected.some((folder) => isWithin(folder, path)) ||
    kits.some(({ home, folder }) => `/${pathWithin(home, path) ?? ''}`.includes(`/${folder}/`));
}

/** The end of the path of the folder into which shadcn/ui and its ports copy components, such as `components/ui`. */
function componentFolderIn(project: Project, manifest: string): string | undefined {
  const { ui, components } = asTable(readManifest(project, manifest)?.aliases);
  const alias = typeof ui === 'string' ? ui : typeof components === 'string' ? `${components}/ui` : undefined;
  // An alias starts with a prefix such as `@/` or `$lib/`, or with the name of a scoped package.
  return alias?.replace(/^(@[\w-]+\/[\w-]+|[@~#$][\w-]*|\.)\/|\/$/g, '');
}
