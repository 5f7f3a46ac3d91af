// Splits a `go.mod` or a `go.work` into its directives.

export interface GoDirective {
  /** A line inside `require ( … )` has the block's verb in front. */
  words: string[];
  comment: string;
  line: number;
}

const TOKEN = /"[^"]*"|`[^`]*`|\/\/.*|[()]|=>|(?:(?!\/\/|=>)[^\s()"`])+/g;

export function* directivesOf(text: string): Generator<GoDirective> {
  let block: string[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words: string[] = line.match(TOKEN) ?? [];
    const comment = words.at(-1)?.startsWith('//') ? words.pop()! : '';
    if (words.at(-1) === '(') block = words.slice(0, 1);
    else if (words[0] === ')') block = [];
    else if (words.length > 0)
      yield { words: [...block, ...words.map((word) => word.replace(/^["`]|["`]$/g, ''))], comment, line: index + 1 };
  }
}
