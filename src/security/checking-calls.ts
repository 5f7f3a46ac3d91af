// The calls that give back their input after checking or cleaning it: a schema's parser, a helper that is given a
// schema, and a replacement of dangerous characters.
import { describeTerm, type FlowCall, type Term } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { calleeNameOf, receiverOf } from './callee';
import { UNCONSTRAINED, constrain, type Constraint } from './constraints';
import { isRegexLiteral, kindsSafeWithout, kindsSafeWithoutText } from './regular-expressions';
import type { CallSite } from './sinks';
import { CLEAN, UNKNOWN_TEXT, asText, clearKinds, concatenate, isTainted, mergeValues, type TaintValue } from './taint';

const PARSES = /^(parse(Async)?|validate(Async|Sync)|cast|attempt|assert)$/;
/** These return an object that holds the data, under one of `HOLDERS`. Yup's `validate` returns the data itself. */
const PARSES_SAFELY = /^(safeParse(Async)?|validate)$/;
const HOLDERS = ['data', 'value', 'output'];
/** pydantic's and marshmallow's methods that check data against their class. */
const VALIDATES_MODEL = /^(model_validate(_json)?|parse_obj|parse_raw|loads?)$/;
const REPLACES = /^(replace|replaceAll|sub|ReplaceAllString)$/;

/** The result of a call that parses untrusted data with a schema. Undefined for any other call. */
export function parsedResult(interpreter: CallInterpreter, call: FlowCall, { args }: CallSite): TaintValue | undefined {
  const name = calleeNameOf(call);
  const input = args.find(({ value }) => isTainted(value));
  const schema = input && schemaOf(interpreter, call, name);
  if (!input || !schema) return undefined;
  const data = constrain(input.value, schema, true);
  interpreter.refine([{ place: input.term, constraint: schema }]);
  if (!PARSES_SAFELY.test(name)) return data;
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

/** A helper may return the request's address and headers beside the data that it has checked. */
function isData(key: string): boolean {
  return !/^(raw|req|headers|cookies|url|params$)/i.test(key);
}

/** The result of replacing a constant in untrusted text. Undefined for any other call. */
export function replacedResult(call: FlowCall, { args, receiver = CLEAN }: CallSite): TaintValue | undefined {
  const name = calleeNameOf(call);
  const values = args.map(({ value }) => value);
  const isOnText = name.startsWith('replace');
  const text = isOnText ? receiver : values.find(isTainted);
  const pattern = isOnText ? values[0]?.text : (receiver.text ?? values[0]?.text);
  if (!REPLACES.test(name) || !text || !isTainted(text) || pattern === undefined || pattern.includes(UNKNOWN_TEXT))
    return undefined;
  const others = values.filter((each) => each !== text && isTainted(each));
  const cleaned = clearKinds(asText(concatenate([text])), kindsSafeAfterReplacing(name, pattern));
  return others.reduce((all, each) => mergeValues(all, concatenate([each])), cleaned);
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
