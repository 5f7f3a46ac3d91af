// Reads the turns of a transcript that is a list of messages or events in JSON.
import * as z from 'zod';
import { dateOf, type Turn } from './turn';

/** One value of JSON, with the line of the file that holds it. */
export interface JsonEntry {
  value: unknown;
  line: number;
}

const objectSchema = z.looseObject({});
const blocksSchema = z.array(z.looseObject({ type: z.string().optional(), text: z.unknown().optional() }));
const messageSchema = z.object({ role: z.enum(['user', 'assistant']), content: z.union([z.string(), blocksSchema]) });
/** The first line of a Codex session that another agent has started, and is the user of. */
const subagentSessionSchema = z.object({
  type: z.literal('session_meta'),
  payload: z.object({ source: z.object({ subagent: z.union([z.string(), objectSchema]) }) }),
});

/** Claude Code marks with these what it injects, what its subagents say, and its summaries of earlier messages. */
const INJECTED_FLAGS = ['isMeta', 'isSidechain', 'isCompactSummary', 'isVisibleInTranscriptOnly', 'isSynthetic'];
/** The events of Copilot's log that are speech. `session-events.d.ts` in @github/copilot-sdk describes them. */
const COPILOT_ROLES = new Map<unknown, string>([
  ['user.message', 'user'],
  ['assistant.message', 'assistant'],
]);

export function turnsOfMessages(entries: JsonEntry[]): Turn[] {
  if (subagentSessionSchema.safeParse(entries[0]?.value).success) return [];
  return entries.flatMap(({ value, line }) => {
    const entry = fieldsOf(value);
    const message = messageSchema.safeParse(messageIn(entry)).data;
    if (!message || INJECTED_FLAGS.some((flag) => entry[flag])) return [];
    return textsOf(message.content).map((text) => ({
      speaker: message.role,
      text,
      line,
      date: dateOf(entry.timestamp),
    }));
  });
}

/** The fields of an object. Any other value has none. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return objectSchema.safeParse(value).data ?? {};
}

/** Claude Code wraps a message in `message` and Codex in `payload`. Cursor wraps only its content, and chat APIs nothing. */
function messageIn(entry: Record<string, unknown>): unknown {
  const role = COPILOT_ROLES.get(entry.type);
  if (!role) return { role: entry.role, ...fieldsOf(entry.message ?? entry.payload ?? entry) };
  const { content, source, isAutopilotContinuation, parentToolCallId } = fieldsOf(entry.data);
  const isInjected =
    Boolean(entry.agentId ?? parentToolCallId ?? isAutopilotContinuation) || (source ?? 'user') !== 'user';
  return isInjected ? undefined : { role, content };
}

/** Each block is a turn of its own, because a client adds its blocks beside the one that the user typed. */
function textsOf(content: z.output<typeof messageSchema>['content']): string[] {
  if (typeof content === 'string') return [content];
  const isWords = (type = 'text'): boolean => /^((in|out)put_)?text$/.test(type);
  return content.flatMap(({ type, text }) => (isWords(type) && typeof text === 'string' ? text : []));
}
