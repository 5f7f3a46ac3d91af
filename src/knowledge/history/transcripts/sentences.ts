// Splits the transcript of a conversation with an assistant into sentences, whatever its format.
import { stripVTControlCharacters } from 'node:util';
import { withPlainLineEnds } from '../../../base/line-ends';
import { SENTENCE_END } from '../../summaries';
import { turnsOfEditorChat } from './editor-chat';
import { fieldsOf, turnsOfMessages, type JsonEntry } from './json-turns';
import { spokenText } from './spoken-text';
import { turnsInText } from './text-turns';
import type { Turn } from './turn';

/** In characters. Longer sentences are pasted logs and data, and are skipped. */
const LONGEST_SENTENCE = 600;
/** What clients keep beside their transcripts: subagents' turns, tools' output, summaries and instructions. */
const NOT_CONVERSATION = /(^|\/)((subagents|tool-results|checkpoints)\/|(AGENTS|CLAUDE|copilot-instructions)\.md$)/;
/** How much of a turn's start is looked for in a file of JSON, to find its line. */
const SOUGHT_CHARACTERS = 40;

/** Its `line` is the one on which its paragraph begins. In JSON, it is the line of its message. */
export type Sentence = Turn;

export interface Transcript {
  sentences: Sentence[];
  /** The number of lines of a JSON Lines file that could not be parsed. */
  unread: number;
}

/** Throws an error that names the cause if the file is not valid JSON, and should be. */
export function readSentences(file: string, source: string): Transcript {
  if (NOT_CONVERSATION.test(file)) return { sentences: [], unread: 0 };
  const text = withPlainLineEnds(source);
  if (!/\.(jsonl?|ndjson)$/i.test(file)) {
    // A text file without speakers may be anything, such as a log.
    const turns = turnsInText(plainText(text)).filter(({ speaker }) => speaker ?? !/\.txt$/i.test(file));
    return { sentences: turns.flatMap(sentencesOf), unread: 0 };
  }
  const { turns, unread } = /\.json$/i.test(file) ? { turns: turnsOfDocument(text), unread: 0 } : fromJsonLines(text);
  const sentences = turns.flatMap((turn) =>
    sentencesOf({ ...turn, text: plainText(withPlainLineEnds(turn.text)) }).map((each) => ({
      ...each,
      line: turn.line,
    })),
  );
  return { sentences, unread };
}

function fromJsonLines(text: string): { turns: Turn[]; unread: number } {
  const lines = text.split('\n').flatMap((json, at) => (json.trim() ? { value: parsed(json), line: at + 1 } : []));
  const entries = lines.filter(({ value }) => value !== undefined);
  return { turns: turnsOfEditorChat(entries) ?? turnsOfMessages(entries), unread: lines.length - entries.length };
}

function turnsOfDocument(text: string): Turn[] {
  const value = parsed(text);
  if (value === undefined) throw new Error('not valid JSON');
  const messages = fieldsOf(value).messages ?? value;
  const entries = [messages].flat().map((each): JsonEntry => ({ value: each, line: 1 }));
  return withLinesIn(text, turnsOfEditorChat(entries) ?? turnsOfMessages(entries));
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/**
 * A parsed document has no lines, so each turn's first words are looked for after those of the turn before. A search
 * that fails reads the rest of the file, so after a few of those the turns keep the last line that was found.
 */
function withLinesIn(json: string, turns: Turn[]): Turn[] {
  let [position, line, triesLeft] = [0, 1, 20];
  return turns.map((turn) => {
    const words = /[\w ,.]{4,}/.exec(turn.text)?.[0].slice(0, SOUGHT_CHARACTERS) ?? '';
    const found = triesLeft > 0 ? json.indexOf(words, position) : -1;
    if (found < 0) triesLeft--;
    for (; position < found; position++) if (json[position] === '\n') line++;
    return { ...turn, line };
  });
}

function sentencesOf(turn: Turn): Sentence[] {
  const lines = spokenText(turn).split('\n');
  const sentences: Sentence[] = [];
  let paragraph: string[] = [];
  function endParagraph(next: number): void {
    const line = turn.line + next - paragraph.length;
    const words = paragraph.join(' ').replace(/\*\*|\s+(?=\s)/g, '');
    for (const text of words.split(SENTENCE_END))
      if (text.trim() && text.length <= LONGEST_SENTENCE) sentences.push({ ...turn, text: text.trim(), line });
    paragraph = [];
  }
  for (const [at, line] of lines.entries()) {
    const words = line.replace(/^\s*(?:[#>]+|[*+-]|\d+\.)\s|^-{3,}$/, '');
    // A heading, a list item, a rule or a blank line ends a paragraph, and so does the line after a heading.
    if (words !== line || line.trim() === '' || /^#/.test(lines[at - 1] ?? '')) endParagraph(at);
    if (words.trim()) paragraph.push(words);
  }
  endParagraph(lines.length);
  return sentences;
}

/** Removes the colour codes of text copied from a terminal, and the no-break spaces of text copied from a browser. */
function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/\p{Zs}/gu, ' ');
}
