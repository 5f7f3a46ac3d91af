// Divides a bug report into its title, prose, sample code, output and stack traces, and drops what is the same in every
// report: the template, lists of versions, links and check boxes.
import { identifiersOf } from '../words';
import { stackTracesIn, type StackFrame } from './stack-frames';

/** `trace` is the source that a stack trace quotes, and `error` a line such as `TypeError: …`. */
export type ReportPart = 'title' | 'prose' | 'code' | 'error' | 'output' | 'trace';

export interface ReportLine {
  part: ReportPart;
  text: string;
}

export interface Report {
  lines: ReportLine[];
  /** Each has the frame of the error first. */
  traces: StackFrame[][];
  /** The lines outside the traces as they were written, with their links, which may lead to files. */
  writtenLines: string[];
}

/** A text with this many lines, or words, is a report and not a question. */
const SHORTEST_REPORT = { lines: 3, words: 60 };
/** A first line with more words is a paragraph, and only its first sentence is the title. */
const MOST_TITLE_WORDS = 30;
/** A longer heading, or a longer line with a version in it, says something of its own. */
const MOST_TEMPLATE_WORDS = 10;
/** A stack trace quotes at most this many lines of source after a frame. */
const MOST_QUOTED_LINES = 8;

const FENCE = /^\s*(```|~~~)[^`]*$/;
const PROMPT = /^\s*(>>>|In \[\d*\]:|\$ |\.\.\.:? )/;
const HEADING = /^\s*(#{1,6} .*|\*\*[^*]+\*\*:?|<summary>.*|<details>.*)\s*$/;
const ABOUT_THE_MACHINE =
  /\b(environment( info\w*)?|versions?|show_versions|system( info\w*)?|platform|checklist|operating system|os|browsers?|dependencies|pip (list|freeze))\W*$/i;
const CHECK_BOX = /^\s*[-*] \[[ xX]\]/;
const VERSION = /(?<![\w.])v?\d+\.\d+(\.\d+|(?![\d.]))/;
/** Such as `numpy: 1.26.4`, `pluggy==0.13.1`, `react@18.2.0`, `| Node | 20.1 |` and `scipy: None`. */
const VERSION_ENTRY =
  /^\W{0,8}[\w@/.-]+( [\w/.()-]+){0,2}[`*]*(\s*(:|==|\|)\s*|\s+|@)[`*^~ ]{0,3}(v?\d+\.\d+[\w.+-]*( \W.*)?|None)\W{0,8}$/;
const ERROR =
  /^(E\s+|Uncaught |Caused by: )?([\w.$]*(Error|Exception|Warning)\b:?|panic:|fatal error:|error(\[\w+\])?:)/;
const TRACE_BANNER = /most recent call last|^During handling of the above|^The above exception was/;
const LINK = /https?:\/\/[^\s)>\]]+|!\[[^\][]*\]|<\/?(details|summary|img|br|p|b|tt|code)\b[^<>]*>/g;
const PERSON = /(?<![\w`])@[\w-]+(?![\w(.-])/g;

export function isReport(text: string): boolean {
  const lines = text.trim().split(/[\r\n]+/);
  if (lines.length >= SHORTEST_REPORT.lines || wordCount(text) >= SHORTEST_REPORT.words) return true;
  return lines.length > 1 && stackTracesIn(lines).length > 0;
}

export function readReport(text: string): Report {
  const written = withoutComments(text)
    .trim()
    .split(/\r\n?|\n/);
  const traces = stackTracesIn(written);
  const frameLines = new Set(traces.flat().map(({ at }) => at));
  const lines = withoutVersionLists(new LineReader(frameLines).read(written));
  return { lines: withTitle(lines), traces, writtenLines: written.filter((_, at) => !frameLines.has(at)) };
}

/** Templates give their instructions in HTML comments. */
function withoutComments(text: string): string {
  const [first = '', ...rest] = text.split('<!--');
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('');
}

class LineReader {
  private isFenced = false;
  /** A prompt has been seen in this block, so a line without one is output. */
  private hasPrompts = false;
  private isAboutTheMachine = false;
  private lastFrame = -Infinity;

  constructor(private readonly frameLines: ReadonlySet<number>) {}

  read(lines: readonly string[]): ReportLine[] {
    return lines.flatMap((line, at) => {
      const part = this.partOf(line, at);
      const text = line
        .replace(PROMPT, '')
        .replace(LINK, ' ')
        .replace(part === 'prose' ? PERSON : '', '')
        .trim();
      return part && text ? { part, text } : [];
    });
  }

  private partOf(line: string, at: number): ReportPart | undefined {
    if (this.frameLines.has(at)) this.lastFrame = at;
    else if (FENCE.test(line)) [this.isFenced, this.hasPrompts, this.lastFrame] = [!this.isFenced, false, -Infinity];
    else if (at > 0 && !this.isFenced && isTemplateHeading(line)) this.isAboutTheMachine = ABOUT_THE_MACHINE.test(line);
    else if (!CHECK_BOX.test(line) && !TRACE_BANNER.test(line)) return this.contentOf(line, at);
    return undefined;
  }

  private contentOf(line: string, at: number): ReportPart | undefined {
    if (this.isAboutTheMachine && (this.isFenced || wordCount(line) <= MOST_TEMPLATE_WORDS)) return undefined;
    if (ERROR.test(line.trim())) {
      this.lastFrame = -Infinity;
      return 'error';
    }
    if (PROMPT.test(line)) {
      this.hasPrompts = true;
      return 'code';
    }
    if (at - this.lastFrame <= MOST_QUOTED_LINES && /^(\s|-+> )/.test(line)) return 'trace';
    if (!this.isFenced && !/^( {4}|\t)/.test(line)) return 'prose';
    return this.hasPrompts ? 'output' : 'code';
  }
}

function isTemplateHeading(line: string): boolean {
  return line.length < 200 && HEADING.test(line) && wordCount(line) <= MOST_TEMPLATE_WORDS;
}

/** Drops each line that gives a version, and each short line between two of them, such as `byteorder: little`. */
function withoutVersionLists(lines: ReportLine[]): ReportLine[] {
  const isVersion = lines.map(({ part, text }, at) => at > 0 && part !== 'error' && givesVersion(text));
  const isAmongVersions = (at: number): boolean =>
    isVersion.slice(Math.max(0, at - 5), at).includes(true) && isVersion.slice(at + 1, at + 6).includes(true);
  const isSetting = ({ part, text }: ReportLine): boolean => part !== 'error' && /^[\w -]{1,20}: /.test(text);
  return lines.filter((line, at) => !isVersion[at] && !(isSetting(line) && isAmongVersions(at)));
}

function givesVersion(text: string): boolean {
  if (text.length > 200) return false;
  return VERSION_ENTRY.test(text) || (/^(Python|IPython|platform|plugins:) /.test(text) && VERSION.test(text));
}

function withTitle([first, ...rest]: ReportLine[]): ReportLine[] {
  if (!first) return [];
  const end = wordCount(first.text) > MOST_TITLE_WORDS ? first.text.search(/[.?!]\s/) : -1;
  if (end < 0) return [{ ...first, part: 'title' }, ...rest];
  return [{ part: 'title', text: first.text.slice(0, end) }, { ...first, text: first.text.slice(end + 2) }, ...rest];
}

function wordCount(line: string): number {
  return identifiersOf(line).length;
}
