// Finds where a piece of JavaScript in markup ends, without parsing it. A brace in a string, a comment or a regular
// expression does not count.

/** How long a string or a regular expression may be, so that many unclosed ones do not each scan a whole line. */
const LONGEST_LITERAL = 2000;

const LONGEST_KEYWORD = 8;

const quoted = (quote: string): string => String.raw`${quote}(?:[^${quote}\\\n]|\\[^]){0,${LONGEST_LITERAL}}${quote}`;

/** The code may hold JSX, in whose text an apostrophe follows a letter and `//` follows a colon. */
const CODE_TOKEN = new RegExp(
  [
    /[{}`]|<(?=[\p{L}>]|!--)/u.source,
    `(?<![\\p{L}\\d])(?:${quoted("'")}|${quoted('"')})`,
    /(?<!:)\/\/.*|\/\*[^]*?(?:\*\/|$)/.source,
    String.raw`(?<=[(,=:!&|?] ?| \+ )\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/[\\\n]){1,${LONGEST_LITERAL}}\/`,
  ].join('|'),
  'gu',
);
const TEMPLATE_TOKEN = /\\[^]|`|\$\{/g;

/** Matches the end of code after which a `<` cannot be an operator. */
const BEFORE_OPERAND = /(?:^|[([{},;:?=&|]|=>|\breturn)$/;

/**
 * The offset after the brace that closes the one at `start`, or after the template literal that begins there. Undefined
 * if it is never closed. `readMarkup` is given each `<` that begins markup, and returns where that ends.
 */
export function endOfBraces(text: string, start: number, readMarkup?: (start: number) => number): number | undefined {
  const open = [text[start]];
  let [at, before] = [start + 1, ''];
  while (open.length > 0) {
    const isInTemplate = open.at(-1) === '`';
    const pattern = isInTemplate ? TEMPLATE_TOKEN : CODE_TOKEN;
    pattern.lastIndex = at;
    const { 0: token, index = 0 } = pattern.exec(text) ?? ({} as Partial<RegExpExecArray>);
    if (token === undefined) return undefined;
    before = text.slice(at, index).trimEnd().slice(-LONGEST_KEYWORD) || before;
    at = index + token.length;
    if (token === (isInTemplate ? '`' : '}')) open.pop();
    else if (token === '{' || token === '${' || token === '`') open.push(token);
    const isMarkup = token === '<' && readMarkup !== undefined && BEFORE_OPERAND.test(before);
    if (isMarkup) at = readMarkup(index);
    if (!/^\/[/*]/.test(token)) before = isMarkup ? '' : token.slice(-1);
  }
  return at;
}
