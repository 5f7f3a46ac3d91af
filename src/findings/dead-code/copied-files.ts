// Finds the source files that a Dockerfile copies to another place, where something may load them.
//
// https://docs.docker.com/reference/dockerfile/#copy
import { posix } from 'node:path';
import { withPlainLineEnds } from '../../base/line-ends';
import { conventionsFor } from '../../frameworks/registry';
import type { Graph } from '../../graph/graph';
import { folderOf, foldersUpFrom, joinPath, pathWithin } from '../../languages/paths';
import type { Project } from '../../languages/semantics';

const DOCKERFILE = /(^|[/.])(docker|container)file([.-][^/]*)?$/i;
const COPY_COMMAND = /^(copy|add|cp|mv)$/i;

interface Copy {
  source: string;
  destination: string;
}

/** Returns the files that land where a framework loads them, that replace another file, or that are moved by name. */
export function filesCopiedIntoPlace(graph: Graph, project: Project): string[] {
  const dockerfiles = graph.otherFiles().filter(({ path }) => DOCKERFILE.test(path));
  return dockerfiles.flatMap(({ path }) =>
    copiesIn(project.read(path) ?? '').flatMap((copy) =>
      // The build's context is not written in the file. It is mostly its own folder, or one above.
      foldersUpFrom(folderOf(path)).flatMap((context) => placedFiles(graph, project, context, copy)),
    ),
  );
}

function placedFiles(graph: Graph, project: Project, context: string, { source, destination }: Copy): string[] {
  const origin = joinPath(context, source);
  const isFile = graph.file(origin) !== undefined;
  const files = isFile
    ? [origin]
    : origin === context
      ? []
      : project.filesUnder(origin).filter((each) => graph.file(each));
  return files.filter((file) => {
    const rest = !isFile ? pathWithin(origin, file)! : posix.extname(destination) ? '' : posix.basename(file);
    // The working folder of the image is not known either, so each end of the new path is tried.
    const parts = posix.join(destination, rest).split('/');
    const places = parts.map((_, first) => joinPath(context, ...parts.slice(first)));
    if (places.includes(file)) return false;
    const { usage } = conventionsFor(graph.file(file));
    const isImported = graph.links(file, 'incoming').some(({ type }) => type === 'imports');
    return (isFile && !isImported) || places.some((place) => graph.file(place) ?? usage?.isLoaded?.(place, project));
  });
}

/** Reads `COPY` and `ADD` in both of their forms, and the commands `cp` and `mv` of a `RUN`. */
function copiesIn(dockerfile: string): Copy[] {
  const lines = withPlainLineEnds(dockerfile).split('\n');
  const text = lines
    .filter((line) => !line.trimStart().startsWith('#'))
    .map((line) => line.trimEnd())
    .join('\n');
  return text
    .replaceAll('\\\n', ' ')
    .split(/\n|&&|;/)
    .flatMap((command) => {
      const [name = '', ...paths] = command.split(/[\s",[\]']+/).filter((word) => word && !/^(-|run$)/i.test(word));
      const destination = paths.pop();
      if (!COPY_COMMAND.test(name) || destination === undefined) return [];
      return paths.map((source) => ({ source: source.replace(/\/\*$/, ''), destination }));
    });
}
