// Recognises a symbol that was renamed by hand: with its old name put back, it has the hash that was recorded.
import type { GraphSymbol } from '../../graph/model';
import { symbolFingerprint } from './fingerprints';

const IDENTIFIER = /[\p{ID_Continue}$#]+/gu;
/** The declaration's name comes before this many other uses of the same word, as in its decorators. */
const MOST_TRIED = 8;

/** What an anchor knows of its symbol. */
export interface Recorded {
  kind: string;
  qualifiedName: string;
  hash: string;
}

/** Whether `candidate`, in the file with this `text`, is the recorded code after a rename of itself or of its owner. */
export function isRenamedFrom(recorded: Recorded, candidate: GraphSymbol, text: string): boolean {
  const rename = candidate.kind === recorded.kind && renameBetween(recorded.qualifiedName, candidate.qualifiedName);
  if (!rename) return false;
  let lineStart = candidate.start;
  while (text[lineStart - 1] === ' ' || text[lineStart - 1] === '\t') lineStart--;
  const indent = text.slice(lineStart, candidate.start);
  return earlierTexts(text.slice(candidate.start, candidate.end), rename).some((code) => {
    const span = { start: indent.length, end: indent.length + code.length };
    return symbolFingerprint(indent + code, span) === recorded.hash;
  });
}

interface Rename {
  from: string;
  to: string;
}

/** One name may change in several places, as that of a class does in the name of its constructor. */
function renameBetween(before: string, after: string): Rename | undefined {
  const [old, present] = [before.split('.'), after.split('.')];
  if (old.length !== present.length) return undefined;
  const changes = old.flatMap((from, at) => (from === present[at] ? [] : { from, to: present[at]! }));
  const [first] = changes;
  return changes.every(({ from, to }) => from === first!.from && to === first!.to) ? first : undefined;
}

/** The code may have used the new name for something else all along, so each use is also put back by itself. */
function earlierTexts(code: string, { from, to }: Rename): string[] {
  const uses = [...code.matchAll(IDENTIFIER)].filter(([word]) => word === to).slice(0, MOST_TRIED);
  return [
    code,
    code.replace(IDENTIFIER, (word) => (word === to ? from : word)),
    ...uses.map(({ index }) => code.slice(0, index) + from + code.slice(index + to.length)),
  ];
}
