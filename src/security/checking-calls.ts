// The calls that give back their input after checking or cleaning it: a schema's parser, a helper that is given a
// schema, and a replacement of dangerous characters.
import { describeTerm, type FlowCall, type Term } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { calleeNameOf, receiverOf } from './callee';
import { HARMLESS, UNCONSTRAINED, constrain, type Constraint } from './constraints';
import type { Refinement } from './guards';
import { placesEqualTo, type Definitions } from './places';
import { isRegexLiteral, kindsSafeWithout, kindsSafeWithoutText } from './regular-expressions';
import type { CallSite } from './sinks';
import {
  CLEAN,
  FACTS,
  bitsOf,
  UNKNOWN_TEXT,
  asText,
  clearKinds,
  concatenate,
  isTainted,
  mergeValues,
  type TaintValue,
} from './taint';

const PARSES = /^(parse(Async)?|validate(Async|Sync)|cast|attempt|assert)$/;
/** These return an object that holds the data, under one of `HOLDERS`. Yup's `validate` returns the data itself. */
const PARSES_SAFELY = /^(safeParse(Async)?|validate)$/;
const HOLDERS = ['data', 'value', 'output'];
/** pydantic's and marshmallow's methods that check data against their class. */
const VALIDATES_MODEL = /^(model_validate(_json)?|parse_obj|parse_raw|loads?)$/;
const STRICT_CONVERSION = /^(int|float|(uuid\.)?UUID(\.fromString)?|(Integer|Long)\.(parse\w+|valueOf))$/;
const REPLACES = /^(replace|replaceAll|sub|ReplaceAllString)$/;

/** The result of a call that parses untrusted data with a schema. Undefined for any other call. */
export function parsedResult(interpreter: CallInterpreter, call: FlowCall, { args }: CallSite): TaintValue | undefined {
  const name = calleeNameOf(call);
  const input = args.find(({ value }) => isTainted(value));
  const schema = input && schemaOf(interpreter, call, name);
  if (!input || !schema) return undefined;
  const data = constrain(input.value, schema, true);
  const passed = [{ place: input.term, constraint: schema }];
  if (!PARSES_SAFELY.test(name)) {
    interpreter.refine(passed);
    return data;
  }
  // These do not throw, so the input has passed only where the result says so.
  interpreter.proofs.set(call, (isSuccess) => (isSuccess ? passed : []));
  const held = HOLDERS.map((key) => [key, data] as const);
  return name === 'validate'
    ? { ...data, fields: new Map([...held, ['error', CLEAN], ...(data.fields ?? [])]) }
    : { taints: [], fields: new Map(held) };
}

/** Applies a schema among a call's arguments to its result, and to the parts in which a helper returns the data. */
export function checkedResult({ flowFile, tracer }: CallInterpreter, call: FlowCall, result: TaintValue): TaintValue {
  if (call.args.length < 2 || !isTainted(result)) return result;
  const schema = tracer.analysis.sources.validation.ofCall(flowFile.file, call.at).argument;
  if (!schema) return result;
  const holders = result.taints.length > 0 ? HOLDERS.map((key) => [key, { taints: result.taints }] as const) : [];
  const parts = [...holders, ...(result.fields ?? [])].map(
    ([key, part]) => [key, isData(key) ? constrain(part, schema, true) : part] as const,
  );
  const checked = { ...result, fields: new Map(parts) };
  return result.taints.length > 0 ? constrain(checked, schema) : checked;
}

/** A statement such as `int(text)` is a check, since the conversion throws on any other text. */
export function provenByConversion({ callee, args }: FlowCall, definitions: Definitions): Refinement[] {
  const isStrict = args.length === 1 && STRICT_CONVERSION.test(describeTerm(callee));
  return isStrict ? placesEqualTo(args[0]!.value, definitions).map((place) => ({ place, constraint: HARMLESS })) : [];
}

/** Whether a call converts its result with a function that it is given: `get("page", type=int)`, `ids.map(Number)`. */
export function isConverted(call: FlowCall): boolean {
  const name = calleeNameOf(call);
  const converter = call.args.find(({ key }, position) =>
    name === 'map' ? position === 0 : key === 'type' && /^get/.test(name),
  );
  return converter?.value.kind === 'name' && /^(int|float|Number|parseFloat|Boolean)$/.test(converter.value.name);
}

/** A helper may return the request's address and headers beside the data that it has checked. */
function isData(key: string): boolean {
  return !/^(raw|req|headers|cookies|url|params$)/i.test(key);
}

/** The result of replacing a constant in untrusted text. Undefined for any other call. */
export function replacedResult(
  { flowFile }: CallInterpreter,
  call: FlowCall,
  { args, receiver = CLEAN }: CallSite,
): TaintValue | undefined {
  const name = calleeNameOf(call);
  const values = args.map(({ value }) => value);
  const isOnText = name.startsWith('replace');
  const text = isOnText ? receiver : values.find(isTainted);
  const pattern = isOnText ? values[0]?.text : (receiver.text ?? values[0]?.text);
  if (!REPLACES.test(name) || !text || !isTainted(text) || pattern === undefined || pattern.includes(UNKNOWN_TEXT))
    return undefined;
  const others = values.filter((each) => each !== text && isTainted(each));
  const isOnce = name === 'replace' && flowFile.rulebook.rules.replacesOnce === true && !isRegexLiteral(pattern);
  const cleared = isOnce
    ? 0
    : kindsSafeAfterReplacing(name, pattern) & ~kindsBroughtBackBy(insertedBy(name, values, receiver));
  const cleaned = clearKinds(asText(concatenate([text])), cleared);
  return others.reduce((all, each) => mergeValues(all, concatenate([each])), cleaned);
}

/** The replacement is the second argument, except in the `sub` of a compiled pattern. */
function insertedBy(name: string, values: TaintValue[], receiver: TaintValue): TaintValue {
  return values[name === 'sub' && receiver.text !== undefined ? 0 : 1] ?? CLEAN;
}

/** A function is taken to escape. A text that is not known may be the separator of folders. */
function kindsBroughtBackBy({ text, routine }: TaintValue): number {
  if (routine) return 0;
  return (
    (/[/\\\0]/.test(text ?? UNKNOWN_TEXT) ? bitsOf(['path']) : 0) |
    (text?.includes('<') ? FACTS.noTag | bitsOf(['xss']) : 0)
  );
}

/** A literal without the flag `g` replaces only its first match. */
function kindsSafeAfterReplacing(name: string, pattern: string): number {
  if (isRegexLiteral(pattern))
    return /g[a-z]*$/.test(pattern.slice(pattern.lastIndexOf('/'))) ? kindsSafeWithout(pattern) : 0;
  return name === 'replace' ? kindsSafeWithoutText(pattern) : kindsSafeWithout(pattern);
}

function schemaOf(interpreter: CallInterpreter, call: FlowCall, name: string): Constraint | undefined {
  const { flowFile, tracer } = interpreter;
  const { validation, declarations } = tracer.analysis.sources;
  const receiver = receiverOf(call);
  if (VALIDATES_MODEL.test(name) && receiver) {
    const named: Term = receiver.kind === 'call' ? receiver.callee : receiver;
    const symbols =
      'at' in named ? [...flowFile.symbolsAt(named.at, 'uses'), ...flowFile.symbolsAt(named.at, 'calls')] : [];
    const model = symbols.find(({ kind }) => kind === 'class');
    return model && declarations.of(model);
  }
  if (!PARSES.test(name) && !PARSES_SAFELY.test(name)) return undefined;
  const known = validation.ofCall(flowFile.file, call.at);
  // A helper's schema is a parameter. Its caller applies what it has passed.
  const isSchema = name.startsWith('safeParse') || (receiver && /schema$/i.test(describeTerm(receiver)));
  return known.receiver ?? known.argument ?? (isSchema ? UNCONSTRAINED : undefined);
}
