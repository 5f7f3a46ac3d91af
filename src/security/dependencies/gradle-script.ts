// Splits a Gradle script, in Groovy or Kotlin, into statements. The script is a program and is not run, so this tells
// only what is plainly written in it.
import { Lines } from '../../syntax/lines';

export interface GradleStatement {
  /** Without comments. A statement that opens a block ends before the brace. */
  text: string;
  line: number;
  /** Whether it lies, at any depth, in a block such as `dependencies { … }`. */
  within: Readonly<Record<(typeof BLOCKS)[number], boolean>>;
  /** The statement that opens the innermost block around it. */
  parent: GradleStatement | undefined;
}

const BLOCKS = ['dependencies', 'repositories', 'publishing'] as const;
const OUTERMOST = { dependencies: false, repositories: false, publishing: false };
/** A string or a comment that is not closed runs to the end, so that no text is searched twice. */
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[^"'/{}(),;\s]+|[ \t]+|[^]/g;

export function statementsOf(script: string): GradleStatement[] {
  const lines = new Lines(script);
  const statements: GradleStatement[] = [];
  let [within, parent]: [GradleStatement['within'], GradleStatement | undefined] = [OUTERMOST, undefined];
  let [text, start, last] = ['', 0, ''];
  for (const { 0: token, index } of `${script}\n;`.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    const continues = token === '\n' && /^[(,]$|=$/.test(last);
    if (!/^[{};\n]$/.test(token) || continues) {
      if (token.trim() && !last) start = index;
      if (token.trim()) last = token;
      text += continues ? ' ' : token;
      continue;
    }
    const statement: GradleStatement = { text: text.trim(), line: lines.at(start), within, parent };
    if (last) statements.push(statement);
    // A brace on a line of its own belongs to the statement before it.
    if (token === '{')
      [within, parent] = entering(last ? statement : { ...statement, text: statements.at(-1)?.text ?? '' });
    if (token === '}') [within, parent] = [parent?.within ?? OUTERMOST, parent?.parent];
    [text, last] = ['', ''];
  }
  return statements;
}

function entering(opener: GradleStatement): [GradleStatement['within'], GradleStatement] {
  const block = BLOCKS.find((name) => opener.text === name || opener.text.endsWith(`.${name}`));
  return [block ? { ...opener.within, [block]: true } : opener.within, opener];
}
