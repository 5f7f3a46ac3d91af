// Validates a call's arguments against its tool's schema, and describes that schema as JSON Schema. Every parameter may
// be spelt in camelCase or in snake_case.
import * as z from 'zod';
import { camelCase } from '../base/camel-case';
import { PlumblineError } from '../base/errors';
import { nearestNames } from '../base/nearest-names';
import type { Tool } from './tool';

const ROOT_NAMES = ['root', 'repositoryPath', 'repository_path'];
/** How many validation errors one message reports. */
const MOST_ISSUES = 5;
/** The most items of any list among the arguments. The length is checked before the items are validated. */
const MOST_ITEMS = 10_000;
const ROOT = z.string().optional();
const PAGING = { limit: z.int().min(1).optional(), offset: z.int().min(0).optional() };

export interface ParsedArguments {
  /** The arguments as the tool's schema has parsed them, with its defaults filled in. */
  input: Record<string, unknown>;
  page: { limit?: number; offset?: number };
  /** Whether the caller gave `limit` or one of the tool's `sizedBy`, which lifts the limit on the answer's size. */
  isSized: boolean;
}

/** Throws `INVALID_INPUT` on a mistake. The result leaves out `root`, which `rootArgument` reads. */
export function parseArguments(tool: Tool, given: Record<string, unknown>): ParsedArguments {
  // A tool whose lists are short does not advertise paging, but takes it all the same.
  const schema = pagesItself(tool) ? tool.input : tool.input.extend(PAGING);
  const normalized = normalizeKeys(schema, withoutRoot(given), []) as Record<string, unknown>;
  const { data, error } = schema.safeParse(normalized, {
    error: (issue) => (issue.input === undefined ? 'This parameter is required' : undefined),
  });
  if (error) {
    const issues = error.issues
      .slice(0, MOST_ISSUES)
      .map((issue) => `${z.core.toDotPath(issue.path) || 'input'}: ${issue.message}.`);
    throw new PlumblineError('INVALID_INPUT', issues.join(' '), {
      suggestions: nearestChoices(error.issues[0], normalized),
    });
  }
  const isSized = ['limit', ...(tool.sizedBy ?? [])].some((name) => name in normalized);
  return { input: data, page: pagesItself(tool) ? {} : z.object(PAGING).parse(data), isSized };
}

/** The root that a call names, under any of its spellings. */
export function rootArgument(given: Record<string, unknown>): string | undefined {
  const [root, ...others] = new Set(
    ROOT_NAMES.map((name) => given[name] ?? undefined).filter((value) => value !== undefined),
  );
  if (others.length > 0)
    throw new PlumblineError('INVALID_INPUT', 'root and repositoryPath are one parameter. Give it once.');
  if (root === undefined || typeof root === 'string') return root;
  throw new PlumblineError('INVALID_INPUT', 'root: Expected the absolute path of a folder.');
}

export function withoutRoot(given: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(given).filter(([key]) => !ROOT_NAMES.includes(key)));
}

/**
 * The JSON Schema that a tool advertises. It allows additional properties, or else a client that validates its calls
 * would reject a parameter's other spelling. With `isBrief` it leaves out the defaults that go without saying.
 */
export function inputSchema(
  tool: Tool,
  { hasSeveralRoots = false, isBrief = false } = {},
): z.core.JSONSchema.ObjectSchema {
  const rootName = tool.advertisesRoot ?? (hasSeveralRoots || tool.writes ? 'root' : undefined);
  // The server's instructions explain `root` once for all tools.
  const root = rootName === 'repositoryPath' ? ROOT.describe('An absolute folder.') : ROOT;
  const common = { ...(tool.paged && !pagesItself(tool) && PAGING), ...(rootName && { [rootName]: root }) };
  const schema = z.toJSONSchema(tool.input.extend(common), {
    io: 'input',
    // The list of tools costs every agent tokens, so bounds that no sensible call reaches are left out.
    override({ jsonSchema }) {
      // zod gives every integer this maximum.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.type === 'integer' && Number(jsonSchema.minimum) <= 1) delete jsonSchema.minimum;
      if (isBrief && (jsonSchema.default === false || jsonSchema.default === 0)) delete jsonSchema.default;
      delete jsonSchema.minItems;
      delete jsonSchema.maxItems;
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
    },
  });
  delete schema.$schema;
  return { ...schema, type: 'object' };
}

function pagesItself(tool: Tool): boolean {
  return 'limit' in tool.input.shape || 'offset' in tool.input.shape;
}

/** Renames keys to their advertised spelling at every depth, and drops nulls, which models send for "not given". */
function normalizeKeys(schema: z.core.$ZodType, value: unknown, path: PropertyKey[]): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return normalizeKeys(schema.unwrap(), value, path);
  if (Array.isArray(value)) {
    if (value.length > MOST_ITEMS)
      throw new PlumblineError('INVALID_INPUT', `${z.core.toDotPath(path)}: Give at most ${MOST_ITEMS} items.`);
    return schema instanceof z.ZodArray
      ? value.map((item, index) => normalizeKeys(schema.element, item, [...path, index]))
      : value;
  }
  if (!(schema instanceof z.ZodObject) || typeof value !== 'object' || value === null) return value;

  const fields = Object.entries<z.core.$ZodType>(schema.shape);
  const normalized: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    const field = fields.find(([name]) => camelCase(name) === camelCase(key));
    if (!field) throw unknownParameter([...path, key], Object.keys(schema.shape));
    const [name, fieldSchema] = field;
    if (item === null || item === undefined) continue;
    if (name in normalized)
      throw new PlumblineError('INVALID_INPUT', `${name} is given in both spellings. Give it once.`);
    normalized[name] = normalizeKeys(fieldSchema, item, [...path, name]);
  }
  return normalized;
}

function unknownParameter(path: PropertyKey[], known: string[]): PlumblineError {
  return new PlumblineError(
    'INVALID_INPUT',
    `There is no parameter ${z.core.toDotPath(path).slice(0, 100)}. The parameters are ${known.join(', ')}.`,
    {
      suggestions: nearestNames(String(path.at(-1)), known),
    },
  );
}

function nearestChoices(issue: z.core.$ZodIssue | undefined, input: unknown): string[] {
  if (issue?.code !== 'invalid_value') return [];
  const given = issue.path.reduce((holder, key) => (holder as Record<PropertyKey, unknown> | undefined)?.[key], input);
  return typeof given === 'string' ? nearestNames(given, issue.values.map(String)) : [];
}
