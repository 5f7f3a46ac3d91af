// Gives the join of templates what it needs from the store, and reads the templates' links as requests.
import { groupBy } from '../../../base/collections';
import { compareText } from '../../../base/compare-text';
import type { Language } from '../../../languages/language';
import { platformOf } from '../../../languages/platforms';
import { languageOf } from '../../../languages/registry';
import { lineAt, suits, type ParsedTemplate, type TemplateLink } from '../../../languages/template';
import type { Context } from '../../resolution/context';
import { dependsOn } from '../../resolution/dependencies';
import type { Store } from '../../store/store';
import { isType } from '../../symbol-kinds';
import type { WiredEdge } from '../join';
import type { Route } from '../routes';
import { factsOfKind, type StoredFact, type StoredRequest } from '../stored-facts';
import { HOLE, targetOf } from '../urls';
import { joinTemplates } from './join';
import type { NamedMember } from './members';
import { TemplateNames } from './names';

export function templateEdges(
  store: Store,
  context: Context,
  facts: readonly StoredFact[],
  routes: readonly Route[],
): WiredEdge[] {
  const known = new Map<string, NamedMember[]>();
  const named = (name: string, { platform }: Language): NamedMember[] => {
    context.memo.read(dependsOn.symbolsNamed(name));
    if (!known.has(name)) known.set(name, membersNamed(store, name));
    return known.get(name)!.filter(({ member }) => platformOf(member) === platform);
  };
  const code = { context, cache: store.templateCache, membersNamed: named };
  const languageOfFile = (path: string): Language => languageOf(store.files.byPath.get(path)?.record)!;
  return joinTemplates(code, templatesOf(store), { facts, routes, languageOfFile });
}

/**
 * Adds to each route the templates that are rendered within its registration, as by
 * `path("about/", TemplateView.as_view(template_name="about.html"))`. No symbol stands between the two.
 */
export function withTemplatesOfRoutes(store: Store, facts: readonly StoredFact[]): StoredFact[] {
  const rendersByFile = groupBy(factsOfKind(facts, 'render'), ({ file }) => file);
  let names: TemplateNames | undefined;
  return facts.map((fact) => {
    const { kind, file, offset, end = 0, runs = [] } = fact;
    const inside =
      kind === 'route' ? rendersByFile.get(file)?.filter((it) => offset < it.offset && it.offset < end) : [];
    const templates = inside?.flatMap((render) =>
      (names ??= new TemplateNames([...templatesOf(store).keys()])).find(render.names, file, render.suffix),
    );
    return templates?.length ? { ...fact, runs: [...runs, ...templates.map(({ path }) => path)] } : fact;
  });
}

/** The links of the templates whose syntax is that of an engine which the workspace uses. A link sends no request. */
export function linksInTemplates(store: Store, facts: readonly StoredFact[], routes: readonly Route[]): StoredFact[] {
  const renders = new Map(
    facts.flatMap((fact) =>
      fact.kind === 'render' ? [[platformOf(store.files.byPath.get(fact.file)?.record), fact] as const] : [],
    ),
  );
  return [...(renders.size > 0 ? templatesOf(store) : [])].flatMap(([file, template]) => {
    const framework = [...renders].find(([platform]) => suits(template, platform))?.[1].framework;
    if (framework === undefined) return [];
    return template.links.flatMap((link) => {
      const site = { framework, file, source: file, offset: link.offset, line: lineAt(template, link.offset) };
      return targetsOf(link, routes).map((target): StoredFact => ({
        kind: 'request',
        isLink: true,
        ...target,
        ...site,
      }));
    });
  });
}

function targetsOf(link: TemplateLink, routes: readonly Route[]): Omit<StoredRequest, 'kind'>[] {
  if ('path' in link) {
    const path = link.path.map((part) => part ?? HOLE).join('');
    const method = link.method === 'ANY' ? undefined : link.method;
    // A computed start is a base, or else the first segment of a path that is relative to the page.
    const targets = [path, ...(path.startsWith(HOLE) ? [`${HOLE}/${path}`] : [])].map((each) => targetOf(each, false));
    return targets.flatMap((target) => (target?.url ? { ...target, method } : []));
  }
  if (!link.routeName.startsWith('.')) return [{ routeName: link.routeName }];
  // In Flask, `.index` is a view of whichever blueprint handles the request.
  const names = new Set(routes.flatMap(({ name }) => (name?.endsWith(link.routeName) ? name : [])));
  return Array.from(names, (routeName) => ({ routeName, isPossible: names.size > 1 }));
}

function templatesOf(store: Store): Map<string, ParsedTemplate> {
  const all = store.templates
    .files()
    .map((id) => [store.files.byId.get(id)!.record.path, store.templates.of(id)!] as const);
  return new Map(all.sort(([a], [b]) => compareText(a, b)));
}

/** Tests and fixtures are left out, since no template of the application can reach them. */
function membersNamed(store: Store, name: string): NamedMember[] {
  const symbols = store.symbols.named(name).sort((a, b) => compareText(a.id, b.id));
  return symbols.flatMap((member) => {
    const file = store.files.byPath.get(member.file)!;
    const owner = store.symbols.of(file).list[member.parent];
    return owner && isType(owner) && !['test', 'fixture'].includes(file.record.sourceKind) ? { member, owner } : [];
  });
}
