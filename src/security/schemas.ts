// Reads a schema that is built by calls, as those of Zod, Joi and express-validator are, into a constraint. It works on
// folded constants, so a schema may be put together from parts in several files and from the results of functions.
import type { Call, Collection, Constant } from '../frameworks/wiring/constant';
import { alternativesOf, callbacksOf, hasApiPath, stringsOf, wholeText } from '../frameworks/wiring/values';
import type { SchemaRule } from '../languages/security-rules';
import type { Span } from '../syntax/symbols';
import {
  ANY_TEXT,
  HARMLESS,
  UNCONSTRAINED,
  both,
  customCheck,
  either,
  withFields,
  type Constraint,
} from './constraints';
import { kindsSafeIfMatching } from './regular-expressions';
import { LATER_ITEM } from './taint';

/** The parts of a request that a schema can be about. */
export const REQUEST_PARTS = ['body', 'query', 'params'];
const OTHER_NAMES: Readonly<Record<string, string>> = {
  json: 'body',
  form: 'body',
  param: 'params',
  querystring: 'query',
};
/** How many constants are read for one schema. */
const MAX_STEPS = 3000;
const MAX_DEPTH = 60;
/** How much of the text after the name of a call is searched for a regular expression. */
const MAX_ARGUMENTS = 1000;

export function requestPartNamed(name: string): string | undefined {
  return REQUEST_PARTS.includes(name) ? name : Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : undefined;
}

export class SchemaReader {
  private steps = 0;

  constructor(
    private readonly rules: readonly SchemaRule[],
    private readonly textOf: (file: string, span: Span) => string,
  ) {}

  /** Undefined if the value is no schema, and holds none. */
  readonly read = (value: Constant, depth = 0): Constraint | undefined => {
    if (++this.steps > MAX_STEPS || depth > MAX_DEPTH) return undefined;
    if (value.kind === 'record') return this.readRecord(value, depth);
    if (value.kind === 'list') return this.readAll([...value.items, ...value.spreads], both, depth);
    if (value.kind === 'call' && this.isOfLibrary(value)) return this.readChain(value, depth);
    // A method that is passed on, as in `readValidatedBody(event, schema.parse)`, stands for its schema.
    if (value.kind === 'reference' && this.isOfLibrary(value)) return this.read(value.receiver, depth + 1);
    const values = 'values' in value ? value.values.map((each) => this.read(each, depth + 1)) : [];
    return values.some(Boolean) ? values.map((each) => each ?? UNCONSTRAINED).reduce(either) : undefined;
  };

  private isOfLibrary(value: Constant): boolean {
    return this.rules.some(({ match }) => hasApiPath(value, `${match.split('**')[0]}**`));
  }

  private readAll(values: Constant[], join: typeof both, depth: number): Constraint | undefined {
    const schemas = values.flatMap((each) => this.read(each, depth + 1) ?? []);
    return schemas.length > 0 ? schemas.reduce(join) : undefined;
  }

  /** An object of schemas, by the names of the fields that they are for. */
  private readRecord(record: Collection, depth: number): Constraint | undefined {
    if (wholeText(record.entries.get('type')) === 'object') return this.readJsonSchema(record, depth);
    const spread = record.spreads.flatMap((each) => [...(this.read(each, depth + 1)?.fields ?? [])]);
    const own = [...record.entries].map(([key, value]) => [key, this.read(value, depth + 1)] as const);
    if (spread.length === 0 && !own.some(([, schema]) => schema)) return undefined;
    return withFields([...spread, ...own.map(([key, schema]) => [key, schema ?? UNCONSTRAINED] as const)]);
  }

  /** https://json-schema.org/understanding-json-schema/reference */
  private readJsonSchema(schema: Constant, depth: number): Constraint {
    if (schema.kind !== 'record' || depth > MAX_DEPTH) return UNCONSTRAINED;
    const [type, pattern] = [wholeText(schema.entries.get('type')), wholeText(schema.entries.get('pattern'))];
    const properties = schema.entries.get('properties');
    if (schema.entries.has('enum') || /^(integer|number|boolean)$/.test(type ?? '')) return HARMLESS;
    if (type === 'string') return pattern ? { clears: kindsSafeIfMatching(pattern, 'none') } : ANY_TEXT;
    const fields = properties?.kind === 'record' ? [...properties.entries] : [];
    return withFields(fields.map(([key, field]) => [key, this.readJsonSchema(field, depth + 1)]));
  }

  /** Applies the calls of a chain such as `z.string().regex(NAME).optional()` from the first to the last. */
  private readChain(last: Call, depth: number): Constraint {
    const chain = [last];
    let start = last.receiver;
    for (; start.kind === 'call' && this.isOfLibrary(start) && chain.length < MAX_DEPTH; start = start.receiver)
      chain.unshift(start);
    const base = this.read(start, depth + 1) ?? UNCONSTRAINED;
    const constraint = chain.reduce(
      // A check after `not()` rules values out, which proves nothing of the others.
      (soFar, call, at) => (chain[at - 1]?.name === 'not' ? soFar : this.apply(call, soFar, depth)),
      base,
    );
    return this.roleOf(chain[0]!) === 'field' ? forFieldsNamedBy(chain[0]!, constraint) : constraint;
  }

  private apply(call: Call, soFar: Constraint, depth: number): Constraint {
    switch (this.roleOf(call)) {
      case 'harmless':
        return HARMLESS;
      case 'text':
        return both(soFar, ANY_TEXT);
      case 'pattern':
        return both(soFar, { clears: kindsSafeIfMatching(this.patternOf(call), 'none') });
      case 'custom': {
        const texts = callbacksOf(call.arguments.items[0]).map(({ file, span }) => this.textOf(file, span));
        return both(soFar, customCheck(texts.join()));
      }
      case 'open':
        return { ...soFar, isClosed: false };
      case 'either':
        return this.readAlternatives(call, soFar, depth);
      case 'list': {
        const item = this.readAll(call.arguments.items, either, depth) ?? soFar;
        return item.clears === HARMLESS.clears || item === UNCONSTRAINED
          ? item
          : withFields([[LATER_ITEM, item]], true);
      }
      case 'all':
      case 'object':
        return this.withArguments(call, soFar, depth);
      default:
        return soFar;
    }
  }

  /** A field that is declared again, as by `extend`, replaces the earlier one. */
  private withArguments(call: Call, soFar: Constraint, depth: number): Constraint {
    const given = this.readAll(call.arguments.items, both, depth);
    if (!given?.fields) return both(soFar, given ?? UNCONSTRAINED);
    const isClosed = this.roleOf(call) === 'object' || soFar.isClosed || given.isClosed;
    const isComplete = call.arguments.items.every((each) => each.kind !== 'record' || each.isComplete);
    return withFields([...(soFar.fields ?? []), ...given.fields], isClosed && isComplete);
  }

  private readAlternatives(call: Call, soFar: Constraint, depth: number): Constraint {
    const values = call.arguments.items.flatMap((each) => (each.kind === 'list' ? each.items : each));
    const schemas = values.flatMap((each) =>
      each.kind === 'text' ? [] : (this.read(each, depth + 1) ?? UNCONSTRAINED),
    );
    const all = call.name === 'or' ? [soFar, ...schemas] : schemas;
    return all.length > 0 ? all.reduce(either) : soFar;
  }

  /** A regular expression is no constant, so it is read from the text of the call, or of the variable that holds it. */
  private patternOf({ file, span, arguments: { items } }: Call): string {
    const [symbol] = items[0]?.kind === 'reference' ? items[0].symbols : [];
    const text = symbol ? this.textOf(symbol.file, symbol) : this.textOf(file, span);
    const literal = /[(=]\s*(\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/[a-z]*)/.exec(
      text.slice(0, MAX_ARGUMENTS),
    )?.[1];
    const built = alternativesOf(items[0]).flatMap((each) => (each.kind === 'call' ? each.arguments.items : each));
    return wholeText(built[0]) ?? literal ?? '';
  }

  private roleOf(call: Call): SchemaRule['role'] | undefined {
    return this.rules.find(({ match }) => hasApiPath(call, match))?.role;
  }
}

/** express-validator's `body('mail')` is about one part of the request, and `check('mail')` about all. */
function forFieldsNamedBy({ name, arguments: { items } }: Call, constraint: Constraint): Constraint {
  const fields = stringsOf(items[0]).map((path) =>
    path
      .split('.')
      .filter((key) => key !== '*')
      .reduceRight((inner, key) => withFields([[key, inner]]), constraint),
  );
  const part = requestPartNamed(name);
  const parts = part ? [part] : name === 'check' ? REQUEST_PARTS : [];
  return withFields(parts.map((each) => [each, fields.reduce(both, UNCONSTRAINED)]));
}
