// Says where the table of routes may be incomplete: a path is only partly known, a framework has no rules for its
// routes, or code that may register some could not be read.
import { groupBy } from '../../base/collections';
import { IMPORTED_ROUTERS, WRITTEN_ROUTERS } from '../../frameworks/unread-routers';
import { platformOf } from '../../languages/platforms';
import { isBundle } from '../../languages/text-formats';
import { isWithin } from '../../workspace/paths';
import { sourceKindOf } from '../../workspace/source-kind';
import type { Graph } from '../graph';
import type { Link } from '../model';
import { perRevision } from '../per-revision';
import { mainFiles } from '../queries/file-selection';
import { computedRoutesIn, isPartlyKnown, servedRoutes } from '../queries/routes';
import type { Route } from '../wiring/routes';
import { gapAt, type Gap } from './gap';

/** A place that shows that a framework is used. */
interface RouterSign {
  name: string;
  file: string;
  line?: number;
}

export function gapsOfRoutes(routes: readonly Route[]): Gap[] {
  return [...groupBy(routes.filter(isPartlyKnown), ({ file }) => file)].map(([file, own]) => ({
    kind: 'unknown_target',
    message: own[0]!.isMounted
      ? 'A part of the path is computed, and is shown as {}.'
      : 'No application is known to mount this router, so its paths may lack a prefix.',
    file,
    line: own[0]!.line,
    ...(own.length > 1 && { count: own.length }),
  }));
}

/** The gaps that may hide whole routes in a folder. */
export function gapsOfUnreadRoutes(graph: Graph, folder: string): Gap[] {
  const isInside = ({ file }: { file: string }): boolean => isWithin(folder, file);
  const unread = [...groupBy(signsOfRouters(graph).filter(isInside), ({ name }) => name)].flatMap(([name, signs]) =>
    gapAt(
      platformOf(graph.file(signs[0]!.file)) && graph.symbolsIn(signs[0]!.file).length > 0
        ? 'not_checked'
        : 'unsupported_language',
      signs,
      (named) => `The routes of ${name} are not read, and it is used in ${named}.`,
    ),
  );
  const registering = [...new Set(servedRoutes(graph).map(({ file }) => file))];
  const misread = registering.filter((file) => graph.file(file)?.syntaxErrors).map((file) => ({ file }));
  return [
    ...unread,
    ...gapAt(
      'unknown_target',
      computedRoutesIn(graph).filter(isInside),
      (named) => `Some routes are computed, and are not listed: ${named}.`,
    ),
    ...gapAt(
      'skipped_file',
      skippedSources(graph).filter(isInside),
      (named) => `Routes may lie in what was skipped: ${named}.`,
    ),
    ...gapAt(
      'syntax_error',
      misread.filter(isInside),
      (named) => `Routes may lie in code that could not be parsed: ${named}.`,
    ),
  ];
}

const signsOfRouters = perRevision((graph): RouterSign[] => {
  const sources = graph.files().map(({ path }) => path);
  const imported = mainFiles(graph, sources).flatMap((file) =>
    graph.links(file, 'outgoing').flatMap((link) => (link.type === 'depends_on' ? signsOfImport(graph, link) : [])),
  );
  const paths = [...sources, ...graph.otherFiles().map(({ path }) => path)];
  const written = WRITTEN_ROUTERS.flatMap(({ name, files, text }) =>
    paths
      .filter((file) => files.test(file) && isOwnCode(file) && text.test(graph.textOf(file) ?? ''))
      .map((file) => ({ name, file })),
  );
  return [...imported, ...written];
});

function signsOfImport(graph: Graph, { target, sourceFile: file, line }: Link): RouterSign[] {
  const isPartOf = (whole: string, part: string): boolean =>
    `${part}/`.replaceAll('.', '/').startsWith(`${whole}/`.replaceAll('.', '/'));
  // A package may hold a client as well as a server. The graph has only the package, so the text says which is used.
  const namesPart = (name: string): boolean =>
    isPartOf(target, name) &&
    new RegExp(`\\b${target}(\\.| import .*\\b)${name.slice(target.length + 1)}\\b`).test(graph.textOf(file) ?? '');
  return IMPORTED_ROUTERS.filter(
    ({ platform, packages }) =>
      platform === platformOf(graph.file(file))?.id &&
      packages.some((name) => isPartOf(name, target) || namesPart(name)),
  ).map(({ name }) => ({ name, file, line }));
}

/** The skipped files that may register routes, since others on their platform do, or since no route is known at all. */
function skippedSources(graph: Graph): { file: string }[] {
  const platforms = new Set(servedRoutes(graph).map(({ file }) => platformOf(graph.file(file))));
  return graph
    .otherFiles()
    .filter(({ path, skipped }) => skipped !== undefined && skipped !== 'minified' && isOwnCode(path))
    .filter(({ path }) => platforms.size === 0 || platforms.has(platformOf(path)))
    .map(({ path }) => ({ file: path }));
}

function isOwnCode(file: string): boolean {
  return !isBundle(file) && sourceKindOf(file, '') === 'production';
}
