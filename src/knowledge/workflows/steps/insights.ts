// The step `insights` drafts a record for each component and one for the project, each with a diagram.
import { sumOf } from '../../../base/collections';
import { code, prose } from '../../../base/markdown';
import { counted } from '../../../base/plural';
import type { Graph } from '../../../graph/graph';
import { entryPoints } from '../../../graph/queries/entry-points';
import { isProduction } from '../../../graph/queries/file-selection';
import { generatedId } from '../../memory/generated';
import type { Observation } from '../../memory/note';
import { diagramBlock, diagramParameter, type DiagramKind } from '../../pages/diagram';
import { readmeSummary } from '../../summaries';
import { truncateAtWord } from '../../text-search';
import {
  componentId,
  componentKey,
  componentSchema,
  listOf,
  LONGEST_TITLE,
  PROJECT_KEY,
  type Component,
  type DraftRecord,
} from '../records';
import { defineStep } from '../step';

/** How many of each a record lists or draws. */
const MOST_LISTED = { neighbours: 5, routes: 10, models: 12, entries: 5, components: 12, arrowsEach: 2 };
const PURPOSE_PROMPT =
  'Each item describes a part of a software project. In one or two sentences, say what that part is for. Use only what the item says, and put names from the code in backticks.';

export const insights = defineStep({
  name: 'insights',
  input: { components: listOf(componentSchema), diagram: diagramParameter },
  outputs: ['records'],
  async run({ components, diagram }, context) {
    const { graph, projectName, stepModels, pending } = context;
    if (components.length === 0) return { skipped: 'There are no components.' };
    const project = await context.betweenUpdates(() => projectPage(projectName, components, diagram, graph));
    const pages = components
      .filter(({ is_new, has_page }) => is_new && has_page)
      .map((each) => componentPage(each, diagram));
    const records = await stepModels.addComments([project, ...pages], PURPOSE_PROMPT, pending);
    return {
      summary: `Drafted the project's page and ${pages.length} of ${counted(components.length, 'component')}.`,
      outputs: { records },
    };
  },
});

function componentPage(component: Component, diagram: DiagramKind): DraftRecord {
  const { path, files, summary, symbols, tests, anchors, used_by, requested_by } = component;
  const uses = component.uses.map((each) => each.path);
  const users = used_by.map((each) => each.path);
  const opening = [
    `${subjectOf(path)}.`,
    summary && `Its docs say: ${asSentence(summary.text)}`,
    ...frameworkSentences(component),
    listSentence('Requests and links to it come from', requested_by),
    listSentence('It uses', uses),
  ];
  const rows = used_by
    .slice(0, MOST_LISTED.neighbours)
    .map(({ path: user, names }) => `- ${code(user)}${names.length > 0 ? `, for ${names.map(code).join(', ')}` : ''}`);
  if (users.length > rows.length) rows.push(`- and ${users.length - rows.length} more`);
  const arrows = [
    ...users.slice(0, MOST_LISTED.neighbours).map((from) => ({ from, to: path })),
    ...uses.slice(0, MOST_LISTED.neighbours).map((to) => ({ from: path, to })),
  ];
  const observations: (Observation | false | undefined)[] = [
    summary && { text: 'The description is from its own docs.', evidence: [summary.file] },
    {
      text: 'Its routes, models and users are those that the graph has resolved, so there may be more.',
      evidence: symbols.length > 0 ? symbols.map(({ id }) => id) : files.slice(0, MOST_LISTED.neighbours),
    },
    tests.length > 0 && { text: 'These tests refer to it most.', evidence: tests },
  ];
  return {
    key: componentKey(path),
    type: 'Component',
    title: truncateAtWord(path, LONGEST_TITLE),
    text: joinParagraphs(joinSentences(opening), rows.length > 0 ? 'It is used by:' : '', rows.join('\n')),
    diagram: diagramBlock(diagram, [path], arrows),
    is_computed: true,
    anchors: anchors.length > 0 ? anchors : files.slice(0, MOST_LISTED.neighbours).map((file) => ({ path: file })),
    observations: observations.filter((each) => !!each),
    relations: [
      { type: 'part_of', target: generatedId(PROJECT_KEY) },
      ...uses.map((used) => ({ type: 'depends_on', target: componentId(used) })),
    ],
  };
}

function frameworkSentences(component: Component): (string | undefined)[] {
  const { routes, middleware, models } = component;
  const groups = routes.map(({ name, count }) =>
    name ? code(name) + (count > 1 ? ` (${count})` : '') : `and ${count} others`,
  );
  const guards = middleware.map(({ name, count }) => `${code(name)} (${counted(count, 'route')})`);
  const used = models.map(
    ({ name, count }) => code(name) + (count > 0 ? ` (used in ${counted(count, 'other file')})` : ''),
  );
  return [
    sentenceOf(`It serves ${counted(routeCountOf(component), 'route')}:`, groups, MOST_LISTED.routes),
    sentenceOf('Its middleware and hooks are', guards, MOST_LISTED.neighbours),
    sentenceOf(models.length > 1 ? 'Its models are' : 'Its model is', used, MOST_LISTED.models),
  ];
}

function routeCountOf({ routes }: Component): number {
  return sumOf(routes.map(({ count }) => count));
}

function projectPage(projectName: string, components: Component[], diagram: DiagramKind, graph: Graph): DraftRecord {
  const readme = graph.otherFiles().find(({ path }) => /^readme(\.(md|rst|txt))?$/i.test(path))?.path;
  const about = readme && readmeSummary(graph.textOf(readme) ?? '');
  const entries = entryPoints(graph).filter(
    ({ file, name }) => isProduction(graph, file) && (name ?? components.some(({ files }) => files.includes(file))),
  );
  // The project's own start is near its top, and those of samples and tools lie deeper.
  const depthOf = (file: string): number => file.split('/').length;
  const starts = (kind: string): string[] =>
    [...new Set(entries.flatMap((each) => (each.kind === kind ? each.file : [])))].sort(
      (a, b) => depthOf(a) - depthOf(b),
    );
  const main = components.slice(0, MOST_LISTED.components).map(({ path }) => path);
  const mostUsed = components
    .filter(({ used_by }) => used_by.length > 0)
    .sort((a, b) => b.used_by.length - a.used_by.length);
  const arrows = components.slice(0, MOST_LISTED.components).flatMap(({ path: from, uses }) =>
    uses
      .filter(({ path }) => main.includes(path))
      .slice(0, MOST_LISTED.arrowsEach)
      .map(({ path: to }) => ({ from, to })),
  );
  const servers = components
    .filter(({ routes }) => routes.length > 0)
    .sort((a, b) => routeCountOf(b) - routeCountOf(a));
  const facts = [
    sentenceOf(
      'Its routes are served by',
      servers.map((each) => `${code(each.path)} (${routeCountOf(each)})`),
      MOST_LISTED.routes,
    ),
    listSentence(
      'Its models are in',
      components.flatMap(({ path, models }) => (models.length > 0 ? path : [])),
    ),
    mostUsed[0] && `The component that most others use is ${code(mostUsed[0].path)}.`,
    listSentence('It is run from', starts('program'), MOST_LISTED.entries),
    listSentence('It is imported through', starts('library'), MOST_LISTED.entries),
  ];
  return {
    key: PROJECT_KEY,
    type: 'Project',
    title: truncateAtWord(projectName, LONGEST_TITLE),
    text: joinParagraphs(
      about ? `Its README says: ${asSentence(about)}` : '',
      joinSentences(facts) || 'The graph has no routes, models or links between its parts.',
    ),
    diagram: diagramBlock(diagram, main, arrows),
    is_computed: true,
    anchors: readme ? [{ path: readme }] : [],
    observations: [
      ...(readme && about ? [{ text: 'The description is from its README.', evidence: [readme] }] : []),
      {
        text: 'The components follow the folders, and the links between them the resolved references.',
        evidence: main,
      },
    ],
    relations: [],
  };
}

function subjectOf(path: string): string {
  if (path === './*') return 'The files at the top of the project';
  return path.endsWith('/*') ? `The files directly in ${code(path.slice(0, -2))}` : code(path);
}

/** Returns a sentence such as "It uses `a`, `b` and 3 more.", or undefined if there are no names. */
function listSentence(start: string, names: string[], most = MOST_LISTED.neighbours): string | undefined {
  return sentenceOf(start, names.map(code), most);
}

function sentenceOf(start: string, items: string[], most: number): string | undefined {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.length > 0 ? `${start} ${items.slice(0, most).join(', ')}${more}.` : undefined;
}

function asSentence(words: string): string {
  return prose(/[.!?…]$/.test(words) ? words : `${words}.`);
}

function joinSentences(sentences: (string | undefined)[]): string {
  return sentences.filter(Boolean).join(' ');
}

function joinParagraphs(...texts: string[]): string {
  return texts.filter(Boolean).join('\n\n');
}
