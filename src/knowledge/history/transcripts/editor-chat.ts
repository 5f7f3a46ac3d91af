// Reads the turns of a chat in VS Code, such as Copilot's. "Chat: Export Chat" and older versions' `chatSessions` hold a
// session as one object. Newer versions store a log of changes to that object. The two forms are defined in chatModel.ts
// and objectMutationLog.ts of https://github.com/microsoft/vscode.
import * as z from 'zod';
import { fieldsOf, type JsonEntry } from './json-turns';
import { dateOf, type Turn } from './turn';

const sessionSchema = z.object({ requests: z.array(z.unknown()) });
const SET = 1;
const PUSH = 2;
const logStartSchema = z.object({ kind: z.literal(0), v: sessionSchema });
/** `k` is the path of a field, and `v` its value or the items to push. A push first cuts the list to the length `i`. */
const changeSchema = z.object({
  kind: z.literal([SET, PUSH]),
  k: z.array(z.union([z.string(), z.int()])),
  v: z.unknown().optional(),
  i: z.int().min(0).optional(),
});
type Change = z.output<typeof changeSchema>;

interface ChatRequest {
  fields: Record<string, unknown>;
  line: number;
  parts: JsonEntry[];
}

/** Undefined if the entries are no such session. */
export function turnsOfEditorChat([first, ...changes]: JsonEntry[]): Turn[] | undefined {
  const session = logStartSchema.safeParse(first?.value).data?.v ?? sessionSchema.safeParse(first?.value).data;
  if (!first || !session) return undefined;
  const requests = session.requests.map((value) => requestOf(value, first.line));
  for (const { value, line } of changes) {
    const change = changeSchema.safeParse(value).data;
    if (change?.k[0] === 'requests') apply(change, line, requests);
  }
  return requests.flatMap((request) => [...questionOf(request), ...answersOf(request)]);
}

/** Only the list of requests, each one's message and its list of parts are kept up to date. */
function apply(change: Change, line: number, requests: ChatRequest[]): void {
  const [, index, field, ...deeper] = change.k;
  if (index === undefined) return update(requests, change, (value) => requestOf(value, line));
  const request = typeof index === 'number' ? requests[index] : undefined;
  if (!request) return;
  if (field === undefined) Object.assign(request, requestOf(change.v, line));
  else if (field === 'message' && deeper.length === 0) request.fields.message = change.v;
  else if (field === 'response' && deeper.length === 0) update(request.parts, change, (value) => ({ value, line }));
  else if (field === 'response' && deeper.length === 1 && typeof deeper[0] === 'number' && request.parts[deeper[0]])
    request.parts[deeper[0]] = { value: change.v, line };
}

function update<Item>(list: Item[], { kind, v, i = list.length }: Change, itemOf: (value: unknown) => Item): void {
  list.splice(kind === SET ? 0 : i);
  for (const value of itemsOf(v)) list.push(itemOf(value));
}

function requestOf(request: unknown, line: number): ChatRequest {
  const fields = fieldsOf(request);
  return { fields, line, parts: itemsOf(fields.response).map((value) => ({ value, line })) };
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The editor makes requests of its own when a terminal has finished, or a button was pressed. */
function questionOf({ fields, line }: ChatRequest): Turn[] {
  const text = typeof fields.message === 'string' ? fields.message : fieldsOf(fields.message).text;
  if (typeof text !== 'string' || fields.isSystemInitiated || fields.confirmation) return [];
  return [{ speaker: 'user', text, line, date: dateOf(fields.timestamp) }];
}

/** A link to a file or a symbol is a part of its own in the middle of a sentence. Any other part ends a paragraph. */
function answersOf({ fields, parts }: ChatRequest): Turn[] {
  const text = parts.map(({ value }) => textOfPart(fieldsOf(value)) ?? '\n\n').join('');
  const line = parts.at(-1)?.line;
  return line === undefined ? [] : [{ speaker: 'assistant', text, line, date: dateOf(fields.timestamp) }];
}

function textOfPart({ kind, value, content, name, inlineReference }: Record<string, unknown>): string | undefined {
  if (kind === 'inlineReference') {
    const target = fieldsOf(inlineReference);
    const path = target.path ?? fieldsOf(target.uri).path;
    const shown = name ?? target.name ?? (typeof path === 'string' ? path.split('/').at(-1) : undefined);
    return typeof shown === 'string' ? `\`${shown}\`` : '';
  }
  const text = kind === undefined ? value : kind === 'markdownContent' ? fieldsOf(content).value : undefined;
  return typeof text === 'string' ? text : undefined;
}
