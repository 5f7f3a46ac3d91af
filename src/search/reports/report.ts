// Divides a bug report into its title, prose, sample code, output and stack traces, and drops what is the same in every
// report: the template (template.ts) and links.
import { identifiersOf } from '../words';
import { FRAME_WITH_MESSAGE, stackTracesIn, type StackFrame } from './stack-frames';
import {
  isAboutTheMachine,
  isFixedLine,
  isHeading,
  isShort,
  namesCode,
  versionListsIn,
  withoutComments,
} from './template';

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
/** A stack trace quotes at most this many lines of source after a frame. */
const MOST_QUOTED_LINES = 8;

const FENCE = /^\s*(```|~~~)[^`]*$/;
const PROMPT = /^\s*(>>>|In \[\d*\]:|\$ |\.\.\.:? )/;
/** A fence that is put at the end of the block's last line. */
const CLOSING_FENCE = /[^`]```\s*$/;
/** A heading that is unlikely to be a comment, and so ends a block whose fence was never closed. */
const SECTION = /^#{2,6} /;
/** The end of a folded block, or a label that begins a paragraph, such as `**Expected**: …`. */
const SECTION_END = /<\/details>|^\*\*(expected|actual|observed|steps|to reproduce|descri|problem|additional)/i;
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
  return {
    lines: withTitle(withErrorFirst(lines)),
    traces,
    writtenLines: written.filter((_, at) => !frameLines.has(at)),
  };
}

class LineReader {
  private isFenced = false;
  /** A prompt has been seen in this block, so a line without one is output. */
  private hasPrompts = false;
  private isInMachineSection = false;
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
    if (this.isInMachineSection && SECTION.test(line)) this.isFenced = false;
    if (FRAME_WITH_MESSAGE.test(line)) return 'error';
    if (this.frameLines.has(at)) this.lastFrame = at;
    else if (FENCE.test(line)) this.passFence();
    else if (!this.isFenced && isHeading(line, at)) return this.partOfHeading(line);
    else if (!isFixedLine(line) && !TRACE_BANNER.test(line)) {
      if (SECTION_END.test(line)) this.isInMachineSection = false;
      const part = this.contentOf(line, at);
      const isDropped = this.isInMachineSection && part !== 'error' && (this.isFenced || isShort(line));
      if (this.isFenced && CLOSING_FENCE.test(line)) this.passFence();
      return isDropped ? undefined : part;
    }
    return undefined;
  }

  private passFence(): void {
    [this.isFenced, this.hasPrompts, this.lastFrame] = [!this.isFenced, false, -Infinity];
  }

  private partOfHeading(line: string): ReportPart | undefined {
    // A block that is folded without a summary belongs to the section that it is in.
    if (line.trim() === '<details>') return undefined;
    const isMachine = isAboutTheMachine(line);
    this.isInMachineSection = isMachine && !SECTION_END.test(line);
    return !isMachine && namesCode(line) ? 'prose' : undefined;
  }

  private contentOf(line: string, at: number): ReportPart {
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

function withoutVersionLists(lines: ReportLine[]): ReportLine[] {
  const listed = versionListsIn(lines.map(({ part, text }, at) => (at > 0 && part !== 'error' ? text : '')));
  return lines.filter((_, at) => !listed.has(at));
}

/** A report that begins with a stack trace has its error for a title, and not the source that the trace quotes. */
function withErrorFirst(lines: ReportLine[]): ReportLine[] {
  const error = lines[0]?.part === 'trace' && lines.find(({ part }) => part === 'error');
  return error ? [error, ...lines.filter((line) => line !== error)] : lines;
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
