// Makes hits, with their lines and explanations, of the passages that match and of the users of messages.
import { posix } from 'node:path';
import { maskSecrets, mayHoldSecret } from '../../credentials/redaction';
import type { SearchHit } from '../hit';
import type { QueryWord } from '../query';
import { RegionFinder, type MatchedRegion } from '../regions';
import { titleOf, type PassageMatch } from './matching';
import type { MessageUser } from './message-users';
import { MASK } from './secrets';

/** A line with more characters before the passage, as in JSON without line breaks, is shown from the passage on. */
const LONGEST_INDENT = 100;

export class HitMaker {
  private readonly finder: RegionFinder;

  constructor(words: readonly QueryWord[]) {
    this.finder = new RegionFinder(
      words.map(({ text, term, weight }) => {
        const variants = [{ term, fit: 1, covers: 1, matchWeight: { unit: weight, file: weight } }];
        return { text, matchWeight: weight, isPair: false, variants };
      }),
    );
  }

  ofPassage({ document, passage, score, reason, isExact }: PassageMatch): SearchHit {
    const { record, text, lines, format } = document;
    const [lineStart, lineEnd] = [lines.at(passage.start), lines.at(Math.max(passage.start, passage.end - 1))];
    const [from, to] = [lines.startOf(lineStart), lines.startOf(lineEnd + 1)];
    const source = text.slice(from, to);
    const regions = this.regionsOf(
      passage.start - from > LONGEST_INDENT ? text.slice(passage.start, passage.end) : source,
      lineStart,
    );
    // The values of secret settings are gone already, but a password may also lie in a command.
    const holdsSecret = source.includes(MASK) || (format.type === 'config' && mayHoldSecret(source));
    return {
      file: record,
      symbol: undefined,
      sourceKind: record.sourceKind,
      lineStart,
      lineEnd,
      score,
      scores: { textual: score, semantic: 0, functional: 0 },
      biasScore: 0,
      description: '',
      explanation: `${reason[0]!.toUpperCase()}${reason.slice(1)}.`,
      regions: holdsSecret ? regions.map((region) => ({ ...region, snippet: maskSecrets(region.snippet) })) : regions,
      fromDocument: { isExact, holdsSecret },
    };
  }

  ofUser(user: MessageUser, { document, passage, isExact }: PassageMatch, score: number): SearchHit {
    const { file, symbol, line, lineText, by, written } = user;
    const message = `${titleOf(passage)} of ${posix.basename(document.record.path)}, which matches`;
    const explanations = {
      key: `It uses ${message}.`,
      name: `Through ${written}, it uses ${message}.`,
      table: `It gives the name ${written} to ${message}.`,
      prefix: `It computes a key that starts with ${written} and so may use ${message}.`,
    };
    return {
      file,
      symbol,
      sourceKind: file.sourceKind,
      lineStart: symbol?.lineStart ?? line,
      lineEnd: symbol?.lineEnd ?? line,
      score,
      scores: { textual: 0, semantic: score, functional: 0 },
      biasScore: 0,
      description: '',
      explanation: explanations[by],
      regions: this.regionsOf(lineText, line),
      fromDocument: { isExact, holdsSecret: false },
    };
  }

  private regionsOf(source: string, firstLine: number): MatchedRegion[] {
    const lines = source.trimEnd().split('\n');
    return this.finder.regionsOf(
      lines.map((text, at) => ({ number: firstLine + at, text, isDoc: false })),
      firstLine,
    );
  }
}
