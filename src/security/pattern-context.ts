// Judges an unsafe pattern by the code around it. Most weak hashes only make a cache key or a short name, and a check
// of certificates is often switched off only if a user asks for that. Such a pattern gets a confidence below the
// default threshold.
import type { PatternRule } from '../languages/security-rules';
import { ScannedFile } from './scanned-file';

const CONFIDENCE = { guardsSecret: 0.8, callerHasSecret: 0.75, optedIn: 0.5, guardsNothing: 0.4 };
/** How many lines before and after a hash are read, as far as they are in its function. */
const NEARBY_LINES = 6;
/** How many lines before a place are searched for the conditions around it. */
const MAX_BLOCK_LINES = 30;
const MAX_CALLERS = 20;
/** Only this many characters of a line or a function are read, so that a bundle costs no more than other code. */
const MAX_CHARACTERS = 20_000;

// These are matched against words in lower case, with spaces between them.
const PASSWORD = /\b(pass(word|wd|phrase|code)s?|pwd|pw|pin)\b/;
const SECRET =
  /\b(secrets?|credentials?|tokens?|salt|signatures?|sign|signed|signing|otp|csrf|(api|private|access) key|(reset|invite|verification|confirmation|recovery|login|auth) (code|key|link))\b/;
const NAMES_SOMETHING =
  /\b(cached?|e ?tag|gravatar|avatar|checksum|fingerprint|file ?name|colou?r|dedup\w*|bucket|shard|lock|revision)\b/;
/** These prescribe their hash: WebSocket's handshake, HTTP's digest, Have I Been Pwned, and an HMAC, which is sound. */
const PRESCRIBED =
  /\b(web ?socket|digest auth\w*|ha ?1|pwned\w*|hibp|breach(ed|es)?|pbkdf ?2\w*|hmac(?! compare)|oaep|mgf ?1|[th]otp)\b/;
const OPTS_OUT =
  /\b(insecure|unsafe|ignore|skip|verify|verification|validate|self signed|allow|trust|reject|disabled?|strict|no check)\b/;

const COMMENT = /(?:^|\s)(?:#|\/\/|\/?\*)[ *].*|"""[^]*?(?:"""|$)/g;
const CONDITION = /\b(?:if|unless|case)\b.*|.*\s(?:\?|&&)(?:\s|$)/;
const USES_PARSER = /\.(?:parse|read|build|unmarshal|createXML\w+Reader)\(/;

/** Returns 0 if the pattern is no fault here. */
export function confidenceOfPattern(rule: PatternRule, source: ScannedFile, at: number): number {
  if (rule.unlessFile && isSecured(rule.unlessFile, source, at)) return 0;
  if (rule.isHash) return confidenceOfHash(source, at);
  if (rule.kind === 'no_certificate_check' && isOptedIn(source, at)) return CONFIDENCE.optedIn;
  return rule.confidence ?? 1;
}

/** A function that makes a parser and uses it has to secure it too, by itself or by another function of its file. */
function isSecured(setting: RegExp, source: ScannedFile, at: number): boolean {
  if (!setting.test(source.text)) return false;
  const own = source.functionAt(at);
  if (!own || !USES_PARSER.test(source.text.slice(own.start, own.end))) return true;
  const used = source.graph.referencesFrom(own.id).flatMap(({ target }) => source.graph.symbol(target) ?? []);
  const parts = [own, ...used.filter(({ file, kind }) => file === source.file && kind !== 'class')];
  return parts.some(({ start, end }) => setting.test(source.text.slice(start, end)));
}

function confidenceOfHash(source: ScannedFile, at: number): number {
  const enclosing = source.functionAt(at);
  const { line } = source.step(at, '');
  const [before, after] = enclosing ? [line - enclosing.lineStart, enclosing.lineEnd - line] : [1, 2];
  const own = wordsOf(`${enclosing?.name ?? ''} ${source.linesAround(at)}`);
  const nearby = wordsOf(source.linesAround(at, Math.min(before, NEARBY_LINES), Math.min(after, NEARBY_LINES)));
  const isPrescribed = PRESCRIBED.test(`${own} ${wordsOf(enclosing?.qualifiedName ?? '')}`);
  if (isPrescribed || source.text.includes('pwnedpasswords.com')) return CONFIDENCE.guardsNothing;
  // A function's name says less of a hash than what the lines beside it make of it.
  if (
    !guardsSecret(wordsOf(source.linesAround(at))) &&
    NAMES_SOMETHING.test(wordsOf(source.linesAround(at, 0, Math.min(after, 3))))
  )
    return CONFIDENCE.guardsNothing;
  if (guardsSecret(own)) return CONFIDENCE.guardsSecret;
  if (NAMES_SOMETHING.test(own) || PRESCRIBED.test(nearby)) return CONFIDENCE.guardsNothing;
  if (guardsSecret(nearby)) return CONFIDENCE.guardsSecret;
  return enclosing && callsOf(source, enclosing.id).some(guardsSecret)
    ? CONFIDENCE.callerHasSecret
    : CONFIDENCE.guardsNothing;
}

function guardsSecret(words: string): boolean {
  return PASSWORD.test(words) || (SECRET.test(words) && !NAMES_SOMETHING.test(words));
}

/** The words on each line that calls a function, outside tests. */
function callsOf({ graph }: ScannedFile, id: string): string[] {
  const calls = graph
    .referencesTo(id)
    .filter(({ type, file }) => type === 'calls' && graph.file(file)?.sourceKind === 'production');
  return calls
    .slice(0, MAX_CALLERS)
    .map(({ file, line }) => wordsOf(new ScannedFile(file, graph.textOf(file) ?? '', graph).line(line)));
}

/** Whether a condition just before the place tests an option such as `allowSelfSigned`. */
function isOptedIn(source: ScannedFile, at: number): boolean {
  const lines = source.linesAround(at, 3, -1).split('\n');
  const ownLine = source.text
    .slice(Math.max(at - 200, 0), at)
    .split('\n')
    .at(-1)!;
  return [...lines, ...headsAround(source, at), ownLine].some((line) =>
    OPTS_OUT.test(wordsOf(CONDITION.exec(line.slice(0, 200))?.[0] ?? '')),
  );
}

/** The lines that open the blocks around a place, as its indentation shows them. */
function headsAround(source: ScannedFile, at: number): string[] {
  let depth = source.linesAround(at).search(/\S/);
  const before = source.linesAround(at, MAX_BLOCK_LINES, -1).split('\n').reverse();
  return before.filter((line) => {
    const indent = line.search(/[^\s{]/);
    const isHead = indent >= 0 && indent < depth;
    if (isHead) depth = indent;
    return isHead;
  });
}

function wordsOf(code: string): string {
  const words = code
    .slice(0, MAX_CHARACTERS)
    .replace(COMMENT, ' ')
    .match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g);
  return words?.join(' ').toLowerCase() ?? '';
}
