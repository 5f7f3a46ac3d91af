// Finds the comments and docstrings of a file, and splits them into lines of prose.
import type { RoleTree } from '../../languages/roles';
import type { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/symbols';

export interface CommentLine {
  /** Without the comment's delimiters, and without white space at either end. */
  text: string;
  /** How far the text is indented within the comment. */
  indent: number;
  line: number;
}

/** A longer line is data. The bound also keeps the patterns that read a line from taking long. */
const LONGEST_LINE = 300;
const OPENING = /^\s*(\/\*+!?|\*+(?!\/)|\/\/+!?|#+)/;
const QUOTES = /^[rRuU]?("""|''')|("""|'''|\*\/)$/g;
const FENCE = /^(```|~~~)/;
const EXAMPLE_START = /^(@example|>>>|<pre>|<code>$|\.\. code|Examples?:|Usage:)|::$/;
const EXAMPLE_END = /^@(?!example)\w+ |<\/(pre|code)>|^:\w+.*:|^(Args|Returns|Raises|Parameters):?$/;

/** Comments on consecutive lines, with nothing between them, make one span. */
export function commentSpansOf(code: RoleTree): Span[] {
  const { size, starts, ends, text } = code.tree;
  const spans: Span[] = [];
  let isOpen = false;
  for (let node = 0; node < size; node++) {
    const role = code.role(node);
    // A string that is a statement by itself has no effect, so it is really a comment.
    if (role !== 'comment' && (role !== 'string' || code.role(code.parent(node)) !== 'statement')) continue;
    const [start, end, last] = [starts[node]!, ends[node]!, spans.at(-1)];
    if (last && isOpen && role === 'comment' && /^\r?\n?[ \t]*$/.test(text.slice(last.end, start))) last.end = end;
    else {
      spans.push({ start, end });
      isOpen = role === 'comment' && /(^|[\r\n\uFEFF])[ \t]*$/.test(text.slice(Math.max(0, start - 100), start));
    }
    node = code.after(node) - 1;
  }
  return spans;
}

/** Lines of example code, which name things of their own, come back empty. */
export function commentLinesOf(text: string, lines: Lines, { start, end }: Span): CommentLine[] {
  const isDocstring = /^[rRuU]?["']/.test(text.slice(start, start + 2));
  const firstLine = lines.at(start);
  const column = start - lines.startOf(firstLine);
  let [isFenced, isExample] = [false, false];
  return text
    .slice(start, end)
    .split(/\r\n?|\n/)
    .map((written, at) => {
      const bare = written.length > LONGEST_LINE ? '' : written.trimEnd();
      const inner = (isDocstring ? bare : bare.replace(OPENING, '')).replace(QUOTES, '');
      const prose = inner.trim();
      const isFence = FENCE.test(prose);
      if (isFence) isFenced = !isFenced;
      if (EXAMPLE_END.test(prose)) isExample = false;
      else if (EXAMPLE_START.test(prose)) isExample = true;
      const indent = inner.length - inner.trimStart().length + (isDocstring && at === 0 ? column : 0);
      return { text: isFence || isFenced || isExample ? '' : prose, indent, line: firstLine + at };
    });
}
