// Says what the graph knows about a word in a template. Where it knows the word's meaning, the word is no mention.
import { groupBy } from '../../../base/collections';
import { platformOf } from '../../../languages/platforms';
import { isTemplate } from '../../../languages/registry';
import { suits, type ParsedTemplate } from '../../../languages/template';
import { isUse } from '../../edge-types';
import type { Graph } from '../../graph';
import type { GraphSymbol, Reference } from '../../model';
import { perRevision } from '../../per-revision';
import { ownerOf } from '../../queries/nesting';
import { renderersOf } from '../../queries/templates';
import { isType } from '../../symbol-kinds';
import { MAX_NAMESAKES } from '../../wiring/templates/members';
import { spanAt } from './searched-file';
import { spellingsOf } from './words';

/** An `edge` leads from the word to the symbol, or the word surely means something `other`, or that is `unknown`. */
export type WordMeaning = 'edge' | 'other' | 'unknown';

/** A reference from a template, with the word that it is written as. */
export interface TemplateReference extends Reference {
  word: string;
  isMember: boolean;
}

interface ResolvedTemplate {
  template: ParsedTemplate;
  /** Whether code renders it with an engine of its syntax, so that its members have been resolved. */
  isEvaluated: boolean;
  /** By their offsets. */
  references: Map<string, Reference[]>;
  /** The offsets of the routes' names in links, by the offsets at which they end. */
  linkOffsets: Map<number, number>;
  /** The members, helpers and variables, by their offsets. */
  names: Map<number, { name: string; op: string }>;
}

const resolvedTemplates = perRevision(() => new Map<string, ResolvedTemplate | undefined>());
const namesakeCounts = perRevision(() => new Map<string, number>());

/** `isPresent` is false for a symbol that a change has removed. The graph has no edges to such a one. */
export function meaningInTemplate(
  graph: Graph,
  { file, offset, word }: { file: string; offset: number; word: string },
  symbol: GraphSymbol,
  isPresent: boolean,
): WordMeaning {
  const resolved = resolvedTemplate(graph, file);
  if (!resolved) return 'unknown';
  const { template, isEvaluated, names } = resolved;
  // A view is named at the end of its route's name, as in `url_for("auth.login")`.
  const link = resolved.linkOffsets.get(offset + word.length);
  const references = resolved.references.get(String(link ?? offset)) ?? [];
  if (references.some(({ target }) => target === symbol.id)) return 'edge';
  // An edge to the field that a member is generated from says nothing against that member.
  const isToNamesake = ({ target, confidence }: Reference): boolean =>
    confidence === 'resolved' && (link !== undefined || spellingsOf(graph.symbol(target) ?? symbol).includes(word));
  if (references.some(isToNamesake)) return 'other';
  const isInComment = spanAt(template.comments, offset) !== undefined;
  const isRuledOut = isPresent && names.get(offset)?.op === 'member' && wasCandidate(graph, symbol, word);
  return isEvaluated && (isInComment || isRuledOut) ? 'other' : 'unknown';
}

/** The places at which templates name a symbol as a member or a helper. */
export function templateReferencesTo(graph: Graph, { id }: GraphSymbol): TemplateReference[] {
  return graph.referencesTo(id).flatMap((reference) => {
    const term = isUse(reference.type) && resolvedTemplate(graph, reference.file)?.names.get(reference.offset);
    return term ? { ...reference, word: term.name, isMember: term.op === 'member' } : [];
  });
}

/** All that a template's word leads to. */
export function referencesAtWord(graph: Graph, { file, offset }: Reference): Reference[] {
  return resolvedTemplate(graph, file)?.references.get(String(offset)) ?? [];
}

/** Whether a member of an unknown value would have got an edge to the symbol, so that the lack of one rules it out. */
function wasCandidate(graph: Graph, symbol: GraphSymbol, word: string): boolean {
  const owner = ownerOf(graph, symbol);
  const { getters = [], setters = [] } = platformOf(symbol)?.accessorsOf?.(word) ?? {};
  const countIn = (names: string[]): number => names.reduce((sum, name) => sum + countNamesakes(graph, name), 0);
  return (
    owner !== undefined && isType(owner) && Math.max(countIn([word, ...getters]), countIn(setters)) <= MAX_NAMESAKES
  );
}

function countNamesakes(graph: Graph, name: string): number {
  const counts = namesakeCounts(graph);
  return counts.get(name) ?? counts.set(name, graph.symbolsNamed(name).length).get(name)!;
}

function resolvedTemplate(graph: Graph, file: string): ResolvedTemplate | undefined {
  const known = resolvedTemplates(graph);
  if (!isTemplate(file) || known.has(file)) return known.get(file);
  const template = graph.template(file);
  const resolved = template && {
    template,
    isEvaluated: renderersOf(graph, file).some((renderer) => suits(template, platformOf(graph.file(renderer)))),
    references: groupBy(graph.referencesIn(file), ({ offset }) => String(offset)),
    linkOffsets: new Map(
      template.links.flatMap((link) =>
        'routeName' in link ? [[link.offset + link.routeName.length, link.offset] as const] : [],
      ),
    ),
    names: new Map(template.terms.flatMap((term) => ('offset' in term ? [[term.offset, term] as const] : []))),
  };
  known.set(file, resolved);
  return resolved;
}
