// Where untrusted data comes from: members of a request, and the parameters that a framework fills. It arrives with the
// constraints of the route's path, of its middleware and of the declared types.
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import type { Route } from '../graph/wiring/routes';
import type { HandlerRule, SourceTraits } from '../languages/security-rules';
import {
  describeTerm,
  type FlowCall,
  type FlowMember,
  type FlowName,
  type FlowParameter,
  type Routine,
} from '../syntax/flow';
import { ANY_TEXT, HARMLESS, UNCONSTRAINED, both, constrain, either, withFields, type Constraint } from './constraints';
import { Declarations } from './declarations';
import type { FlowFile } from './flow-file';
import { Handlers } from './handlers';
import { CLEAN, NEEDS_OBJECT, bitsOf, fieldOf, isTainted, withField, type TaintValue } from './taint';
import { Validation } from './validation';

/** The confidence for a parameter that is untrusted only because its callers are unknown. */
const UNKNOWN_CALLER_CONFIDENCE = 0.8;
/** The names under which frameworks keep the parameters of a route's path. */
const PATH_PARAMETERS = ['params', 'kwargs', 'view_args', 'path_params'];
/** The members by which a view class names the form or the serialiser that it hands to its methods. */
const FORM_CLASS = /^(form|serializer)_class$/;

export class Sources {
  readonly handlers: Handlers;
  readonly declarations: Declarations;
  readonly validation: Validation;

  constructor(private readonly graph: Graph) {
    this.handlers = new Handlers(graph);
    this.declarations = new Declarations(graph);
    this.validation = new Validation(graph);
  }

  /** Undefined unless the term is a source. `request` is what holds for the request that is being handled. */
  valueOf(flowFile: FlowFile, term: FlowMember | FlowName, request: Constraint): TaintValue | undefined {
    const rule = flowFile.rulesFor(term).sources.toSorted((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1))[0];
    if (!rule) return undefined;
    const value = untrustedValue(flowFile, term.at, describeTerm(term), rule);
    if (!rule.isValidated) return constrain(value, request.fields?.get(term.name) ?? UNCONSTRAINED);
    const form = term.kind === 'member' && this.constraintOfForm(flowFile, term);
    return constrain(value, form || [...(request.fields?.values() ?? [])].reduce(both, UNCONSTRAINED));
  }

  /** What holds for the request of a handler, on each of its routes. */
  requestOf(flowFile: FlowFile, routine: Routine): Constraint {
    const { routes, registrations } = this.handlers.of(flowFile, routine);
    if (routes.length + registrations.length === 0) return UNCONSTRAINED;
    const path = constraintOfPaths(routes);
    const checks = registrations.map((each) => this.validation.ofRoute(each));
    const checked = checks.length > 0 ? checks.reduce(either) : UNCONSTRAINED;
    return both(checked, withFields(PATH_PARAMETERS.map((name) => [name, path])));
  }

  /** Returns a tainted value if a framework fills the parameter from a request, and otherwise undefined. */
  valueOfParameter(flowFile: FlowFile, routine: Routine, parameter: FlowParameter): TaintValue | undefined {
    const { rules, routes } = this.handlers.of(flowFile, routine);
    const own = parameter.decorators.flatMap((each) => flowFile.rulesFor(each).handlers);
    const position = routine.parameters.indexOf(parameter);
    const rule = [...own.filter(({ on }) => on === 'parameter'), ...rules].find(
      (each) => fills(each, position, parameter, routes) && !this.isExcepted(flowFile, each, parameter),
    );
    if (!rule) return undefined;
    const value = filledValue(flowFile, rule, parameter, position);
    if (rule.fills) return constrain(value, this.requestOf(flowFile, routine));
    const path = constraintOfPaths(routes);
    const declared = parameter.span ? this.declarations.at(flowFile.file, parameter.span) : UNCONSTRAINED;
    const inPath = parameter.isRest ? path : path.fields?.get(parameter.name.name);
    return constrain(value, both(declared, inPath ?? UNCONSTRAINED));
  }

  /** The arguments with which a framework calls a function that is passed to it. Undefined if it has no such rule. */
  argumentsOfCallback(flowFile: FlowFile, call: FlowCall, names: readonly FlowName[]): TaintValue[] | undefined {
    const [event] = call.args;
    const rule = flowFile
      .rulesFor(call)
      .handlers.find((each) => each.on === 'callback' && this.handlers.appliesIn(flowFile, each));
    if (!rule || (event?.value.kind === 'literal' && rule.exceptNames?.test(event.value.text))) return undefined;
    const input = this.validation.ofChain(flowFile.file, call.at);
    return names.map((name, position) =>
      constrain(
        filledValue(flowFile, rule, { name }, position),
        input ? withFields([['input', input]]) : UNCONSTRAINED,
      ),
    );
  }

  private isExcepted({ file }: FlowFile, { except, exceptNames }: HandlerRule, parameter: FlowParameter): boolean {
    const { name, declared, decorators, span } = parameter;
    if (exceptNames?.test(name.name)) return true;
    const aliases = except && span ? this.declarations.aliasesIn(file, span) : [];
    const written = [declared, ...decorators.map((each) => `@${describeTerm(each)}`), ...aliases];
    return except?.test(written.join(' ')) ?? false;
  }

  /** What the object of a member is declared with: its class, its declaration as a field, or the form of the view around it. */
  private constraintOfForm(flowFile: FlowFile, member: FlowMember): Constraint | undefined {
    const { object } = member;
    if (object.kind !== 'name' && object.kind !== 'member') return undefined;
    const fields = flowFile.symbolsAt(object.at, 'uses').filter(({ parent }) => parent >= 0);
    const declared = [...this.classesWith(flowFile, member), ...fields, ...this.formClassesAround(flowFile, object.at)];
    return declared[0] && this.declarations.of(declared[0]);
  }

  private classesWith(flowFile: FlowFile, member: FlowMember): GraphSymbol[] {
    return flowFile.pathsOf(member).flatMap((path) => {
      const [, file = '', name] = /^(.+)::([\w.]+)\(\)\.\w+$/.exec(path) ?? [];
      return this.graph.symbolsIn(file).filter(({ qualifiedName }) => qualifiedName === name);
    });
  }

  private formClassesAround(flowFile: FlowFile, at: number): GraphSymbol[] {
    const owner = this.graph.symbolsIn(flowFile.file)[flowFile.functionAt(at)?.parent ?? -1];
    return owner ? this.declarations.membersOf(owner).filter(({ name }) => FORM_CLASS.test(name)) : [];
  }
}

export function valueFromUnknownCaller(flowFile: FlowFile, parameter: FlowParameter): TaintValue {
  return filledValue(flowFile, { confidence: UNKNOWN_CALLER_CONFIDENCE }, parameter, 0);
}

function fills(rule: HandlerRule, position: number, { name, isRest }: FlowParameter, routes: Route[]): boolean {
  if (rule.onlyNames && !rule.onlyNames.test(name.name)) return false;
  if (rule.on === 'first parameter' && !rule.fills) return position > 0;
  if (rule.isPathOnly) return isRest || (constraintOfPaths(routes).fields?.has(name.name) ?? false);
  return !rule.fills || partsAt(rule, position).length > 0;
}

function partsAt({ fills: parts = [] }: Pick<HandlerRule, 'fills'>, position: number): [string[], SourceTraits][] {
  return parts.flatMap(({ at, ...traits }) =>
    at.split(' ').flatMap((each): [string[], SourceTraits][] => {
      const [head, ...keys] = each.split('.');
      return head === String(position) || head === '*' ? [[keys, traits]] : [];
    }),
  );
}

function filledValue(
  flowFile: FlowFile,
  rule: SourceTraits & Pick<HandlerRule, 'fills'>,
  { name }: Pick<FlowParameter, 'name'>,
  position: number,
): TaintValue {
  const whole = name.name ? `parameter ${name.name}` : 'a parameter';
  if (!rule.fills) return untrustedValue(flowFile, name.at, whole, rule);
  return partsAt(rule, position).reduce((value: TaintValue, [keys, traits]) => {
    const origin = keys.length > 0 ? [name.name, ...keys].filter(Boolean).join('.') : whole;
    return withPart(value, keys, untrustedValue(flowFile, name.at, origin, { ...rule, ...traits }));
  }, CLEAN);
}

function withPart(value: TaintValue, [key, ...rest]: string[], part: TaintValue): TaintValue {
  if (key === undefined) return isTainted(value) ? { ...value, taints: part.taints } : part;
  return withField(value, key, withPart(fieldOf(value, key), rest, part));
}

/** A parameter of a path is harmless if every route that has it converts it to a number, a UUID or a slug. */
function constraintOfPaths(routes: readonly Route[]): Constraint {
  const fields = new Map<string, Constraint>();
  for (const part of routes.flatMap(({ pattern }) => pattern)) {
    if (typeof part === 'string') continue;
    const isConverted = part.accepts === 'number' || part.accepts === 'uuid' || part.accepts === 'slug';
    fields.set(part.name, isConverted ? (fields.get(part.name) ?? HARMLESS) : ANY_TEXT);
  }
  return withFields(fields);
}

export function untrustedValue(
  flowFile: FlowFile,
  at: number,
  origin: string,
  { confidence = 1, isStructured, isOwnAddress, clears = [] }: SourceTraits,
): TaintValue {
  const steps = [flowFile.step(at, `${origin} is untrusted`)];
  const clearedKinds = bitsOf(clears) | (isStructured ? 0 : NEEDS_OBJECT);
  return { taints: [{ origin, clearedKinds, confidence, textBefore: '', steps, isOwnAddress }] };
}
