// Builds the MCP server that lists and calls tools and offers prompts. Every transport uses it.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Notification,
  type Request,
  type Tool as ListedTool,
} from '@modelcontextprotocol/sdk/types.js';
import { VERSION } from '../base/build';
import type { Envelope } from '../tools/envelope';
import { instructionsFor } from '../tools/guidance';
import { inputSchema } from '../tools/input';
import type { Tool } from '../tools/tool';
import type { CallOptions } from './client';
import { promptNamed, promptsFor, type PromptAudience } from './prompts';

export interface ToolSource {
  tools(): readonly Tool[];
  call(tool: string, input: Record<string, unknown>, options: CallOptions & { signal: AbortSignal }): Promise<Envelope>;
  hasSeveralRoots?: boolean;
  /** Whether the workspace is trusted. If this is absent, it is. */
  isTrusted?(): boolean;
}

/**
 * This uses the SDK's low-level `Server`, because its `McpServer` would validate input itself, and report a mistake
 * outside the envelope. The instructions are fixed before the handshake. So a source that learns its tools only from
 * the handshake passes `recommend`: the tools that the instructions should name.
 */
export function mcpServer(source: ToolSource, recommend = source.tools()): Server {
  const server = new Server(
    { name: 'plumbline', title: 'Plumbline', version: VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions: instructionsFor(recommend) },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: source.tools().map((tool) => toMcpTool(tool, source.hasSeveralRoots)),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) =>
    toolResult(await source.call(params.name, params.arguments ?? {}, callOptions(extra))),
  );
  const promptAudience = (): PromptAudience => ({ tools: source.tools(), isTrusted: source.isTrusted?.() ?? true });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: promptsFor(promptAudience()) }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) =>
    promptNamed(params.name, params.arguments ?? {}, promptAudience()),
  );
  return server;
}

/**
 * The envelope as JSON text. There is no `structuredContent`: some clients show it instead of the text, others both.
 */
export function toolResult(envelope: Envelope): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(envelope) }], ...(envelope.error && { isError: true }) };
}

export function callOptions(extra: RequestHandlerExtra<Request, Notification>): CallOptions & { signal: AbortSignal } {
  const progressToken = extra._meta?.progressToken;
  if (progressToken === undefined) return { signal: extra.signal };
  let sent = -1;
  return {
    signal: extra.signal,
    onProgress({ done, total, message }) {
      // MCP requires progress to grow, and a call may outlast one update and see the next begin.
      if (done <= sent) return;
      sent = done;
      const params = { progressToken, progress: done, total, message };
      extra.sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
    },
  };
}

export function toMcpTool(tool: Tool, hasSeveralRoots = false): ListedTool {
  // Clients run a read-only tool without asking the user, so a tool that sends data out must not be marked as one.
  const isReadOnly = !tool.writes && !tool.usesNetwork;
  return {
    name: tool.name,
    ...(tool.title && { title: tool.title }),
    description: tool.description,
    inputSchema: inputSchema(tool, { hasSeveralRoots, isBrief: true }) as ListedTool['inputSchema'],
    annotations: {
      readOnlyHint: isReadOnly,
      ...(!isReadOnly && { destructiveHint: tool.writes === 'changes' }),
      openWorldHint: tool.usesNetwork ?? false,
    },
  };
}
