// Recognises what is the same in every bug report: a template's comments and headings, and lists of versions.
import { identifiersOf } from '../words';

/** A longer heading, or a longer line in a section about the machine, says something of its own. */
const MOST_TEMPLATE_WORDS = 10;
/** No heading and no entry of a list of versions is longer, and the patterns are slow on long lines. */
const LONGEST_LINE = 200;
/** The entries of one list of versions are at most this many lines apart. */
const WIDEST_GAP = 5;
/** So many entries are a list of versions even if none has three numbers. */
const SHORTEST_LIST = 4;

const HEADING = /^\s*(#{1,6} .*|\*\*[^*]+\*\*:?|<summary>.*|<details>.*)\s*$/;
const OPENING_HEADING = /^\W*(describe the \w+|(bug |issue )?(description|summary|report)|what happened)\W*$/i;
const TAG = /<\/?\w+>/g;
const ABOUT_THE_MACHINE =
  /\b(environment( info\w*)?|versions?|show_versions|system( info\w*)?|platform|checklist|operating system|os|browsers?|dependencies|package manager|pip (list|freeze))\W*$|^\W*(what|which) (\w+ )?(version|browser|operating system|platform)/i;
/** As in "Steps to reproduce in the browser", or "It worked in the last version". */
const ABOUT_THE_FAULT = /\b(reproduce|in the|since|after)\b/i;
const NAME_IN_CODE = /`|[a-z]_[a-z]|\w\(\)/;
/** A check box, an issue form's empty field, the head of a table of packages, or a line of `envinfo` with no version. */
const FIXED_LINE =
  /^\s*([-*] \[[ xX]\]|_No response_\s*$|(Package|# Name) {2,}Version\b|(System|Binaries|Browsers|npm(Global)?Packages):\s*$|OS: (macOS|Windows|Linux)\b|CPU: \(\d+\) |Memory: [\d.]+ [MG]B \/ )/;

const VERSION = /(?<![\w.])v?\d+\.\d+(\.\d+|(?![\d.]))/;
/** Such as `numpy: 1.26.4`, `pluggy==0.13.1`, `react@18.2.0`, `| Node | 20.1 |` and `scipy: None`. */
const VERSION_ENTRY =
  /^\W{0,8}[\w@/.-]+( [\w/.()-]+){0,2}[`*]*((\s*(:|==|\|)\s*|\s+|@)[`*^~ ]{0,3}v?\d+\.\d+[\w.+-]*( \W.*)?|\s*:\s*None)\W{0,8}$/;
/** Without this, an entry may as well be a result, as `Expected: 12.5` is. */
const SURELY_A_VERSION = /\d\.\d+\.\d|\w(==|@)\d|\b(version|python|ipython|node|os|platform|plugins)\b/i;
const SETTING = /^[\w -]{1,20}: /;

/** Templates give their instructions in HTML comments. */
export function withoutComments(text: string): string {
  const [first = '', ...rest] = text.split('<!--');
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('');
}

/** The first line is the title, unless the report was pasted without one. */
export function isHeading(line: string, at: number): boolean {
  return isShort(line) && HEADING.test(line) && (at > 0 || OPENING_HEADING.test(line));
}

export function isAboutTheMachine(heading: string): boolean {
  const words = heading.replace(TAG, '');
  return ABOUT_THE_MACHINE.test(words) && !ABOUT_THE_FAULT.test(words);
}

/** A heading that names code is the author's own. */
export function namesCode(heading: string): boolean {
  return NAME_IN_CODE.test(heading);
}

export function isFixedLine(line: string): boolean {
  return FIXED_LINE.test(line);
}

export function isShort(line: string): boolean {
  return line.length < LONGEST_LINE && identifiersOf(line).length <= MOST_TEMPLATE_WORDS;
}

/** The positions of the lines that give a version, and of the settings between them, such as `byteorder: little`. */
export function versionListsIn(lines: readonly string[]): Set<number> {
  const lists: number[][] = [];
  lines.forEach((line, at) => {
    if (!mayGiveVersion(line)) return;
    const last = lists.at(-1);
    if (last && at - last.at(-1)! <= WIDEST_GAP) last.push(at);
    else lists.push([at]);
  });
  const found = new Set<number>();
  for (const list of lists) {
    if (list.length < SHORTEST_LIST && !list.some((at) => SURELY_A_VERSION.test(lines[at]!))) continue;
    for (const at of list) found.add(at);
    for (let at = list[0]!; at < list.at(-1)!; at++) if (SETTING.test(lines[at]!)) found.add(at);
  }
  return found;
}

function mayGiveVersion(text: string): boolean {
  if (text.length > LONGEST_LINE) return false;
  return VERSION_ENTRY.test(text) || (/^(Python|IPython|platform|plugins:) /.test(text) && VERSION.test(text));
}
