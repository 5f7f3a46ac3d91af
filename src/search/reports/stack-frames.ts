// Reads the frames of the stack traces in a text, as Python, IPython, pytest, Node, browsers, the JVM, .NET, Go, Rust,
// Ruby and PHP print them.

export interface StackFrame {
  /** As it was printed, with `/`. It is usually a path on another machine. */
  path: string;
  line: number | undefined;
  /** The function's own name, without its class or package. */
  name: string | undefined;
  /** The number of the line of the text that has the frame, from 0. */
  at: number;
}

const PATH = String.raw`(?<path>(?:[A-Za-z]:)?[^\s"'():<>]+\.\w{1,6})`;
/** A script's path may follow a scheme or a host, hold parentheses, and be followed by a query. */
const URL_AND_LINE = String.raw`(?:https?://[^/\s]+|[\w-]{2,}:)?(?<path>(?:[A-Za-z]:)?[^\s:?]+\.\w{1,6})(?:\?[^:\s]*)?:(?<line>\d+)`;

/** In these traces the frame of the error comes last. */
const INNERMOST_LAST = [
  /File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/,
  new RegExp(String.raw`^(?:File )?${PATH}(?::(?<line>\d+))?,? in (?<name>[^\s(]+)\(`),
  new RegExp(String.raw`^${PATH}:(?<line>\d+):(?: in (?<name>\S+)| \w+)?$`),
];

const INNERMOST_FIRST = [
  /^at (?<name>[^\s(]+)\([^()]*\) in (?<path>.+):line (?<line>\d+)$/,
  /^at (?:(?:async|new) )?(?<name>[^\s(]+) (?:\[as \S+\] )?\((?<path>(?:[A-Za-z]:\\|\/)[^:?]+):(?<line>\d+):\d+\)/,
  new RegExp(String.raw`^(?:thread '.*' panicked at |❯ (?:(?<name>\S+) )?)${PATH}:(?<line>\d+):\d+:?$`),
  new RegExp(String.raw`^(?:PHP )?Fatal error: .* in ${PATH}:(?<line>\d+)$`),
  new RegExp(String.raw`^at (?:(?:async|new) )?(?<name>[^\s(]+) ?(?:\[as \S+\] )?\(${URL_AND_LINE}`),
  new RegExp(String.raw`^(?:at (?:async )?|(?<name>[^\s@]*)@(?=https?:))${URL_AND_LINE}`),
  new RegExp(String.raw`^(?:from |# )?${PATH}:(?<line>\d+):in [\x60'](?<name>[^']+)'`),
  new RegExp(String.raw`^#\d+ ${PATH}\((?<line>\d+)\):`),
  new RegExp(String.raw`^${PATH}:(?<line>\d+)(?: \+0x[\da-f]+)?$`),
];

/** Go and Rust print a frame's function on the line before its place. */
const NAME_BEFORE =
  /^(?:\d+: (?<rust>[^(]+?)(?:::h[\da-f]{16})?|(?<go>[\w./-]+(?:\(\*?\w+\)\.\w+)?)(?:\.func\d+)*\(.*\))$/;
/** The marks of a quotation, or the name that Docker Compose puts before each line of a service's log. */
const LINE_PREFIX = /^(?:(?:> ?)+|[\w.-]+[-_]\d+ +\| )/;
/** These frames have words of their own: the message of the error. */
export const FRAME_WITH_MESSAGE = /^(PHP )?Fatal error: /;
/** No frame is longer, and the patterns are slow on long lines. */
const LONGEST_FRAME = 500;
/** The frames of one trace are at most this many lines apart. IPython quotes source between them. */
const WIDEST_GAP = 12;

/** Returns each trace as its frames, the frame of the error first. */
export function stackTracesIn(lines: readonly string[]): StackFrame[][] {
  const traces: { frames: StackFrame[]; isReversed: boolean }[] = [];
  let isOpen = false;
  // Python prints its frames the other way round when it has crashed.
  let isInnermostFirst = false;
  lines.forEach((line, at) => {
    if (line.includes('most recent call')) isInnermostFirst = line.includes('call first');
    if (line.includes('most recent call') || line.trimStart().startsWith('Caused by')) isOpen = false;
    const found = frameAt(lines, at);
    if (!found) return;
    const [last, isReversed] = [traces.at(-1), found.isReversed && !isInnermostFirst];
    if (isOpen && last?.isReversed === isReversed && at - last.frames.at(-1)!.at <= WIDEST_GAP)
      last.frames.push(found.frame);
    else traces.push({ frames: [found.frame], isReversed });
    isOpen = true;
  });
  return traces.map(({ frames, isReversed }) => (isReversed ? frames.reverse() : frames));
}

function frameAt(lines: readonly string[], at: number): { frame: StackFrame; isReversed: boolean } | undefined {
  const text = lines[at]!.replace(LINE_PREFIX, '').trim();
  if (text.length > LONGEST_FRAME) return undefined;
  for (const pattern of [...INNERMOST_LAST, ...INNERMOST_FIRST]) {
    const { path, line, name } = pattern.exec(text)?.groups ?? {};
    if (!path) continue;
    const isReversed = INNERMOST_LAST.includes(pattern);
    const qualified = name ?? (isReversed ? undefined : nameBefore(lines[at - 1] ?? ''));
    const frame = {
      path: withPackage(path, name),
      line: line ? Number(line) : undefined,
      name: ownName(qualified),
      at,
    };
    return { frame, isReversed };
  }
  return undefined;
}

function nameBefore(line: string): string | undefined {
  const { rust, go } =
    (line.length <= LONGEST_FRAME && NAME_BEFORE.exec(line.trim().replaceAll('[...]', ''))?.groups) || {};
  return rust ?? go?.replace(/(\.func\d+)+$/, '');
}

/** The JVM prints only a file's name, and its folders follow from the package in the function's name. */
function withPackage(path: string, qualifiedName = ''): string {
  if (!/^\w+\.(java|kt|scala|groovy)$/.test(path)) return path.replaceAll('\\', '/');
  const folders = qualifiedName.replace(/^.*\//, '').split('.').slice(0, -2);
  return [...folders, path].join('/');
}

/** Undefined for names such as `<module>` and `<lambda>`, which no symbol has. */
function ownName(qualified: string | undefined): string | undefined {
  const last = qualified
    // .NET runs an async method as `<Ask>d__3.MoveNext`, and prints a generic one as `Ask[T]`.
    ?.replace(/<(\w+)>d__\d+\.MoveNext$/, '$1')
    .replace(/\[[\w,]+\]$/, '')
    .split(/::|[.#]| in /)
    .at(-1)
    ?.replace(/^lambda\$([^$]+)\$\d+$/, '$1');
  return last && /^[\p{L}\p{N}_$]+$/u.test(last) ? last : undefined;
}
