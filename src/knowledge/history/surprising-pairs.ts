// Tells the pairs of files that nobody would expect to change together from those that the code or a convention explains.
import path from 'node:path';
import { anyPattern } from '../../base/patterns';
import type { Graph } from '../../graph/graph';
import { LANGUAGES } from '../../languages/registry';
import { folderOf } from '../../workspace/paths';
import { isChangelog, kindOfPath } from './file-kinds';

/** Matches the files that change with anything, or that a tool writes. */
const ROUTINE_FILE = anyPattern([
  // Translations.
  /(^|\/)(i18n|l10n|locales?|langs?|languages|translations?|messages)\/|\.(po|pot|mo|xlf|xliff|arb|resx)$|(^|\/)messages\w*\.properties$/i,
  // The wrappers of build tools, the settings of CI and of other tools, and what a project says of itself.
  /(^|\/)(gradlew|mvnw)[^/]*$|(^|\/)(gradle|\.[\w-]+)\/|(^|\/)\.(\w*ignore|git\w+|\w+rc(\.\w+)?)$|(^|\/)(readme|version)(\.\w+)?$/i,
  // Built and binary files, and the migrations that are written once.
  /(^|\/)(dist|build|vendor)\/|\.(min\.\w+|map|jar|png|jpe?g|gif|svg|ico|woff2?|snap)$|(^|\/)migrations?\/.*\d/i,
  // An index changes with all of its folder.
  /\/(index\.[cm]?[jt]s|__init__\.py|mod\.rs)$/i,
]);
const BUILD_FILE =
  /^(pom\.xml|(build|settings)\.gradle(\.kts)?|requirements.*\.(txt|in)|setup\.(py|cfg)|Gemfile|composer\.json)$/;

/** Whether a file can be one of a surprising pair at all. Tests, lock files and generated code cannot. */
export function mayBeInPair(file: string, graph: Graph): boolean {
  const isOwnWork = kindOfPath(file) !== 'other' && (graph.file(file)?.sourceKind ?? 'production') === 'production';
  return isOwnWork && !isChangelog(file) && !ROUTINE_FILE.test(file);
}

export function isSurprisingPair(file: string, other: string, graph: Graph): boolean {
  // A manifest changes with whatever needs a new package. Only two builds of one project have to be kept alike.
  if (isManifest(file) || isManifest(other)) return areRivalBuilds(file, other);
  return !areCompanions(file, other) && !refersTo(file, other, graph) && !refersTo(other, file, graph);
}

function isManifest(file: string): boolean {
  const name = path.posix.basename(file);
  return BUILD_FILE.test(name) || LANGUAGES.some(({ semantics }) => semantics?.manifests?.test(name));
}

function areRivalBuilds(file: string, other: string): boolean {
  const names = [file, other].map((each) => path.posix.basename(each)).sort();
  return folderOf(file) === folderOf(other) && /^build\.gradle(\.kts)? pom\.xml$/.test(names.join(' '));
}

/** Such as a header and its source, a component and its styles, or a source and its compiled form. */
function areCompanions(file: string, other: string): boolean {
  const [own, others] = [file, other].map((each) => path.posix.basename(each).toLowerCase()) as [string, string];
  const stemOf = (name: string): string => name.replace(/(?<=.)\..*/s, '');
  const isNear = folderOf(file) === folderOf(other) || path.posix.extname(own) !== path.posix.extname(others);
  return isNear && stemOf(own) === stemOf(others);
}

/** By an edge of the graph, or by the file's name in the text, as a Makefile has it. */
function refersTo(from: string, to: string, graph: Graph): boolean {
  if (graph.file(from) && graph.fileLinks(from, 'outgoing').some(({ file }) => file === to)) return true;
  return graph.textOf(from)?.includes(path.posix.basename(to)) ?? false;
}
