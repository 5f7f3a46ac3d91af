// Reads the values of nested literals: JSON, JavaScript's objects and PHP's arrays. It works on tokens, so comments,
// trailing commas and the code around the literal do no harm.
import { LONGEST_KEY, MOST_KEY_LEVELS, unquoted, type KeyedValue } from './keyed-value';

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?|`(?:[^`\\]+|\\[^])*`?|=>|\[\w+\.\w+\](?=:)|[\p{L}\p{N}_$.-]+|[{}[\]:,;]/gu;

interface OpenLiteral {
  /** The key whose value is being read. */
  key?: { text: string; start: number } | undefined;
  /** The index of the current item, in a list. */
  index?: number;
}

export function readObjects(text: string): KeyedValue[] {
  const values: KeyedValue[] = [];
  const open: OpenLiteral[] = [];
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('/'));
  for (const [at, { 0: token, index: start }] of tokens.entries()) {
    const literal = open.at(-1);
    if (token === '{' || token === '[') open.push(token === '[' ? { index: 0 } : {});
    else if (token === '}' || token === ']') open.pop();
    else if (!literal || isAfterKey(token) || open.length > MOST_KEY_LEVELS) continue;
    else if (token === ',' || token === ';') {
      literal.key = undefined;
      if (literal.index !== undefined) literal.index++;
    } else if (!literal.key && isAfterKey(tokens[at + 1]?.[0])) literal.key = { text: keyOf(token), start };
    else if (literal.key ?? literal.index !== undefined) {
      const keys = open.flatMap(({ key, index }) => key?.text ?? index?.toString() ?? []);
      addValue(values, { keys, value: unquoted(token), start: literal.key?.start ?? start, end: start + token.length });
    }
  }
  return values;
}

/** A key such as `[Key.home]` is taken to be the member's name. */
function keyOf(token: string): string {
  return token.startsWith('[') ? token.slice(token.indexOf('.') + 1, -1) : unquoted(token).slice(0, LONGEST_KEY);
}

function isAfterKey(token: string | undefined): boolean {
  return token === ':' || token === '=>';
}

/** A value may be written in pieces, as in `'one ' + 'two'`. */
function addValue(values: KeyedValue[], added: KeyedValue): void {
  const last = values.at(-1);
  if (last?.start !== added.start) return void values.push(added);
  last.value += ` ${added.value}`;
  last.end = added.end;
}
