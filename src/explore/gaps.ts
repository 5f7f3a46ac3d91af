// Finds what an exploration could not see, as far as that bears on the code that it shows or on the way that it sought.
import { groupBy } from '../base/collections';
import { computedNamesOf } from '../graph/gaps/computed-names';
import { gapOfUnparsedCode } from '../graph/gaps/file-gaps';
import { condenseGaps, gapAt, type Gap } from '../graph/gaps/gap';
import { hookOf } from '../graph/gaps/hooks';
import { gapsOfUnsearchable, mentionSearchFor } from '../graph/gaps/symbol-gaps';
import { unknownUsesOf } from '../graph/gaps/unknown-uses';
import type { Graph } from '../graph/graph';
import type { GraphSymbol, UnknownSite } from '../graph/model';
import { ownerOf } from '../graph/queries/nesting';
import { requestsIn, routesOf } from '../graph/queries/routes';
import { isCallable } from '../graph/symbol-kinds';
import { isBundle } from '../languages/text-formats';
import { type Candidate } from './candidates';
import type { LineScoring } from './line-values';
import type { Packing } from './packing';
import { holdsLine } from './source-file';
import { meaningsOf } from './steps';

/** An unknown call or a skipped file bears on the query if its name has this share of the query's words. */
const LEAST_SHARE = { call: 0.25, file: 0.5 };
/** A call of a name that more functions have says nothing about where the flow goes on. */
const MOST_NAMESAKES = 3;

export function gapsOfShownCode({ graph, words }: LineScoring, packing: Packing): Gap[] {
  const [best] = packing.keys();
  const unparsed = best && graph.file(best.file) && !best.symbol && gapOfUnparsedCode(graph, best.file);
  const skipped = graph
    .otherFiles()
    .filter(
      ({ path, skipped }) => skipped !== undefined && skipped !== 'minified' && words.shareIn(path) > LEAST_SHARE.file,
    )
    .map(({ path }) => ({ file: path }));
  const calls = [...packing].flatMap(([{ file }, ranges]) =>
    graph
      .unknownCallsIn(file)
      .filter(
        ({ line, name }) => ranges.some((each) => holdsLine(each, line)) && words.shareIn(name) >= LEAST_SHARE.call,
      )
      .filter((site) => mayMeanHiddenCode(graph, site, packing)),
  );
  return [
    ...(unparsed ? [{ ...unparsed, message: 'This file is not parsed, so its calls and callers are not known.' }] : []),
    ...gapAt('skipped_file', skipped, (named) => `A file that is named for the query was skipped: ${named}.`),
    ...gapsOfCalls(calls),
  ];
}

/**
 * The places at which a way may go on unseen. `reached` is all that the start leads to, and `leading` all that leads to
 * the end.
 */
export function gapsOfMissingPath(graph: Graph, reached: readonly Candidate[], leading: readonly Candidate[]): Gap[] {
  const ids = new Set(reached.map(({ id }) => id));
  const sites = leading.flatMap(({ symbol }) =>
    symbol && graph.unknownsNamed(symbol.name).some(({ source }) => ids.has(source))
      ? unknownUsesOf(graph, symbol).filter(({ source }) => ids.has(source))
      : [],
  );
  const isServed = leading.some(({ id }) => routesOf(graph, id).length > 0);
  const { table } = graph.wiring();
  const requests = (isServed ? requestsIn(graph) : [])
    .filter(
      ({ source, isLink, routeName, url }) => ids.has(source) && !isLink && !routeName && (url?.includes(null) ?? true),
    )
    .filter((request) => table.match(request, request.file).length === 0);
  const files = [...new Set(reached.map(({ file }) => file))];
  const misread = files.filter((file) => graph.file(file)?.syntaxErrors).map((file) => ({ file }));
  const ends = [reached[0], leading[0]].flatMap((end) => (end && gapOfUnparsedCode(graph, end.file)) ?? []);
  const symbols = leading.flatMap(({ symbol }) => symbol ?? []);
  return condenseGaps([
    ...ends,
    ...gapsOfCalls(sites),
    ...gapsOfHooks(graph, ids, symbols),
    ...gapsOfUnresolvedNames(graph, reached, symbols),
    ...gapAt('unknown_target', requests, (named) => `The URL of a request on the way is computed: ${named}.`),
    ...gapAt('syntax_error', misread, (named) => `The way may lead through code that could not be parsed: ${named}.`),
  ]);
}

/** The language or a framework may call a method of a class that the way uses, as `with` calls `__enter__`. */
function gapsOfHooks(graph: Graph, reached: ReadonlySet<string>, leading: readonly GraphSymbol[]): Gap[] {
  return leading.flatMap((symbol): Gap[] => {
    const owner = isCallable(symbol) && symbol.kind !== 'constructor' && ownerOf(graph, symbol);
    const isUsed = owner && graph.referencesTo(owner.id).some(({ source }) => reached.has(source));
    const hook = isUsed && hookOf(graph, symbol);
    return hook ? [{ kind: 'outside_caller', message: hook.reason, file: symbol.file, line: symbol.lineStart }] : [];
  });
}

/** A way may go on through a name that is put together, or through a file that was skipped. */
function gapsOfUnresolvedNames(graph: Graph, reached: readonly Candidate[], leading: readonly GraphSymbol[]): Gap[] {
  const search = mentionSearchFor(graph, leading);
  const byFile = groupBy(reached, ({ file }) => file);
  const computed = leading.flatMap((symbol) =>
    gapAt(
      'mention',
      computedNamesOf(graph, symbol, search).filter(({ file, line }) =>
        byFile.get(file)?.some((each) => holdsLine(each, line)),
      ),
      (named) => `A name that is put together on the way may be ${symbol.qualifiedName}: ${named}.`,
    ),
  );
  const skipped = new Set(graph.otherFiles().flatMap(({ path, skipped }) => (skipped && !isBundle(path) ? path : [])));
  const mentions =
    skipped.size > 0 ? leading.flatMap((symbol) => search.of(symbol)).filter(({ file }) => skipped.has(file)) : [];
  return [
    ...computed,
    ...gapAt('skipped_file', mentions, (named) => `The way may lead through source that was skipped: ${named}.`),
    ...gapsOfUnsearchable(graph, [...byFile.keys()]),
  ];
}

function gapsOfCalls(sites: readonly UnknownSite[]): Gap[] {
  return [...groupBy(new Set(sites), ({ name }) => name)].flatMap(([name, own]) =>
    gapAt('unknown_target', own, (named) => `The flow may go on through ${name}, whose target is unknown: ${named}.`),
  );
}

function mayMeanHiddenCode(graph: Graph, site: UnknownSite, packing: Packing): boolean {
  const shown = new Set([...packing.keys()].map(({ id }) => id));
  return meaningsOf(graph, site, MOST_NAMESAKES).some(({ id }) => !shown.has(id));
}
