// Finds what a comment says of the code that its own file does not bear out: a name that the file's code lacks, a number
// that the next statement lacks, a file, or a route. Each is only a candidate, which the rest of the workspace or the
// file's history has to confirm.
import { isDistinctive } from '../../graph/gaps/mentions/words';
import type { CommentLine } from './comment-lines';

export interface CommentMention {
  /** A `link` is a name in the markup that documentation tools resolve, such as `{@link Cart#total}`. */
  kind: 'name' | 'link' | 'number' | 'file' | 'route';
  /** For a link, its parts are joined by dots. */
  text: string;
  /** The text of the comment's line. */
  comment: string;
  line: number;
  /** The first line of the code that the comment is about. */
  codeLine: number;
}

export interface CommentedCode {
  /** Whether the file's code, without its comments, has a word. */
  hasWord: (word: string) => boolean;
  codeLine: number;
  /** The first lines of the code that the comment is about. */
  code: string;
}

const URL_OR_EXAMPLE = /\b[a-z]{2,10}:\/\/\S+|\b(e\.?g\b|for (example|instance)\b).*/gi;
/** A comment with this share of lines that look like code is code throughout. */
const SHARE_OF_CODE = 0.4;
/** Code that is commented out, and comments that speak to tools. */
const NOT_PROSE =
  /[;{}]$(?<!\{@[^{}]*\})|[\w\])] [-+:]?= |=>|^[\w.$]+\(.*[(),]$|^(import|export|const|let|var|from \S+ import|def|func|return|await)\b.*[("'=]|^[\w"']+: \S+,$|^(eslint|@ts-|noqa|type:|pylint|nolint|go:|prettier|biome|istanbul|global\b)|^<\/?[A-Z]/;
/** Such a comment speaks of what was, or of what may come, and is right to name what is not there. */
const NOT_THE_PRESENT =
  /\b(todo|fixme|previously|formerly|used to|legacy|renamed|deprecated|no longer|removed in|backwards?[- ]compat\w*|copyright|licen[sc]e)\b/i;
const LINK =
  /\{@link(?:plain|code)? +([\w#.]+)|^@see +([\w.]*#\w+)|:(?:meth|func|class|attr|exc|data):`[~.]?([\w.]+)(?:\(\))?`|\[`([\w:]+)(?:\(\))?`\](?![(:[])|<see(?:also)? cref="([\w.]+)/g;
const LINK_DEFINITION = /^\[`([\w:]+)(?:\(\))?`\]:/;
const FILE =
  /(?<![\w./*<>{}$-])(?:[\w.-]+\/)*[\w-]+(?:\.[\w-]+)*\.(?:py|[cm]?[jt]sx?|vue|svelte|go|rs|java|cs|cpp|h|html|md|sql|sh)(?![\w/(-]|\.\w)/g;
const NAME = /(?<![\p{L}\d_$@%/\\-])[\p{L}_][\p{L}\d_]{2,}(?![\p{L}\d_*/-])/gu;
/** `IDs` and `URLs` are ordinary words, though they have the mixed case of code. */
const ACRONYMS = /^\p{Lu}+s$/u;
const NUMBER = /(?<![\w.#/:-])\d+(?:\.\d+)?(?=$|[ ,;)%]|\.(?!\d)|(?:ms|s|m|h|d|px|[kmg]i?b)\b)/gi;
/** `GET /users`, as a line by itself or after a tag, and swag's `@Router /users [get]`. */
const ROUTE =
  /^(?:@?(?:route|api|endpoint):?\s+|(?:\w+ )?(?:handles|serves|is (?:the )?handler for) |[-*] )?[{`]?(GET|POST|PUT|PATCH|DELETE)\}?:?\s+`?(\/[^\s`?]*)/i;
const SWAG_ROUTE = /^@Router\s+(\/\S*)\s+\[(\w+)\]/;

export function mentionsIn(comment: readonly CommentLine[], around: CommentedCode): CommentMention[] {
  const written = comment.filter(({ text }) => text !== '');
  const isCode = written.filter(({ text }) => NOT_PROSE.test(text)).length >= written.length * SHARE_OF_CODE;
  if (isCode || written.some(({ text }) => NOT_THE_PRESENT.test(text))) return [];
  const found = new Map<string, CommentMention>();
  // In Markdown, a later line may give a link its address.
  const defined = new Set(written.map(({ text }) => LINK_DEFINITION.exec(text)?.[1]?.replaceAll('::', '.')));
  for (const { text, line } of written) {
    for (const [kind, said] of mentionsInLine(text.replace(URL_OR_EXAMPLE, ' '), around))
      if (!found.has(said) && !defined.has(said))
        found.set(said, { kind, text: said, comment: text, line, codeLine: around.codeLine });
  }
  const all = [...found.values()];
  // A comment with several requests describes a group of handlers.
  return all.filter(({ kind }) => kind === 'route').length > 1 ? all.filter(({ kind }) => kind !== 'route') : all;
}

/** The numbers in a line of code, with the products that durations and sizes are written as: `5 * 60` is also 300. */
export function numbersInCode(code: string): number[] {
  const products = code.replace(/(?<=\d)_(?=\d)/g, '').match(/(?<![\w.])\d+(?:\.\d+)?(?: ?\* ?\d+(?:\.\d+)?)*/g) ?? [];
  return products.flatMap((product) => {
    const factors = product.split('*').map(Number);
    return [...factors, factors.reduce((all, each) => all * each)];
  });
}

function mentionsInLine(text: string, { hasWord, code }: CommentedCode): [CommentMention['kind'], string][] {
  const route = routeIn(text);
  if (route) return [['route', route]];
  if (NOT_PROSE.test(text)) return [];
  const links = Array.from(text.matchAll(LINK), (match) => match.slice(1).join('').replace(/::|#/g, '.'));
  const prose = text.replace(FILE, ' ');
  const names = Array.from(prose.matchAll(NAME)).filter(
    ({ 0: name, index }) =>
      !hasWord(name) && ((isDistinctive(name) && !ACRONYMS.test(name)) || isMarkedAsCode(prose, index, name)),
  );
  const numbers = text.match(NUMBER) ?? [];
  const inCode = numbers.length > 0 ? numbersInCode(code) : [];
  const tagged = <Kind>(kind: Kind, all: string[]): [Kind, string][] => all.map((each) => [kind, each]);
  return [
    ...tagged(
      'link' as const,
      links.filter((link) => !hasWord(link.split('.').at(-1)!)),
    ),
    ...tagged('file' as const, text.match(FILE) ?? []),
    ...tagged(
      'name' as const,
      names.map(([name]) => name),
    ),
    ...tagged('number' as const, inCode.length > 0 ? numbers.filter((each) => !inCode.includes(Number(each))) : []),
  ];
}

function routeIn(text: string): string | undefined {
  const [, swagPath, swagMethod] = SWAG_ROUTE.exec(text) ?? [];
  const [, method = swagMethod, path = swagPath] = ROUTE.exec(text) ?? [];
  return method && path && `${method.toUpperCase()} ${path.replace(/[.,]$/, '')}`;
}

function isMarkedAsCode(text: string, at: number, name: string): boolean {
  const after = text.slice(at + name.length, at + name.length + 2);
  return after === '()' || (text[at - 1] === '`' && after.startsWith('`'));
}
