// Composes an answer of a given size from the chosen code.
//
// The code is packed first, with a share of the room held back, since the other lists are about the code that is shown.
// Those lists then take what they need of that share, and the code is packed again to use the rest.
import type { Gap } from '../graph/gaps/gap';
import type { Graph } from '../graph/graph';
import { affectedTests } from '../graph/queries/affected-tests';
import type { Route } from '../graph/wiring/routes';
import { jsonBytes, type Exploration } from './answer';
import { focusOn, routesServedBy, type Candidate } from './candidates';
import { byNeed, edgeOf, inOrderOfFlow } from './flow';
import { gapsOfShownCode } from './gaps';
import { LineChoice } from './line-choice';
import { lineValuesOf, type LineScoring } from './line-values';
import { isShownWithin, pack, piecesOf } from './packing';
import { runsTarget, type Step } from './steps';

export interface ExploreOptions<Memory> {
  /** The most that the answer may take as compact JSON. */
  bytes: number;
  /** Whether a file's code may be shown. */
  accepts?: (file: string) => boolean;
  /** The gaps that the caller knows of. */
  gaps?: Gap[];
  /** Gives the team's records about the code that is shown, the most relevant first. */
  memoryAbout?: (shown: readonly Candidate[]) => Memory[];
}

export interface Chosen {
  /** Best first. */
  candidates: Candidate[];
  steps: Step[];
  /** The steps are the answer, so they all come before any code. */
  isPath?: boolean;
  /** The routes that the query names. */
  routes?: Route[];
  message?: string | undefined;
  gaps?: Gap[];
  /** What to name under `more` after the candidates that do not fit. */
  runnersUp?: Candidate[];
}

const MOST = { routes: 4, tests: 3, more: 6, memory: 3, gaps: 4 };
/** The tests are those of so many candidates. A test that is more files away than this says little about them. */
const [TESTED_CANDIDATES, FARTHEST_TEST] = [3, 3];
/** The shares of the room for gaps and for memory, which come on top of the profile's `extras`. */
const [GAP_SHARE, MEMORY_SHARE] = [0.25, 0.15];
/** The shares of `extras` up to which the lists may fill it, one after the other. */
const FILLED_AFTER = { routes: 0.3, tests: 0.45, flow: 0.85, more: 1 };
const CODE_FIELD_BYTES = ',"code":'.length;

export function compose<Memory>(
  chosen: Chosen,
  scoring: LineScoring,
  options: ExploreOptions<Memory>,
): Exploration<Memory> {
  const { graph, profile } = scoring;
  const { bytes } = options;
  for (const { source, target, line } of chosen.steps) focusOn(source, line, profile.step * target.relevance);
  const choices = chosen.candidates
    .filter(({ isWithheld }) => !isWithheld)
    .map((each) => new LineChoice(each, lineValuesOf(each, scoring)));
  const lists = new Lists<Memory>(chosen.message, bytes);
  if (chosen.isPath) lists.add('flow', chosen.steps.map(edgeOf), bytes);

  const extras = Math.min(lists.room, bytes * profile.extras);
  const draft = pack(choices, lists.room - extras - CODE_FIELD_BYTES);
  const shown = chosen.candidates.filter((each) => draft.has(each));
  const order = inOrderOfFlow(shown, chosen.steps);
  const gaps = [...(options.gaps ?? []), ...(chosen.gaps ?? []), ...gapsOfShownCode(scoring, draft)];
  lists.add('gaps', gaps.slice(0, MOST.gaps), shown.length > 0 && !chosen.isPath ? bytes * GAP_SHARE : bytes);
  lists.add('memory', options.memoryAbout?.(shown).slice(0, MOST.memory) ?? [], bytes * MEMORY_SHARE);

  const start = lists.room;
  const roomFor = (list: keyof typeof FILLED_AFTER): number =>
    Math.max(extras, start - jsonBytes(piecesOf(draft)) - CODE_FIELD_BYTES) * FILLED_AFTER[list] - (start - lists.room);
  lists.add('routes', routesAmong(graph, shown, chosen.routes ?? []), roomFor('routes'));
  lists.add('tests', testsOf(graph, shown, options.accepts), roomFor('tests'));
  if (!chosen.isPath) addFlow(lists, chosen.steps, order, roomFor('flow'));
  const next = [...chosen.candidates, ...(chosen.runnersUp ?? [])].filter(
    (each) => !draft.has(each) && !isShownWithin(draft, each),
  );
  lists.add('more', next.slice(0, MOST.more).map(addressOf), roomFor('more'));

  const packing = pack(
    choices.filter(({ candidate }) => draft.has(candidate)),
    lists.room - CODE_FIELD_BYTES,
  );
  const code = piecesOf(new Map(order.flatMap((each) => (packing.has(each) ? [[each, packing.get(each)!]] : []))));
  const { message, flow, routes, tests, memory, more, gaps: shownGaps } = lists.answer;
  const answer = {
    message,
    code: code.length > 0 ? code : undefined,
    flow,
    routes,
    tests,
    memory,
    more,
    gaps: shownGaps,
  };
  return Object.fromEntries(Object.entries(answer).filter(([, value]) => value !== undefined));
}

type ListName = Exclude<keyof Exploration, 'message' | 'code'>;

/** All of an answer but its code. */
class Lists<Memory> {
  readonly answer: Exploration<Memory> = {};

  constructor(
    message: string | undefined,
    private readonly bytes: number,
  ) {
    if (message !== undefined && jsonBytes({ message }) <= bytes) this.answer.message = message;
  }

  get room(): number {
    return this.bytes - jsonBytes(this.answer);
  }

  /** Adds as many of the first items as fit in `most` bytes, and says how many that was. */
  add<Name extends ListName>(name: Name, items: NonNullable<Exploration<Memory>[Name]>, most: number): number {
    let left = Math.min(most, this.room) - jsonBytes({ [name]: [] });
    const tooMuch = items.findIndex((item) => (left -= jsonBytes(item) + 1) < 0);
    const count = tooMuch < 0 ? items.length : tooMuch;
    if (count > 0) Object.assign(this.answer, { [name]: items.slice(0, count) });
    return count;
  }
}

function addFlow<Memory>(lists: Lists<Memory>, all: readonly Step[], order: readonly Candidate[], room: number): void {
  const steps = byNeed(all.filter((step) => order.includes(step.source) && order.includes(step.target))).filter(
    (step) => runsTarget(step) || step.target.symbol?.kind !== 'field',
  );
  const kept = steps.slice(0, lists.add('flow', steps.map(edgeOf), room));
  kept.sort(
    (a, b) =>
      order.indexOf(a.source) - order.indexOf(b.source) ||
      a.line - b.line ||
      order.indexOf(a.target) - order.indexOf(b.target),
  );
  if (kept.length > 0) lists.answer.flow = kept.map(edgeOf);
}

/** The routes that were asked for come first. Each other handler has one route, unless there is room for more. */
function routesAmong(graph: Graph, shown: readonly Candidate[], asked: Route[]): NonNullable<Exploration['routes']> {
  const served = shown.map((each) => routesServedBy(graph, each));
  const routes = new Set([...asked, ...served.flatMap((own) => own.slice(0, 1)), ...served.flat()]);
  return [...routes].slice(0, MOST.routes).map(({ method, path, handler }) => ({ method, path, handler }));
}

function testsOf(
  graph: Graph,
  shown: readonly Candidate[],
  accepts: (file: string) => boolean = () => true,
): NonNullable<Exploration['tests']> {
  return affectedTests(graph, { edited: shown.slice(0, TESTED_CANDIDATES) })
    .filter(({ file, distance }) => distance <= FARTHEST_TEST && accepts(file))
    .slice(0, MOST.tests)
    .map(({ file, confidence }) => ({ file, ...(confidence === 'possible' && { confidence }) }));
}

function addressOf({ id, symbol, first }: Candidate): string {
  return symbol || first === 1 ? id : `${id}:${first}`;
}
