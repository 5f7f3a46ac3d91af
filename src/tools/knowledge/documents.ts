// The tools that list, search and return the team's processes and checklists, which are Markdown files.
import * as z from 'zod';
import { PlumblineError } from '../../base/errors';
import { nearestNames } from '../../base/nearest-names';
import { rankDocuments } from '../../knowledge/document-index';
import { checklistItems, findDocument, type TeamDocument } from '../../knowledge/documents';
import type { DocumentKind, DocumentListing } from '../../knowledge/knowledge';
import { toSearchable, snippetOf, type Searchable } from '../../knowledge/text-search';
import { guardFor } from '../rights';
import { defineTool, type ToolContext } from '../tool';
import { listingOf } from './reading';

const LONGEST_NAME = 1000;
const LONGEST_QUERY = 2000;
const MOST_RESULTS = 50;
/** How many names a "not found" error lists. The list tools give all of them. */
const MOST_AVAILABLE = 200;

const KINDS = {
  process: { code: 'PROCESS_NOT_FOUND', plural: 'processes', setting: 'PROCESS_DIR or processes.dir' },
  checklist: { code: 'CHECKLIST_NOT_FOUND', plural: 'checklists', setting: 'CHECKLIST_DIR or processes.checklist_dir' },
} as const;

const nameParameter = z.string().trim().min(1).max(LONGEST_NAME);
const searchableCache = new WeakMap<TeamDocument, Searchable>();

export const listProcesses = defineTool({
  name: 'list_processes',
  description: "The team's written processes, such as for reviews and releases.",
  set: 'default',
  waits: 'none',
  paged: true,
  input: {},
  async run(_input, context) {
    const listing = listingOf('process', context, await guardFor(context));
    return { processes: listing.files.map(summaryOf), ...folderSummary('process', listing) };
  },
});

export const getProcess = defineTool({
  name: 'get_process',
  description: 'One process, by name or title.',
  set: 'default',
  waits: 'none',
  input: { name: nameParameter },
  run: ({ name }, context) => wholeDocument('process', name, context),
});

export const searchProcesses = defineTool({
  name: 'search_processes',
  description: 'Finds processes by words.',
  set: 'default',
  waits: 'none',
  paged: true,
  input: { query: z.string().trim().min(1).max(LONGEST_QUERY) },
  async run({ query }, context) {
    const listing = listingOf('process', context, await guardFor(context));
    const ranked = rankDocuments(listing.files, searchableDocument, query);
    const results = ranked.slice(0, MOST_RESULTS).map(({ item, score }) => ({
      ...summaryOf(item),
      relevance_score: score,
      snippet: snippetOf(item.content, query),
    }));
    context.noteCut({ field: 'results', shown: results.length, total: ranked.length });
    const { message = 'No process has these words. Try fewer or other words, or call list_processes.' } = folderSummary(
      'process',
      listing,
    );
    return {
      results,
      query,
      count: results.length,
      total_processes: listing.files.length,
      ...(results.length === 0 && { message }),
    };
  },
});

export const listChecklists = defineTool({
  name: 'list_checklists',
  description: "The team's checklists.",
  set: 'default',
  waits: 'none',
  paged: true,
  input: {},
  async run(_input, context) {
    const listing = listingOf('checklist', context, await guardFor(context));
    return { checklists: listing.files.map(summaryOf), ...folderSummary('checklist', listing) };
  },
});

export const getChecklist = defineTool({
  name: 'get_checklist',
  description: 'One checklist with its items, by name or title.',
  set: 'default',
  waits: 'none',
  input: { name: nameParameter },
  async run({ name }, context) {
    const checklist = await wholeDocument('checklist', name, context);
    return { ...checklist, items: checklistItems(checklist.content) };
  },
});

function summaryOf({ name, title, description }: TeamDocument): { name: string; title: string; description: string } {
  return { name, title, description };
}

function folderSummary(
  kind: DocumentKind,
  { files, folder, exists }: DocumentListing,
): { count: number; folder: string; message?: string } {
  if (files.length > 0) return { count: files.length, folder };
  const { plural, setting } = KINDS[kind];
  const cause = exists ? 'holds no readable *.md file' : 'does not exist';
  return {
    count: 0,
    folder,
    message: `There are no ${plural}: the folder ${folder} ${cause}. ${setting} names another.`,
  };
}

async function wholeDocument(
  kind: DocumentKind,
  name: string,
  context: ToolContext,
): Promise<{ name: string; slug: string; description: string; path: string; applies_to: string[]; content: string }> {
  const listing = listingOf(kind, context, await guardFor(context));
  const found = findDocument(listing.files, name);
  if (found) {
    const { title, description, path, appliesTo, content } = found;
    return { name: title, slug: found.name, description, path, applies_to: appliesTo, content };
  }
  const { code, plural } = KINDS[kind];
  const slugs = listing.files.map((each) => each.name);
  const near = [
    ...nearestNames(name, slugs),
    ...nearestNames(
      name,
      listing.files.map(({ title }) => title),
    ),
  ];
  const { message = `list_${plural} names those in ${listing.folder}.` } = folderSummary(kind, listing);
  throw new PlumblineError(code, `There is no ${kind} named ${JSON.stringify(name.slice(0, 100))}. ${message}`, {
    suggestions: [...new Set(near.map((each) => findDocument(listing.files, each)!.name))],
    details: { available: slugs.slice(0, MOST_AVAILABLE), total: slugs.length },
  });
}

function searchableDocument(document: TeamDocument): Searchable {
  const { name, title, description, content } = document;
  let text = searchableCache.get(document);
  if (!text)
    searchableCache.set(
      document,
      (text = toSearchable(title === name ? name : `${name} ${title}`, description, content)),
    );
  return text;
}
