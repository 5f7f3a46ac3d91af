// Takes out of a turn what its speaker did not say: code, thinking, tool calls, and what a client injects into the user's
// turns, such as its reminders, the project's instructions, attached files and summaries. All that is taken out leaves
// its line ends behind, so that the other lines keep their numbers.
import { anyPattern } from '../../../base/patterns';
import type { Turn } from './turn';

/** The elements that are never speech, wherever they begin. */
const UNSPOKEN =
  /^(think(ing)?|system[-_]reminder|environment_(context|details)|(user_)?instructions|attached_files|attachments?|tool-use|details)$/i;
/** The elements in which clients wrap what the user typed. All around them is the client's. */
const TYPED = /^(user_?(query|request|message))$/i;
/** The elements that hold the user's words beside other words of the user. */
const SPOKEN = /^(command-args|task|feedback)$/;
const TAG = /<(\/?)([a-z][\w-]{0,60})(?:\s[^<>]{0,1000})?>/gi;
const FENCE = /^[ \t]*(`{3,}(?=[^`\n]*$)|~{3,})/gm;

/** Matches the start of a message that a client has written in the user's name. */
const INJECTED_MESSAGE = anyPattern([
  /^This session is being continued from a previous conversation/,
  /^Another language model started to solve this problem/,
  /^[#[* ]{0,4}(Previous conversation summary|Conversation [Ss]ummary|Summary of (the )?(previous |earlier )?conversation)/,
  /^(Caveat: The messages below|Base directory for this skill:|\w+ hook feedback:|Implement the following plan:)/,
  /^(#+ (AGENTS|CLAUDE)\.md\b|Contents of \S+\.md\b)/,
]);
/** Cursor sends the assistant's plan back as the user's message, with this sentence after it. */
const ATTACHED_PLAN = 'Implement the plan as specified, it is attached for your reference.';
/** Codex puts this above the project's instructions, which end with their element. */
const INSTRUCTIONS_HEADING = /^# AGENTS\.md instructions.*(?=\s{1,9}<INSTRUCTIONS>)/m;
/** Codex's extension puts the editor's open files and selection before this. */
const REQUEST_HEADING = /^## My request for Codex:/m;
/** In Cursor's plain transcripts, each of these begins a paragraph that is not speech. */
const BRACKETED_BLOCK = /^\[(?:Thinking|Tool call|Tool result)\].*(?:\n.+)*/gm;

interface Block {
  /** The element's name, or '' for a fenced block of code. */
  name: string;
  start: number;
  /** Undefined for an element that is not closed. */
  end?: number;
  startsLine: boolean;
}

export function spokenText({ speaker, text }: Turn): string {
  const isUnspoken = ({ name, end, startsLine }: Block): boolean =>
    name === '' || (UNSPOKEN.test(name) && (startsLine || end !== undefined));
  if (speaker !== 'user') return withoutBlocks(text, isUnspoken).replace(BRACKETED_BLOCK, blanked);
  // Clients keep inventing elements, and people seldom type any, so one that begins a line is taken for a client's.
  const isInjected = (block: Block): boolean =>
    isUnspoken(block) ||
    (block.startsLine && block.end !== undefined && !TYPED.test(block.name) && !SPOKEN.test(block.name));
  const own = typedPart(withoutBlocks(text.replace(INSTRUCTIONS_HEADING, ''), isInjected));
  return INJECTED_MESSAGE.test(own.trimStart()) || own.includes(ATTACHED_PLAN) ? '' : own;
}

/** For a whole file whose turns have yet to be found, since code and attached files may hold a line such as `User:`. */
export function withoutClosedBlocks(text: string): string {
  return withoutBlocks(text, ({ name, end }) => name === '' || (UNSPOKEN.test(name) && end !== undefined));
}

function typedPart(text: string): string {
  const typed = elementsIn(text).filter(({ name, end }) => TYPED.test(name) && end !== undefined);
  const request = REQUEST_HEADING.exec(text);
  const start = typed[0]?.start ?? (request ? request.index + request[0].length : 0);
  const part = blanked(text.slice(0, start)) + text.slice(start, typed.at(-1)?.end);
  return part.replace(TAG, (tag, _, name: string) => (TYPED.test(name) || SPOKEN.test(name) ? blanked(tag) : tag));
}

/** Of two blocks that overlap, the first counts, so a tag in code and a fence in a tool's output do no harm. */
function withoutBlocks(text: string, isLeftOut: (block: Block) => boolean): string {
  const fences = [...text.matchAll(FENCE)].map(({ index }) => ({ name: '', start: index, startsLine: true }));
  const blocks: Block[] = [...fences, ...elementsIn(text)].sort((a, b) => a.start - b.start);
  let [kept, position] = ['', 0];
  for (const block of blocks) {
    if (block.start < position || !isLeftOut(block)) continue;
    const end = block.name === '' ? endOfFence(text, block.start) : (block.end ?? text.length);
    kept += text.slice(position, block.start) + blanked(text.slice(block.start, end));
    position = end;
  }
  return kept + text.slice(position);
}

/** A fence is closed by one of its own kind that is at least as long, and that has nothing after it. */
function endOfFence(text: string, start: number): number {
  const fences = /^[ \t]*(`{3,}|~{3,})(.*)/gm;
  fences.lastIndex = start;
  const opening = fences.exec(text)![1]!;
  for (let fence; (fence = fences.exec(text));)
    if (fence[1]!.startsWith(opening) && fence[2]!.trim() === '') return fences.lastIndex;
  return text.length;
}

function elementsIn(text: string): Block[] {
  const elements: Block[] = [];
  const open = new Map<string, Block[]>();
  let lastEnd = -1;
  for (const { 0: tag, 1: slash, 2: name = '', index: start } of text.matchAll(TAG)) {
    if (slash) {
      const element = open.get(name)?.pop();
      if (element) element.end = lastEnd = start + tag.length;
    } else if (!tag.endsWith('/>')) {
      // An element right after another counts as the start of a line, since clients may write several on one.
      const startsLine = start === lastEnd || /(^|\n)[ \t]{0,8}$/.test(text.slice(Math.max(0, start - 9), start));
      const element = { name, start, startsLine };
      elements.push(element);
      if (!open.get(name)?.push(element)) open.set(name, [element]);
    }
  }
  return elements;
}

function blanked(text: string): string {
  return text.replace(/[^\n]+/g, '');
}
