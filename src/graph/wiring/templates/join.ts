// Joins the facts about rendering with the templates themselves, into the edges from code to templates and between
// templates. That tells each template what its context is, from which `uses.ts` makes its edges to code.
import { groupBy } from '../../../base/collections';
import type { Language } from '../../../languages/language';
import { suits, type ParsedTemplate } from '../../../languages/template';
import type { WiredEdge } from '../join';
import type { Route } from '../routes';
import { factsOfKind, type FactOfKind, type StoredFact } from '../stored-facts';
import type { UsedTemplate } from './evaluator';
import { Helpers } from './helpers';
import { TemplateNames } from './names';
import { edgeAt, TemplateUses, type CodeOfTemplates } from './uses';

/** By path, in the order of the paths. */
export type TemplatesByPath = ReadonlyMap<string, ParsedTemplate>;

interface RenderingFacts {
  facts: readonly StoredFact[];
  routes: readonly Route[];
  languageOfFile: (path: string) => Language;
}

export function joinTemplates(
  code: CodeOfTemplates,
  templates: TemplatesByPath,
  { facts, routes, languageOfFile }: RenderingFacts,
): WiredEdge[] {
  const own = [...rendersAmong(facts, routes), ...factsOfKind(facts, 'helper')];
  const byLanguage = groupBy(own, ({ file }) => languageOfFile(file).id);
  return [...byLanguage.values()].flatMap((each) => joinLanguage(code, templates, each, languageOfFile(each[0]!.file)));
}

/** What a wrapper renders is said by its callers. Its own fact counts if none is known, or if a route leads to it. */
export function rendersAmong(facts: readonly StoredFact[], routes: readonly Route[]): FactOfKind<'render'>[] {
  const renders = factsOfKind(facts, 'render');
  const called = new Set(renders.flatMap(({ through = [] }) => through));
  const handlers = new Set(routes.map(({ handler }) => handler));
  return renders.filter(({ isInWrapper, source }) => !isInWrapper || !called.has(source) || handlers.has(source));
}

/** Joins the facts of one language with the templates in the syntax that it renders. */
function joinLanguage(
  code: CodeOfTemplates,
  all: TemplatesByPath,
  facts: readonly StoredFact[],
  language: Language,
): WiredEdge[] {
  const used = new Map<string, UsedTemplate>();
  for (const [path, template] of all)
    if (suits(template, language.platform)) used.set(path, { ...template, path, renders: [], includers: [] });
  const [names, templates] = [new TemplateNames([...all.keys()]), [...used.values()]];
  const uses = new TemplateUses(code, language, new Helpers(factsOfKind(facts, 'helper')));
  // The uses come last, since the first two steps tell each template its renderers and includers.
  return [
    ...factsOfKind(facts, 'render').flatMap((render) => joinRender(render, names, used)),
    ...templates.flatMap((template) => joinInclusions(template, names, used)),
    ...templates.flatMap((template) => uses.edgesOf(template)),
  ];
}

function joinRender(render: FactOfKind<'render'>, names: TemplateNames, used: Map<string, UsedTemplate>): WiredEdge[] {
  return names.find(render.names, render.file, render.suffix).map(({ path, isPossible }) => {
    used.get(path)?.renders.push(render);
    return { source: render.source, target: path, type: 'renders', site: render, isPossible };
  });
}

function joinInclusions(template: UsedTemplate, names: TemplateNames, used: Map<string, UsedTemplate>): WiredEdge[] {
  return template.inclusions.flatMap((inclusion) =>
    names.find(inclusion.names, template.path, inclusion.suffix).flatMap(({ path, isPossible }) => {
      used.get(path)?.includers.push({ template, inclusion });
      return path === template.path
        ? []
        : edgeAt(template, inclusion.offset, { target: path, type: 'renders', isPossible });
    }),
  );
}
