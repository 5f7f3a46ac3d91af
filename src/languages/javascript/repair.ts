// Repairs for valid TypeScript and JavaScript that the tree-sitter grammars reject. After a parse with errors, each one
// hides or respells a construct without moving any offset, and the text is parsed again.
//
// Each pattern matches its own text first and only then looks behind. The other way round, a long run of spaces would
// take quadratic time.
import { SyntaxNode, type SyntaxTree } from '../../syntax/tree';
import { blank } from '../blanking';
import { blanking, respelling, rewriting, type Repair } from '../repairs';

/** Type arguments, nested up to four deep. An arrow's `>` closes nothing. */
const TYPE_ARGUMENTS = [1, 2, 3].reduce((inner) => `<(?:=>|${inner}|=(?!>)|[^<>=\`]){1,2000}>`, '<[^<>`]{1,2000}>');
/** `import('x').Name`, but not a method of the promise that the same text gives as a value. */
const IMPORTED_TYPE = String.raw`\bimport\([^()\n]{1,300}\)(?!\.(?:then|catch|finally)\b)(?:\.[\w$]{1,100}){1,9}`;

/** Matches the space before a generic call signature, `<T>(x: T): T`, when the member above has no semicolon. */
const BEFORE_SIGNATURE =
  / (?=<\s*[A-Z]\w*(?:\s+extends\b|\s*[,=]|>\s*\())(?<=[\w>\])}]\r?\n(?:\s*\/\/.*\n|\s*\/\*(?:[^*]|\*(?!\/))*\*\/)*\s*)/g;

export const REPAIRS: readonly Repair[] = [
  // export type * from 'x'
  blanking(/type(?<=\bexport\s+type)(?=\s+\*)/g),
  // import defer * as x, import source x
  blanking(/(?:defer|source)(?<=\bimport\s+\w+)(?=\s+(?:\*|[\w$]+\s+from\b))/g),
  // export { x } from 'x' with { type: 'json' }
  blanking(/\b(?=with|assert)(?<=\bfrom\s*['"][^'"\n]{1,300}['"]\s*)\w+\s*\{[^{}]*\}/g),
  // Variance: <in T>, <out T>, <in out T>
  blanking(/\b(?=in\s|out\s)(?<=(?:[<,]|\*\/)\s*)(?:in\s+out|in|out)(?=\s+[A-Z_]\w*\s*(?:[,>=]|extends\b))/g),

  // The grammar knows few orders of modifiers. The first stays, since the member begins there.
  blanking(
    /override(?<=\babstract +override)|abstract(?<=\boverride +abstract)|declare(?<=\b(?:static|readonly) +declare)/g,
  ),
  blanking(/\baccessor(?= +[\w$#[])/g),
  // Words that are keywords only in some places, as names.
  respelling(/\b(?:abstract|accessor|using|unique|keyof)(?=\s*[(<?!:=;.,)\]}])(?<!\bkeyof(?=\s*\())/g),
  respelling(/\busing(?=\s*[-+*/%&|^>[])/g),
  respelling(/\b(?:in|instanceof)(?=\??\s*[:=])|\btype(?<=\[type)(?=\s+in\b)/g),
  // The attribute in <i class={icon} />
  respelling(/\bclass(?==[{"'])/g),
  // The label in [symbol: number]
  respelling(
    /\b(?:any|boolean|never|new|number|object|string|symbol|unknown)(?=\??:)(?<=(?:[[,]|\.\.\.|\*\/|\/\/.*\n)\s*\w+)/g,
  ),
  // for (using x of xs), for (await using x of xs)
  rewriting(/(?:await\s+)?using(?<=\bfor\s*(?:await\s*)?\(\s*(?:await\s+)?using)(?=\s+[\w$]+\s+of\b)/g, () => 'const'),

  // f<typeof import('x')>() becomes a call that is given the import.
  rewriting(
    /<(typeof\s+)(import\([^()\n]{1,300}\)[\w$.]{0,100})>\((?=\))/g,
    (_, keyword, module) => `(${blank(keyword)}${module}`,
  ),
  // import('x').Name[] and keyof import('x').Name
  rewriting(
    new RegExp(
      `${IMPORTED_TYPE}(?:${TYPE_ARGUMENTS})?(?=\\[)|(?=import)(?<=\\bkeyof )${IMPORTED_TYPE}(?:${TYPE_ARGUMENTS})?`,
      'g',
    ),
    () => 'any',
  ),
  // import('x').Name<T>
  blanking(new RegExp(`(?=<)(?<=${IMPORTED_TYPE})${TYPE_ARGUMENTS}`, 'g')),

  // tag<T[]>`text` is read as tag<T[]>!`ext`. Where the template has no character to spare, the type arguments go.
  rewriting(new RegExp(`\`[^$\\\\\`;,)\\]}](?<=[\\w$)]${TYPE_ARGUMENTS}\`[^])`, 'g'), () => '!`'),
  blanking(new RegExp(`(?=<)(?<=[\\w$)])${TYPE_ARGUMENTS}(?=\`[$\\\\\`])`, 'g')),
  // A tagged template may hold any escape, as in String.raw`C:\users`.
  respelling(/u(?<=\\u)(?![\da-fA-F]{4}|\{[\da-fA-F]+\})|x(?<=\\x)(?![\da-fA-F]{2})/g),

  rewriting(BEFORE_SIGNATURE, () => ';'),
  withBodyForDefaultSignature,
  withoutAmpersandsInMarkup,
];

/**
 * Gives the overload `export default function (): T;` an empty body, without which the grammar rejects it. The parse
 * error shows where the signature ends.
 */
function withBodyForDefaultSignature(text: string, parse: (text: string) => SyntaxTree): string {
  if (!/\bdefault\s+function\s*[(<]/.test(text)) return text;
  const signatures = parse(text).errors.filter(
    ({ start, end }) => text.startsWith('default function', start) && /^;\s/.test(text.slice(end, end + 2)),
  );
  return signatures.reduce((result, { end }) => `${result.slice(0, end)}{}${result.slice(end + 2)}`, text);
}

/**
 * The grammar takes every `&` in JSX for the start of an entity. A `|` can stand wherever an `&` can, so a parse with
 * all of them replaced shows which lie in markup. The others are operators, and stay.
 */
function withoutAmpersandsInMarkup(text: string, parse: (text: string) => SyntaxTree): string {
  if (!text.includes('&') || !/<\/|\/>/.test(text)) return text;
  const tree = parse(text.replaceAll('&', '|'));
  let [result, from] = ['', 0];
  for (let id = 0; id < tree.size; id++) {
    const node = new SyntaxNode(tree, id);
    if (node.type !== 'jsx_text' && (node.type !== 'string' || node.parent?.type !== 'jsx_attribute')) continue;
    result += text.slice(from, node.start) + node.text;
    from = node.end;
  }
  return result + text.slice(from);
}
