// The sinks that lie outside code: a template's raw outputs, and the splices in a mapper's statements. A call reaches
// them with the parts of its arguments that they name.
import { groupBy } from '../base/collections';
import type { Graph } from '../graph/graph';
import { factsOfKind, type FactOfKind } from '../graph/wiring/stored-facts';
import type { Mapper, SinkRule, Splice } from '../languages/security-rules';
import { describeTerm } from '../syntax/flow';
import type { FlowFile } from './flow-file';
import { ScannedFile } from './scanned-file';
import { rulesAt, takenBy, valuesAt, type CallSite, type SinkWithValue } from './sinks';
import {
  CLEAN,
  fieldOf,
  isTainted,
  mergeAll,
  NEEDS_OBJECT,
  UNKNOWN_TEXT,
  withField,
  withStep,
  type TaintValue,
} from './taint';
import { Templates, type PrintedPart } from './templates';
import type { ScanReport } from './vulnerabilities';

/** The confidence for a template that a call names, for one that may be another, and for data behind an unknown filter. */
const CONFIDENCE = { named: 1, possible: 0.85, filtered: 0.6 };
/** What a template reads of the request by itself: in Flask, Starlette, Django, Express and Thymeleaf. */
const REQUEST_IN_TEMPLATE =
  /^(request\.(args|form|values|cookies|headers|query_params|path_params|GET|POST|COOKIES)|req\.(query|body|params)|param)\./;
/** Of the functions that may call one which fills a model, only this many are asked what they render. */
const MAX_CALLERS = 20;

type Render = FactOfKind<'render'>;

export class DocumentSinks {
  private readonly templates: Templates;
  private readonly statements = new Map<Mapper, Map<string, { source: ScannedFile; splices: Splice[] }>>();
  private renders?: Map<string, Render[]>;

  constructor(private readonly graph: Graph) {
    this.templates = new Templates(graph);
  }

  /** Returns the sinks that a site reaches, each with the value that arrives there. */
  behind(site: CallSite, flowFile: FlowFile): SinkWithValue[] {
    if (!site.args.some(({ value }) => isTainted(value)) && !isTainted(site.receiver ?? CLEAN)) return [];
    const rules = rulesAt(site);
    const wired =
      site.isAssignment || site.isResult
        ? []
        : this.rendersIn(flowFile.file).filter(({ offset }) => offset === site.at);
    const escapes = (path: string): boolean =>
      rules.every(({ template }) => template?.escapes?.(path, () => this.codeAround(flowFile)) ?? true);
    const rendered = [
      { templates: this.templatesOf(wired), context: contextOfArguments(site), confidence: CONFIDENCE.named },
      ...rules.flatMap((rule) =>
        rule.template && rule.takes && !rule.template.component ? this.renderedBy(rule, site, flowFile) : [],
      ),
    ];
    const outputs = rendered.flatMap(({ templates, context, confidence }) =>
      templates.flatMap((path) => {
        const given = withStep(context, () => flowFile.step(site.at, `passed to the template ${path}`));
        const isEscaped = escapes(path);
        const parts = this.templates.printedBy(path).filter(({ isMarkedSafe }) => isMarkedSafe || !isEscaped);
        return parts.map((part) => ({ sink: sinkOf(part, confidence), value: part.path.reduce(fieldOf, given) }));
      }),
    );
    return [
      ...outputs,
      ...rules.flatMap((rule) => (rule.mapper ? this.splicesOf(rule, rule.mapper, site, flowFile) : [])),
    ];
  }

  /** Reports the templates that print a part of the request which they read by themselves. */
  reportRequestsInTemplates(report: ScanReport, isWanted: (file: string) => boolean): void {
    for (const part of this.templates
      .withRawOutput()
      .filter(isWanted)
      .flatMap((path) => this.templates.printedBy(path))) {
      const origin = part.path.join('.');
      if (!part.isMarkedSafe || !REQUEST_IN_TEMPLATE.test(origin)) continue;
      const step = part.template.step(part.at, `${origin} is untrusted`);
      const taint = { origin, clearedKinds: NEEDS_OBJECT, confidence: 1, textBefore: '', steps: [step] };
      report.addFlow(sinkOf(part, CONFIDENCE.possible), taint, step);
    }
  }

  private renderedBy(
    rule: SinkRule,
    site: CallSite,
    flowFile: FlowFile,
  ): { templates: string[]; context: TaintValue; confidence: number } {
    const { name, variable, isGlobal } = rule.template!;
    const textAt = (taken: string): string => valuesAt(taken, site)[0]?.text ?? UNKNOWN_TEXT;
    const value = mergeAll(takenBy(rule, site));
    const key = isGlobal ? site.name.split('.').at(-1) : variable && textAt(variable);
    const context = key === undefined ? value : withField(CLEAN, key, value);
    if (!isTainted(context)) return { templates: [], context, confidence: 0 };
    if (name === undefined) {
      const templates = isGlobal
        ? this.templates.withRawOutput()
        : this.templatesOf(this.rendersAround(flowFile, site.at));
      return { templates, context, confidence: CONFIDENCE.possible };
    }
    const parts = textAt(name)
      .split(/(\0)/)
      .map((part) => (part === UNKNOWN_TEXT ? null : part));
    return { templates: this.templates.named([parts], flowFile.file), context, confidence: CONFIDENCE.named };
  }

  private rendersIn(file: string): Render[] {
    this.renders ??= groupBy(factsOfKind(this.graph.wiring().facts, 'render'), (fact) => fact.file);
    return this.renders.get(file) ?? [];
  }

  /** What the function at an offset renders, or else its callers, or else its class. */
  private rendersAround(flowFile: FlowFile, at: number): Render[] {
    const own = flowFile.functionAt(at);
    if (!own) return [];
    const callers = this.graph
      .referencesTo(own.id)
      .filter(({ type }) => type === 'calls')
      .slice(0, MAX_CALLERS);
    const owner = this.graph.symbolsIn(own.file)[own.parent];
    const of = (file: string, id: string | undefined): Render[] =>
      this.rendersIn(file).filter(({ source }) => source === id);
    const choices = [
      of(own.file, own.id),
      callers.flatMap(({ file, source }) => of(file, source)),
      of(own.file, owner?.id),
    ];
    return choices.find((each) => each.length > 0) ?? [];
  }

  private templatesOf(renders: readonly Render[]): string[] {
    return [...new Set(renders.flatMap(({ names, file, suffix }) => this.templates.named(names, file, suffix)))];
  }

  private codeAround({ file, text }: FlowFile): string[] {
    return [text, ...this.graph.linkedFiles(file, 'outgoing').map(({ path }) => this.graph.textOf(path) ?? '')];
  }

  private splicesOf(rule: SinkRule, mapper: Mapper, site: CallSite, flowFile: FlowFile): SinkWithValue[] {
    return flowFile.symbolsAt(site.at, 'calls').flatMap((symbol) => {
      if (this.graph.symbolsIn(symbol.file)[symbol.parent]?.kind !== 'interface') return [];
      const own = new ScannedFile(symbol.file, this.graph.textOf(symbol.file) ?? '', this.graph);
      const method = mapper.readMethod(own.text, symbol);
      const { source, splices } = this.statementsOf(mapper).get(method.id) ?? { source: own, splices: method.splices };
      return splices.flatMap(({ at, path }) =>
        valuesAt(method.bind(path).join('.'), site).map((value) => ({
          sink: { rule, flowFile: source, at, name: `\${${path.join('.')}}` },
          value: withStep(value, () => flowFile.step(site.at, `passed to ${symbol.qualifiedName}`)),
        })),
      );
    });
  }

  private statementsOf(mapper: Mapper): Map<string, { source: ScannedFile; splices: Splice[] }> {
    if (!this.statements.has(mapper)) {
      const files = this.graph.otherFiles().filter(({ path }) => mapper.files.test(path));
      const statements = files.flatMap(({ path }) => {
        const source = new ScannedFile(path, this.graph.textOf(path) ?? '', this.graph);
        return Array.from(mapper.readFile(source.text), ([id, splices]) => [id, { source, splices }] as const);
      });
      this.statements.set(mapper, new Map(statements));
    }
    return this.statements.get(mapper)!;
  }
}

function sinkOf({ template, at, path, isDoubtful }: PrintedPart, confidence: number): SinkWithValue['sink'] {
  const rule = { match: '', kind: 'xss', confidence: confidence * (isDoubtful ? CONFIDENCE.filtered : 1) } as const;
  return { rule, flowFile: template, at, name: `the raw output of ${path.join('.')}` };
}

/** A call that the graph knows to render has its context in its keywords, and in its last argument but the request. */
function contextOfArguments({ args }: CallSite): TaintValue {
  const others = args.filter(({ term }) => !/(^|\.)request$/.test(describeTerm(term)));
  const last = others.findLast(({ key, isSpread }) => key === undefined && !isSpread);
  const dictionaries = others.filter(
    (each) =>
      each.isSpread ||
      each.key === 'context' ||
      (each === last && (each.value.fields !== undefined || each.value.text === undefined)),
  );
  const whole = mergeAll(dictionaries.map(({ value }) => value));
  return others.reduce(
    (context, { key, value }) => (key && key !== 'context' ? withField(context, key, value) : context),
    whole,
  );
}
