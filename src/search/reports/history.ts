// The signals from the history: files that change often, and files that changed for reasons like the report's.
import type { Commit } from '../../git/history';
import type { QueryWord } from '../query';
import { termsOf } from '../words';
import { raise, type Suspects } from './suspects';

export const MOST_COMMITS = 1000;
/** A commit to more files is a sweep, and its message is about none of them. */
const MOST_FILES = 10;
const LONGEST_MESSAGE = 1000;
const MOST_SIMILAR = 20;
/** This is added to a message's length in words, so that a message of two words does not match best. */
const LENGTH_PRIOR = 5;

interface Message {
  terms: Set<string>;
  files: string[];
}

export class CommitMessages {
  private readonly messages: Message[];

  constructor(commits: readonly Pick<Commit, 'message' | 'files'>[]) {
    this.messages = commits.map(({ message, files }) => ({
      terms: new Set(termsOf(message.slice(0, LONGEST_MESSAGE))),
      files,
    }));
  }

  addSignals(words: readonly QueryWord[], suspects: Suspects): void {
    const messages = this.messages
      .map(({ terms, files }) => ({
        terms,
        files: files.filter((path) => suspects.graph.file(path)?.sourceKind === 'production'),
      }))
      .filter(({ files }) => files.length > 0 && files.length <= MOST_FILES);
    const similar = mostSimilar(messages, words);
    for (const file of suspects.files) {
      const changes = ({ files }: Message): boolean => files.includes(file.record.path);
      const likeness = similar.filter(changes).reduce((sum, { share, files }) => sum + share ** 2 / files.length, 0);
      raise(suspects.ofFile(file), 'similarCommits', Math.log1p(likeness));
      raise(suspects.ofFile(file), 'commits', Math.log1p(messages.filter(changes).length));
    }
  }
}

/** Gives each its score as a share of the best. */
function mostSimilar(messages: readonly Message[], words: readonly QueryWord[]): (Message & { share: number })[] {
  const scores = new Map<Message, number>();
  for (const { term, weight } of words) {
    const holders = messages.filter(({ terms }) => terms.has(term));
    const value = weight * Math.log((1 + messages.length) / holders.length);
    for (const each of holders)
      scores.set(each, (scores.get(each) ?? 0) + value / Math.sqrt(LENGTH_PRIOR + each.terms.size));
  }
  const best = [...scores].sort(([, a], [, b]) => b - a).slice(0, MOST_SIMILAR);
  return best.map(([message, score]) => ({ ...message, share: score / best[0]![1] }));
}
