// Finds the schemas that data passes: in a call that parses it, in a helper that is given a schema, and in the
// middleware of a route.
//
// A helper or a middleware that is given a schema is believed to apply it, and its caller to heed the outcome.
import { securityFor } from '../frameworks/registry';
import type { Call, Constant } from '../frameworks/wiring/constant';
import { callbacksOf, wholeText } from '../frameworks/wiring/values';
import type { Graph } from '../graph/graph';
import type { CallFolder } from '../graph/resolution/call-folder';
import type { FactSite } from '../graph/wiring/stored-facts';
import type { Span } from '../syntax/symbols';
import { UNCONSTRAINED, both, withFields, type Constraint } from './constraints';
import { REQUEST_PARTS, SchemaReader, requestPartNamed } from './schemas';

export interface SchemasOfCall {
  /** The schema whose method is called. */
  receiver?: Constraint | undefined;
  /** The first schema among the arguments. */
  argument?: Constraint | undefined;
}

/** How many calls deep a schema is looked for in a route's arguments, as in `guard(validate(schema))`. */
const MAX_WRAPPERS = 3;

export class Validation {
  private readonly fold: CallFolder;
  private readonly known = new Map<string, SchemasOfCall>();
  private readonly routes = new Map<FactSite, Constraint>();

  constructor(private readonly graph: Graph) {
    this.fold = graph.foldedCalls();
  }

  /** `at` is where the called name starts. */
  ofCall(file: string, at: number): SchemasOfCall {
    const key = `${at} ${file}`;
    if (!this.known.has(key)) {
      const found = this.readCall(file, at, (call, reader) => ({
        receiver: reader.read(call.receiver),
        argument: call.arguments.items.map((each) => schemaIn(each, reader)).find(Boolean),
      }));
      this.known.set(key, found ?? {});
    }
    return this.known.get(key)!;
  }

  /** The schema that an earlier call of a chain is given, as `input` is in `input(schema).query(handler)`. */
  ofChain(file: string, at: number): Constraint | undefined {
    return this.readCall(file, at, (last, reader) => {
      for (let call = last.receiver; call.kind === 'call'; call = call.receiver)
        if (call.name === 'input' && call.arguments.items[0]) return reader.read(call.arguments.items[0]);
      return undefined;
    });
  }

  /** What the middleware in a route's registration lets through. Its fields are the parts of the request. */
  ofRoute(route: FactSite): Constraint {
    if (!this.routes.has(route)) {
      const found = this.readCall(route.file, route.offset, (call, reader) =>
        call.arguments.items.map((each) => this.ofMiddleware(each, reader, 0)).reduce(both, UNCONSTRAINED),
      );
      this.routes.set(route, found ?? UNCONSTRAINED);
    }
    return this.routes.get(route)!;
  }

  private ofMiddleware(value: Constant, reader: SchemaReader, depth: number): Constraint {
    if (value.kind === 'list')
      return value.items.map((each) => this.ofMiddleware(each, reader, depth)).reduce(both, UNCONSTRAINED);
    const schema = schemaIn(value, reader);
    const byPart = schema && asRequest(schema);
    if (byPart || value.kind !== 'call' || depth >= MAX_WRAPPERS) return byPart ?? UNCONSTRAINED;
    const given = value.arguments.items.map((each) => {
      const bare = schemaIn(each, reader);
      if (!bare?.fields || asRequest(bare)) return this.ofMiddleware(each, reader, depth + 1);
      return withFields(this.partsCheckedBy(value).map((part) => [part, bare]));
    });
    return given.reduce(both, UNCONSTRAINED);
  }

  /** The parts that are named, as in `validate('query', schema)` and `validateQuery(schema)`, or else those that the middleware reads. */
  private partsCheckedBy({ name, arguments: { items }, callee }: Call): string[] {
    const words = [...items.map((each) => wholeText(each) ?? ''), /[A-Z][a-z]+$/.exec(name)?.[0].toLowerCase() ?? ''];
    const named = words.flatMap((word) => requestPartNamed(word) ?? []);
    const code = callbacksOf(callee).map(({ file, span }) => this.textOf(file, span));
    const read = REQUEST_PARTS.filter((part) => code.some((text) => new RegExp(`[.'"]${part}\\b`).test(text)));
    return named.length > 0 ? named : read.length > 0 ? read : ['body'];
  }

  private readCall<Found>(
    file: string,
    at: number,
    read: (call: Call, reader: SchemaReader) => Found,
  ): Found | undefined {
    const rules = securityFor(this.graph.file(file) ?? file)?.rules.schemas ?? [];
    if (rules.length === 0) return undefined;
    return this.fold(
      file,
      { start: at, end: at + 1 },
      ([call]) => call && read(call, new SchemaReader(rules, this.textOf)),
    );
  }

  private readonly textOf = (file: string, { start, end }: Span): string =>
    this.graph.textOf(file)?.slice(start, end) ?? '';
}

/** A schema may be given as an option, as in `{ schema }`. */
function schemaIn(value: Constant, reader: SchemaReader): Constraint | undefined {
  return reader.read((value.kind === 'record' && value.entries.get('schema')) || value);
}

/** Undefined unless the schema's fields are parts of a request, each with fields of its own. */
function asRequest({ fields }: Constraint): Constraint | undefined {
  const parts = [...(fields ?? [])].flatMap(([name, schema]) => {
    const part = requestPartNamed(name);
    return part && schema.fields ? [[part, schema] as const] : [];
  });
  return parts.length > 0 ? withFields(parts) : undefined;
}
