// The picture of what refers to a symbol or a file, and of what that refers to.
import { compareText, counted } from '../../workspace/names';
import type { Graph } from '../graph';
import type { Direction, Link } from '../model';
import { placesIn } from '../queries/blast-radius';
import { linksWithOverrides } from '../queries/dispatch';
import {
  groupBy,
  linksAt,
  sourceOf,
  symbolAt,
  targetOf,
  wholeFile,
  withContents,
  type Place,
} from '../queries/outline';
import { calledName, unresolvedNamed } from '../queries/references';
import { isAside, packageBox, placeBox } from './boxes';
import { FILTERS, type Filter, type Framing, type Picture } from './picture';
import { passes, tieOf, type Tie } from './ties';
import { unfold, type Neighbour } from './unfold';

/** What runs the code says more of it than what only names it. */
const RUNS: Tie['type'][] = ['inheritance', 'calls'];

export function neighbourhoodPicture(graph: Graph, place: Place, framing: Framing): Picture {
  const subject = placeBox(graph, place);
  const drawn = unfold(
    {
      subject,
      directions: ['incoming', 'outgoing'],
      neighboursOf: ({ id, site }, direction) =>
        site ? neighboursOf(graph, { id, file: site.file }, direction, framing.hidden) : [],
      mostAtFirst: 0,
    },
    framing,
  );
  return { title: `Graph of ${subject.label}`, ...drawn, filters: FILTERS, notes: gapsAround(graph, place) };
}

/** A file's neighbours are files. What a class or a file does within itself is left out. */
function neighboursOf(graph: Graph, place: Place, direction: Direction, hidden: Filter[]): Neighbour[] {
  const parts = partsOf(graph, place);
  const own = new Set(parts.map(({ id }) => id));
  const farEnd = (link: Link): Place => {
    const end = direction === 'incoming' ? sourceOf(link) : targetOf(link);
    return place.id === place.file && end.file !== '' ? wholeFile(end.file) : end;
  };
  const links = parts
    .flatMap((part) => linksOf(graph, part, direction))
    .filter((link) => passes(link, hidden) && !own.has(farEnd(link).id));

  const ranked = [...groupBy(links, (link) => `${farEnd(link).file}\0${farEnd(link).id}`).values()].flatMap((group) => {
    const end = farEnd(group[0]!);
    const outside = end.file === '' ? packageBox(end.id) : undefined;
    const isMinor = !outside && isAside(graph, end);
    if (isMinor && hidden.includes('tests')) return [];
    const tie = tieOf(group);
    const rank = outside ? 8 : 4 * Number(isMinor) + 2 * Number(tie.isPossible) + Number(!RUNS.includes(tie.type));
    return { ...tie, rank, id: outside?.id ?? end.id, box: () => outside ?? placeBox(graph, end) };
  });
  return ranked.sort((a, b) => a.rank - b.rank || b.count - a.count || compareText(a.id, b.id));
}

/** Through overrides, only calls count. Else each implementation of a field would neighbour all its readers. */
function linksOf(graph: Graph, part: Place, direction: Direction): Link[] {
  const stored = linksAt(graph, part, direction).length;
  return linksWithOverrides(graph, part, direction).filter(({ type }, at) => at < stored || type === 'calls');
}

function partsOf(graph: Graph, place: Place): Place[] {
  const symbol = symbolAt(graph, place);
  return symbol ? withContents(graph, symbol) : placesIn(graph, place.file);
}

function gapsAround(graph: Graph, place: Place): string[] {
  const parts = partsOf(graph, place);
  const own = new Set(parts.map(({ id }) => id));
  const unknown = [...new Set(parts.map(({ file }) => file))]
    .flatMap((file) => graph.unknownCallsIn(file))
    .filter(({ source }) => own.has(source)).length;
  const symbol = symbolAt(graph, place);
  const namesakes = symbol ? unresolvedNamed(graph, calledName(graph, symbol)).length : 0;
  return [
    unknown > 0 && `Not drawn: ${counted(unknown, 'call')} from here whose target is unknown.`,
    namesakes > 0 && `${counted(namesakes, 'unresolved site')} of the same name may reach it too.`,
  ].filter((note) => note !== false);
}
