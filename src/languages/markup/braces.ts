// Finds where a piece of JavaScript in markup ends, without parsing it. A brace in a string, a comment or a regular
// expression does not count.

/** How long a string or a regular expression may be, so that many unclosed ones do not each scan a whole line. */
const LONGEST_LITERAL = 2000;

const quoted = (quote: string): string => String.raw`${quote}(?:[^${quote}\\\n]|\\[^]){0,${LONGEST_LITERAL}}${quote}`;

/** The code may hold JSX, in whose text an apostrophe follows a letter and `//` follows a colon. */
const CODE_TOKEN = new RegExp(
  [
    /[{}`]/.source,
    `(?<![\\p{L}\\d])(?:${quoted("'")}|${quoted('"')})`,
    /(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|$)/.source,
    String.raw`(?<=[(,=:!&|?] ?)\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/[\\\n]){1,${LONGEST_LITERAL}}\/`,
  ].join('|'),
  'gu',
);
const TEMPLATE_TOKEN = /\\[^]|`|\$\{/g;

/** The offset after the brace that closes the one at `start`. Undefined if none does. */
export function endOfBraces(text: string, start: number): number | undefined {
  const open = ['{'];
  let at = start + 1;
  while (open.length > 0) {
    const isInTemplate = open.at(-1) === '`';
    const pattern = isInTemplate ? TEMPLATE_TOKEN : CODE_TOKEN;
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    if (token === undefined) return undefined;
    at = pattern.lastIndex;
    if (token === (isInTemplate ? '`' : '}')) open.pop();
    else if (token === '{' || token === '${' || token === '`') open.push(token);
  }
  return at;
}
