// Builds the terms of the flow form: see `syntax/flow.ts`.
import type { Word } from '../syntax/facts-builder';
import {
  EMPTY,
  RECEIVER,
  offsetOf,
  type FlowCall,
  type FlowEntry,
  type FlowName,
  type Term,
  type FlowTest,
} from '../syntax/flow';
import type { Span } from '../syntax/symbols';

export function sequence(steps: Term[], result?: Term): Term {
  return { kind: 'sequence', steps: steps.filter((step) => step !== EMPTY), result };
}

export function literal(text: string): Term {
  return { kind: 'literal', text };
}

export function receiver({ text, start }: Word): FlowName {
  return { kind: 'name', name: text, variable: RECEIVER, at: start };
}

export function memberOf(object: Term, { text, start }: Word): Term {
  return { kind: 'member', object, name: text, at: start };
}

/** `object[key]`. */
export function subscript(object: Term, key: Term, at: number): Term {
  if (key.kind === 'literal') return memberOf(object, { text: key.text, start: at });
  return { kind: 'item', object, key };
}

export function assignment(target: Term, value: Term, { start }: Pick<Span, 'start'>): Term {
  return { kind: 'assign', target, value, at: start };
}

export function callOf(callee: Term, given: FlowEntry[], node: Span): FlowCall {
  return {
    kind: 'call',
    callee,
    args: given,
    at: callee.kind === 'name' || callee.kind === 'member' ? callee.at : node.start,
  };
}

/** A call that the source does not spell out, of a method that the scan knows by its name. */
export function knownCall(object: Term, name: string, ...values: Term[]): Term {
  const at = offsetOf(values[0] ?? object);
  const callee: Term = { kind: 'member', object, name, at: -1 };
  return { kind: 'call', callee, args: values.map((value) => ({ value, at })), at: -1 };
}

/** Notes the name under which the scan knows a method, if `meanings` has one for it. */
export function withMeaning(callee: Term, meanings: ReadonlyMap<string, string>): Term {
  return callee.kind === 'member' ? { ...callee, meaning: meanings.get(callee.name) } : callee;
}

export function joined(parts: Term[]): Term {
  return { kind: 'join', parts };
}

/** Reads the escapes of a string in the style of C, as far as a query or a regular expression needs them. */
export function unescaped(text: string): string {
  return text.replace(/\\([\\"'nrt])/g, (_, sign: string) => (/\w/.test(sign) ? ' ' : sign));
}

export function listOf(items: Omit<FlowEntry, 'key'>[]): Term {
  // Each item's key is its position. From the first spread on, the positions are not known.
  const firstSpread = items.findIndex(({ isSpread }) => isSpread);
  const entries = items.map((item, i) => ({
    ...item,
    key: firstSpread < 0 || i < firstSpread ? String(i) : undefined,
  }));
  return { kind: 'record', entries, isList: true };
}

export function test(operator: FlowTest['operator'], ...parts: Term[]): Term {
  return { kind: 'test', operator, parts };
}

export function choice(condition: Term, then: Term, otherwise: Term = EMPTY): Term {
  return { kind: 'choice', condition, then, otherwise };
}

export function leave(how: (Term & { kind: 'leave' })['how'], value: Term, { start }: Span): Term {
  return { kind: 'leave', how, value, at: start };
}

/** A loop that may not run at all. */
export function loop(condition: Term, ...steps: Term[]): Term {
  return { kind: 'loop', body: choice(condition, sequence(steps)), repeats: true };
}

/** One case of a `switch`. */
export interface SwitchCase {
  /** Undefined for the default case. */
  labels: Term[] | undefined;
  body: Term;
  /** Whether the case has no statements, and so shares those of the next case. */
  isEmpty?: boolean;
}

/**
 * Turns a `switch` into a chain of choices. A case that has statements is taken to end there, even if it falls through.
 */
export function switchOn(subject: Term, cases: readonly SwitchCase[]): Term {
  let chain: Term = cases.find(({ labels }) => !labels)?.body ?? EMPTY;
  let body: Term = EMPTY;
  // The chain is built from the last case to the first, so an empty case finds the next one's statements in `body`.
  for (const each of cases.toReversed()) {
    if (!each.isEmpty) body = each.body;
    const labels = each.labels?.map((value) => ({ value, at: -1 }));
    if (labels) chain = choice(test('in', subject, listOf(labels)), body, chain);
  }
  // A loop that runs once gives the `break` statements of the cases something to leave.
  return { kind: 'loop', body: chain, repeats: false };
}

/** Runs the body of the first case whose condition holds, in a statement that `break` can leave. */
export function firstCase(cases: readonly [condition: Term, body: Term][], otherwise = EMPTY): Term {
  const body = cases.reduceRight((rest, [condition, then]) => choice(condition, then, rest), otherwise);
  return { kind: 'loop', body, repeats: false };
}
