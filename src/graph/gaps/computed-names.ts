// Finds code that may build a symbol's name at run time, as `getattr(self, "on_" + event)` or `f"app.tasks.{name}"` do.
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { isCallable } from '../symbol-kinds';
import { gapAt, type Gap } from './gap';
import { mentionAt, type Mention, type MentionSearch } from './mentions';
import { fileRefersTo } from './mentions/in-strings';
import { endsAlike, modulePathsOf } from './mentions/qualifiers';
import type { SearchedFile, SearchedWord } from './mentions/searched-file';
import { mentionTargetOf } from './mentions/target';

/**
 * The words with which the literal part of such a name may end: each run of the name's first words, and for a function
 * the name of its module. For `on_user_login` in `events.py` they are `on_`, `on_user_` and `events`.
 */
export function namePrefixesOf(symbol: GraphSymbol): string[] {
  if (!isCallable(symbol)) return [];
  const wordBoundaries = symbol.name.matchAll(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=[\p{L}\d]_)(?=\p{L})/gu);
  const modules = symbol.kind === 'function' ? modulePathsOf(symbol.file).map((module) => module.at(-1) ?? '') : [];
  return [...Array.from(wordBoundaries, ({ index }) => symbol.name.slice(0, index)), ...modules];
}

/** `search` must have been created with the symbol's `namePrefixesOf`. */
export function gapOfComputedName(graph: Graph, symbol: GraphSymbol, search: MentionSearch): Gap[] {
  const mentions = computedNamesOf(graph, symbol, search);
  return gapAt('mention', mentions, (named) => `A name that is put together may be ${symbol.qualifiedName}: ${named}.`);
}

/** The places at which the symbol's name may be put together. */
export function computedNamesOf(graph: Graph, symbol: GraphSymbol, search: MentionSearch): Mention[] {
  return namePrefixesOf(symbol).flatMap((prefix) =>
    search
      .filesWith(prefix)
      .filter(({ format }) => format === 'parsed')
      .flatMap((file) => {
        const words = file.wordsNamed(prefix).filter((word) => file.stringAround(word)?.use === 'prefix');
        return words.filter((word) => mayBeginName(graph, file, word, symbol)).map((word) => mentionAt(file, word));
      }),
  );
}

function mayBeginName(graph: Graph, file: SearchedFile, word: SearchedWord, symbol: GraphSymbol): boolean {
  const written = [...file.qualifierOf(word), word.text];
  // In `"app.tasks." + name` the word is a module. In `"on_" + event` it is the start of the symbol's own name.
  if (/^[.:]\W/.test(word.after))
    return written.length > 1 && modulePathsOf(symbol.file).some((module) => endsAlike(written, module));
  return (
    written.length === 1 && symbol.name.startsWith(word.text) && fileRefersTo(file, mentionTargetOf(graph, symbol))
  );
}
