// Finds the messages whose translation a query quotes. Translations are not indexed, since fifty languages would dwarf
// all else. Their text is scanned for the query's words instead, and only the likeliest files are parsed.
import type { DocumentFile } from './document-index';
import { quotedMatch, type PassageMatch } from './matching';
import type { QuoteFinder } from './quotes';

/** This many files of a bundle are parsed at most. Related languages share many words. */
const MOST_FILES = 6;
/** A file must have this share of the query's words. The others may be the values of placeholders. */
const LEAST_SHARE = 0.5;
/** Only this many of the query's words are sought. */
const MOST_WORDS = 12;

export function translationMatches(
  bundles: readonly DocumentFile[][],
  query: string,
  quotes: QuoteFinder,
): PassageMatch[] {
  const words = [...new Set(quotes.words)].sort((a, b) => b.length - a.length).slice(0, MOST_WORDS);
  const phrase = query.normalize().toLowerCase();
  // A long word says more than a short one, which any language has inside other words.
  const shareIn = (text: string): number =>
    words.filter((word) => text.includes(word)).join('').length / words.join('').length;
  return bundles.flatMap((bundle) =>
    bundle
      .map((file) => ({ file, share: shareIn(file.folded) + Number(file.folded.includes(phrase)) }))
      .filter(({ share }) => share >= LEAST_SHARE)
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_FILES)
      .flatMap(({ file: { document } }) =>
        (document?.passages ?? []).flatMap((passage) => {
          const texts = (passage.shown ?? []).filter(
            (text) => text !== passage.name && shareIn(text.normalize().toLowerCase()) >= LEAST_SHARE,
          );
          const quote = quotes.quoteOf(texts);
          return quote ? { ...quotedMatch(document!, passage, quote), isTranslation: true } : [];
        }),
      ),
  );
}
