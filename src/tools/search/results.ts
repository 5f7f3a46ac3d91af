// What the search tools share: their parameters, the search itself, and the shape of a result.
import { isAbsolute, posix } from 'node:path';
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { nearestNames } from '../../base/nearest-names';
import { counted } from '../../base/plural';
import { LANGUAGES } from '../../languages/registry';
import type { SearchHit } from '../../search/code-search';
import type { MatchedRegion } from '../../search/regions';
import { rerank, MOST_RERANKED, type Reranking } from '../../search/rerank';
import type { Scores } from '../../search/scoring';
import { SYMBOL_KINDS, type SymbolKind } from '../../syntax/symbols';
import { globMatcher, LONGEST_GLOB } from '../../workspace/globs';
import { isWithin, workspacePath } from '../../workspace/paths';
import type { ToolContext } from '../tool';

export const LONGEST_QUERY = 20_000;
const MOST_RESULTS = 500;

export const QUERY_INPUT = {
  query: z.string().trim().min(1).max(LONGEST_QUERY),
  maxResults: z.int().min(1).max(MOST_RESULTS).default(10),
  rerank: z.boolean().default(true).describe('Use a model, if set up.'),
};

export const FILTER_INPUT = {
  path: z.string().min(1).max(LONGEST_GLOB).optional().describe('A glob, such as src/**/*.ts.'),
  language: z.string().optional(),
  kind: z.enum(SYMBOL_KINDS).optional(),
};

export interface SearchResult {
  id: string;
  name: string;
  kind: SymbolKind | 'file';
  file: string;
  line_start: number;
  line_end: number;
  score: number;
  scores: Scores;
  /** The share of the symbol's evidence, from 0 to 1, that is only text, such as its name and comments. */
  bias_score: number;
  regions: MatchedRegion[];
  explanation: string;
  /** A generated summary of what the body does. It is absent if nothing was recognised there. */
  description?: string;
}

export interface SearchAnswer<Result = SearchResult> {
  results: Result[];
  /** Present if a model's descriptions decided the order. */
  reranking?: Reranking;
}

type SearchInput = z.output<z.ZodObject<typeof QUERY_INPUT & typeof FILTER_INPUT>>;

/** Every search goes through here: ranked hits come from the index, and a model may reorder them. */
export async function search(
  { query, maxResults, rerank: mayRerank, path, language, kind }: SearchInput,
  { engine, folder, models, signal, warn }: ToolContext,
): Promise<SearchAnswer> {
  const asksModel = mayRerank && models.canAsk;
  const matchesPath = path === undefined ? undefined : globMatcher([relativeGlob(engine.root, path)]);
  const languageId = language === undefined ? undefined : languageNamed(language);
  await engine.searchHistory.catchUpFor(query);
  // A model gets more candidates than were asked for, so that it can promote one from further down.
  const hits = engine.search.find(query, Math.max(maxResults, asksModel ? MOST_RERANKED : 0), {
    acceptsFile: (file) =>
      isWithin(folder, file.path) &&
      (matchesPath?.(file.path) ?? true) &&
      (!languageId || file.language === languageId),
    kind,
  });
  const { unreadCount } = engine.search.documents.index;
  if (unreadCount > 0)
    warn(
      `${counted(unreadCount, 'file')} of markup, messages, schemas or config went unsearched, as there are too many. Leave some out with analysis.exclude_patterns.`,
    );
  if (mayRerank) models.problems.forEach(warn);
  if (!asksModel) return { results: hits.map(toResult) };
  const { hits: reordered, warnings, ...method } = await rerank(query, hits, { root: engine.root, models, signal });
  warnings.forEach(warn);
  return { results: reordered.slice(0, maxResults).map(toResult), ...method };
}

function toResult({ file, symbol, scores, ...hit }: SearchHit): SearchResult {
  const rounded = (score: number): number => Number(score.toFixed(3));
  return {
    id: symbol?.id ?? file.path,
    name: symbol?.name ?? posix.basename(file.path),
    kind: symbol?.kind ?? 'file',
    file: file.path,
    line_start: hit.lineStart,
    line_end: hit.lineEnd,
    score: rounded(hit.score),
    scores: {
      textual: rounded(scores.textual),
      semantic: rounded(scores.semantic),
      functional: rounded(scores.functional),
    },
    bias_score: hit.biasScore,
    regions: hit.regions,
    explanation: hit.explanation,
    ...(hit.description && { description: hit.description }),
  };
}

/** Turns an absolute glob into one that starts with `/`, which anchors it at the workspace's root. */
function relativeGlob(root: string, glob: string): string {
  return isAbsolute(glob) ? `/${workspacePath(root, glob) || '**'}` : glob;
}

function languageNamed(name: string): string {
  const language = LANGUAGES.find(({ id, title }) => [id, title.toLowerCase()].includes(name.toLowerCase()));
  if (language) return language.id;
  const ids = LANGUAGES.map(({ id }) => id);
  throw new PlumblineError(
    'UNSUPPORTED_LANGUAGE',
    `There is no language ${name.slice(0, 100)}. Choose from ${ids.join(', ')}.`,
    {
      suggestions: nearestNames(name, ids),
    },
  );
}
