// The private tool `usage`: the callers and the tests of one function, for the code lens above it.
import { isCall } from '../../graph/edge-types';
import { mentionsOf } from '../../graph/gaps/mentions';
import type { PictureLocation } from '../../graph/pictures/picture';
import { withContents } from '../../graph/queries/nesting';
import { referencesTo, type SymbolReference } from '../../graph/queries/references';
import { impactOf } from '../relationships/impact';
import { findSymbol, symbolParameter } from '../symbol-lookup';
import { defineTool } from '../tool';

/** A longer list is of no use in the editor's peek view. The counts are not limited. */
const MOST_SITES = 500;

export const usage = defineTool({
  name: 'usage',
  description: 'How many callers a function has, how many more it may have, and the tests that reach it.',
  isPrivate: true,
  set: 'all',
  waits: 'query',
  input: { id: symbolParameter },
  run({ id }, { engine }) {
    const { graph } = engine;
    const symbol = findSymbol(engine, id);
    const references = referencesTo(graph, symbol, mentionsOf(graph, symbol));
    const calls = references.filter(({ type, reason }) => isCall(type) || reason === 'mention');
    const resolved = calls.filter(({ reason }) => !reason);
    const unresolved = calls.filter(({ reason }) => reason === 'unknown_target' || reason === 'mention');
    const possible = calls.filter(({ reason }) => reason === 'override' || reason === 'uncertain');
    const uses = references.filter(({ type, reason }) => type === 'uses' && !reason);
    const { tests } = impactOf(graph, { edited: withContents(graph, symbol) }, '');
    return {
      callers: sourcesOf(resolved).size,
      possible_callers: sourcesOf([...resolved, ...possible]).size - sourcesOf(resolved).size,
      unresolved_same_name: unresolved.length,
      other_uses: uses.length,
      /** The most certain references come first. */
      sites: firstSites([...resolved, ...uses, ...possible, ...unresolved]),
      tests: tests.filter(({ confidence }) => confidence === 'resolved').length,
      possible_tests: tests.filter(({ confidence }) => confidence === 'possible').length,
      test_sites: firstSites(tests),
    };
  },
});

function sourcesOf(references: SymbolReference[]): Set<string> {
  return new Set(references.map(({ source }) => source));
}

function firstSites(sites: PictureLocation[]): PictureLocation[] {
  return sites.slice(0, MOST_SITES).map(({ file, line }) => ({ file, line }));
}
