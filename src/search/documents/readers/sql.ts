// Cuts SQL into its statements, each named after the table or other object that it is about.
import { withComments, type DocumentPassage } from './passage';

/** Comments, strings, quoted bodies, words and semicolons. */
const TOKEN = /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|\$(\w{0,30})\$[^]*?(?:\$\1\$|$)|\w+|;/g;
const NAME = String.raw`(?:[\w"\x60[\]]+\.)*["\x60[]?(?<name>[\p{L}\p{N}_$]+)`;
const DEFINITION = new RegExp(
  String.raw`^create\s(?:[^(]*?\s)??(?<kind>table|view|index|function|procedure|trigger|type|sequence|policy|schema|domain)\s+(?:concurrently\s+)?(?:if not exists\s+)?${NAME}`,
  'iu',
);
const CHANGE = new RegExp(
  String.raw`^(?:(?:alter|drop) \w+(?: if exists)?(?: only)?|(?<rows>insert(?: \w+){0,2}? into|copy)|update|delete from)\s+${NAME}`,
  'iu',
);
/** How sqlc, yesql and HugSQL name a query, in a comment above it. */
const QUERY_NAME = /^-- ?(?:name:|:name) *([\w-]+)/m;
/** Only this many characters of a statement are searched for its name. */
const LONGEST_HEAD = 300;

export function readSql(text: string): DocumentPassage[] {
  const passages: DocumentPassage[] = [];
  for (const { start, end } of statementsIn(text)) {
    const head = text.slice(start, Math.min(end, start + LONGEST_HEAD));
    const spaced = head.replace(/\s+/g, ' ');
    const { kind = 'statement', name = '', rows } = (DEFINITION.exec(spaced) ?? CHANGE.exec(spaced))?.groups ?? {};
    const values = rows ? head.search(/\b(values|from stdin)\b/i) : -1;
    // Rows are data, so only the start of the first statement that fills a table is kept.
    if (values < 0) passages.push({ kind: kind.toLowerCase(), name, start, end });
    else if (passages.at(-1)?.name !== name || passages.at(-1)?.kind !== 'rows')
      passages.push({ kind: 'rows', name, start, end: start + values });
  }
  return withComments(text, passages).map((passage) => {
    const name = QUERY_NAME.exec(text.slice(passage.start, passage.end))?.[1];
    return name ? { ...passage, kind: 'query', name } : passage;
  });
}

/** A statement ends at a semicolon outside `BEGIN … END`, or at SQL Server's `GO`. */
function* statementsIn(text: string): Generator<{ start: number; end: number }> {
  let [start, end, depth, last] = [-1, 0, 0, ''];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('--') || token.startsWith('/*')) continue;
    const word = token.toLowerCase();
    const isGo = word === 'go' && text[index - 1] === '\n';
    if (isGo || (token === ';' && depth <= 0)) {
      if (start >= 0) yield { start, end: isGo ? end : index + 1 };
      [start, depth] = [-1, 0];
      continue;
    }
    // A `BEGIN` that starts a statement opens a transaction. `END IF` and its like close what was not counted.
    if ((word === 'begin' && start >= 0) || (word === 'case' && last !== 'end')) depth++;
    else if (word === 'end') depth--;
    else if (last === 'end' && /^(if|loop|while|repeat)$/.test(word)) depth++;
    if (start < 0) start = index;
    [end, last] = [index + token.length, word];
  }
  if (start >= 0) yield { start, end: text.trimEnd().length };
}
