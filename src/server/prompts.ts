// The MCP prompts: step-by-step tasks that a person hands to an agent. Each keeps only the steps whose tools the
// session has.
import { ErrorCode, McpError, type GetPromptResult, type Prompt } from '@modelcontextprotocol/sdk/types.js';
import type { ToolName } from '../tools/registry';

/** What decides which prompts a client gets, and which of their steps. */
export interface PromptAudience {
  tools: readonly { name: string }[];
  isTrusted: boolean;
}

interface PromptDefinition {
  name: string;
  title: string;
  description: string;
  /** The description of each argument. All are optional, as the person may have said it in the conversation already. */
  arguments: Record<string, string>;
  /** The prompt is offered only if the session has one of these tools. */
  needsOneOf: ToolName[];
  /** The task edits files or runs git, so it is offered only in a trusted workspace. */
  needsTrust?: boolean;
  task: (given: Record<string, string | undefined>) => string;
  /** A step names a tool only as `tool(parameter, …)`, and is left out unless the session has all that it names. */
  steps: string[];
}

export const PROMPTS: readonly PromptDefinition[] = [
  {
    name: 'explore',
    title: 'Explore the code',
    description: 'Answer a question about the code, or give a tour of the project.',
    arguments: { question: 'What you want to know. Leave it out for a tour.' },
    needsOneOf: ['explore', 'query_code', 'get_project_map'],
    task: ({ question }) =>
      question
        ? `Answer this about the workspace's code:\n\n${question}`
        : "Give me a tour of the workspace's code: its parts, how they depend on each other, and where it starts.",
    steps: [
      'For a question, start with `explore(query)`, which gives the source that matters and the calls between the pieces. Go on only if that leaves something open.',
      'If the project is new to you, `get_project_map()` shows its modules and entry points.',
      'Find more code with `query_code(query)`, in plain words or by name. If the results are not what you need, try other words.',
      'Outline the files that matter with `get_file_context(filePath)`.',
      'Read single declarations with `extract_code(file_path, target_type, target_name)`, rather than whole files.',
      'To see what uses a declaration, call `get_symbol_references(symbol_name)`.',
      'To follow a chain of calls, use `get_call_graph(entry_point, direction)`.',
      'Ask `query_memory(query)` for the reasons that the team has recorded.',
      'Answer from the code that you have read, citing file and line. Say so where you rely on a reference that is marked `possible`, or on a call whose target is unknown. Do not change any file.',
    ],
  },
  {
    name: 'change_safely',
    title: 'Change code safely',
    description: 'Make a change within a declared scope, check what it breaks, and run the tests that reach it.',
    arguments: { change: 'What to change.', files: 'The files or globs to keep to, if you know them.' },
    needsOneOf: ['start_controlled_change', 'get_blast_radius'],
    needsTrust: true,
    task: ({ change, files }) =>
      (change ? `Make this change:\n\n${change}` : 'Make the change that I have described. If I have not, ask me.') +
      (files ? `\n\nKeep to these files, and ask before you touch others: ${files}` : ''),
    steps: [
      'Read the code to change with `explore(query)`.',
      'See what depends on it, and which tests reach it, with `get_blast_radius(symbols)`.',
      'Before any edit, call `start_controlled_change(scope, intent)` with every file that you will change or create, tests included. In its answer, follow the team documents listed in `processes`, and read the notes in `memory`. Edit only if `status` is `active`. Keep the `intent_id` for `finish_controlled_change(intent_id)`.',
      'Make the edits, with any tools that you like.',
      'Optional, to replace a whole declaration: read it with `extract_code(file_path, target_type, target_name)`, and pass the `hash` of that answer as `expected_hash` to `update_symbol(file_path, target_type, target_name, new_code, expected_hash)`.',
      'Optional, to rename a symbol: preview with `rename_symbol(file_path, target_type, target_name, new_name, dry_run)`, because it changes other files too. It writes nothing while `not_renamed` or `gaps` in its answer has entries. Read those places, and call it again without `dry_run`: list the ones that do refer to the symbol in the parameter `also`, and set `allow_partial` if the others do not.',
      'Call `finish_controlled_change(intent_id)`. If its `status` is `violated`, do what its `summary` says and call it again. If you need more files in the scope, call `start_controlled_change(scope, replace)` with `replace` set to true.',
      "Run the tests that Plumbline's answers list in `tests`, and the compiler if the project has one. Plumbline itself runs neither.",
      'If you learnt a reason or a pitfall that the code does not show, save it with `record_memory(text, symbols)`.',
      'Report what you changed, what was checked, and what was not.',
    ],
  },
  {
    name: 'review',
    title: 'Review changes',
    description: 'Review the working tree against a base: what it breaks, what it adds, and what to test.',
    arguments: { base: 'A branch, tag or commit. By default HEAD, for the changes that are not committed.' },
    needsOneOf: ['analyze_changed_paths', 'get_blast_radius'],
    needsTrust: true,
    task: ({ base = 'HEAD' }) =>
      `Review the changes in the working tree. Pass ${JSON.stringify(base)} as \`git_diff_ref\`.`,
    steps: [
      'Get the broken references and the new findings with `analyze_changed_paths(git_diff_ref)`.',
      'Get the changed symbols, their dependents and their tests with `get_blast_radius(git_diff_ref)`. Its `clone_siblings` lists copies of the changed code, which may need the same change.',
      'Read the diff yourself: Plumbline checks structure, not behaviour.',
      'Where a signature or a behaviour has changed, check each caller from `get_symbol_references(symbol_name)`.',
      "For each changed file, read the team's notes with `query_memory(path)`, and check that the change agrees with them.",
      'If `list_checklists()` lists a checklist for reviews, get it with `get_checklist(name)` and go through its items.',
      'Report the faults, worst first, each with file and line. Then list the tests to run, and what was not checked. Do not change any file.',
    ],
  },
];

/** Matches the name of the tool in a step's `tool(parameter, …)`. */
const NAMED_TOOL = /(?<=`)\w+(?=\()/g;

export function promptsFor(audience: PromptAudience): Prompt[] {
  return PROMPTS.filter((prompt) => !whyWithheld(prompt, audience)).map((prompt) => ({
    name: prompt.name,
    title: prompt.title,
    description: prompt.description,
    arguments: Object.entries(prompt.arguments).map(([name, description]) => ({ name, description })),
  }));
}

export function promptNamed(name: string, given: Record<string, string>, audience: PromptAudience): GetPromptResult {
  const prompt = PROMPTS.find((each) => each.name === name);
  if (!prompt) {
    const names = promptsFor(audience).map((each) => each.name);
    throw invalidParams(`There is no prompt ${quoted(name)}. This server has ${names.join(', ') || 'none'}.`);
  }
  const cause = whyWithheld(prompt, audience);
  if (cause) throw invalidParams(`${name} is not offered, as ${cause}.`);
  const steps = prompt.steps.filter((step) => (step.match(NAMED_TOOL) ?? []).every((tool) => has(audience, tool)));
  const text = [
    prompt.task(argumentsOf(prompt, given)),
    "Use Plumbline's tools as follows. Skip a step that does not apply.",
    steps.map((step, index) => `${index + 1}. ${step}`).join('\n'),
  ].join('\n\n');
  return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
}

function whyWithheld({ needsTrust, needsOneOf }: PromptDefinition, audience: PromptAudience): string | undefined {
  if (needsTrust && !audience.isTrusted) return 'the workspace is not trusted';
  if (needsOneOf.some((tool) => has(audience, tool))) return undefined;
  return `it needs ${needsOneOf.join(' or ')} in --tools`;
}

/** Clients send an empty text for a field that the person has skipped. */
function argumentsOf(prompt: PromptDefinition, given: Record<string, string>): Record<string, string | undefined> {
  const known = Object.keys(prompt.arguments);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return Object.fromEntries(known.map((name) => [name, given[name]?.trim() || undefined]));
  throw invalidParams(`${prompt.name} has no argument ${quoted(unknown)}. It takes ${known.join(', ')}.`);
}

function has({ tools }: PromptAudience, name: string): boolean {
  return tools.some((tool) => tool.name === name);
}

function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 100));
}

function invalidParams(message: string): McpError {
  return new McpError(ErrorCode.InvalidParams, message);
}
