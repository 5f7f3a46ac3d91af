// Reads one file's facts about wiring, by applying the rules of frameworks to its calls and declarations.
//
// Two things are followed into the workspace's own functions. A router that is passed to one is mounted on its
// parameter. And a function that sends a request to a URL that it is given is a wrapper, which `wrappers.ts` follows.
import { isLoaded } from '../../frameworks/loading';
import { parameterId, type Call, type Constant } from '../../frameworks/wiring/constant';
import type { Fact } from '../../frameworks/wiring/facts';
import type { CallContext, FileContext } from '../../frameworks/wiring/rules';
import { textsOf, type TextParts } from '../../frameworks/wiring/texts';
import { alternativesOf, callbacksOf, hasApiPath, isElement, symbolsOf } from '../../frameworks/wiring/values';
import { platformOf } from '../../languages/platforms';
import { languageOf } from '../../languages/registry';
import type { PackedSite } from '../../syntax/packing';
import type { CodeFile } from '../resolution/code';
import { readEachCall } from '../resolution/constants';
import type { Context } from '../resolution/context';
import { fileContextOf } from './file-context';
import { objectsOf } from './objects';
import { hasRuleNamed, type PlatformRules } from './rulebook';
import { maySend } from './senders';
import type { FactSite, StoredFact, UnplacedFact } from './stored-facts';
import { storedHelper, storedRender } from './templates/stored-facts';
import { wrappedRenders } from './templates/wrappers';
import { requestsOf } from './urls';
import { factsThroughWrappers } from './wrappers';

/** How many of the workspace's functions may lie between a URL and the client that it is sent with. */
const MAX_WRAPPERS = 4;
/** A function that is given a path without a slash is followed only if its name is like these. */
const REQUEST_NAME = /^(get|post|put|patch|del|delete|head)$|request|fetch|http|api|send/i;
/** So is one that may link to a route by its name. */
const LINK_NAME = /navigate|redirect|router|^go_?to/i;
/** So is a function that is given a value with a name like these. */
const URL_NAME = /url|uri$|endpoint|href|reverse/i;

/** A fact before it is given its place. */
interface Stated {
  framework: string;
  fact: UnplacedFact;
  assumes?: string | undefined;
}

export interface ReadingOptions {
  rules: PlatformRules;
  /** Whether to look for routers and URLs among the arguments of the workspace's own functions. */
  followsCalls: boolean;
  /** The offsets of the file's sites that lead to the workspace, or may. */
  ownSites: ReadonlySet<number>;
}

export function readFacts(
  context: Context,
  file: CodeFile,
  { rules, followsCalls, ownSites }: ReadingOptions,
): StoredFact[] {
  const reader = new FactReader(context, fileContextOf(context, file), rules, followsCalls);
  const inCalls = file.calls.flatMap((site) => {
    const node = file.node(site.written);
    // Most calls are of a library's methods that no rule is about. Only a plain name can be an alias of something else.
    const isOfInterest =
      node.of[1]!.op === 'unknown' ||
      ownSites.has(site.offset) ||
      hasRuleNamed(rules, node.name) ||
      REQUEST_NAME.test(node.name);
    return isOfInterest
      ? readEachCall(context, node, (call) => reader.readSite(call, site, node.op === 'decoration'))
      : [];
  });
  return [...reader.readFile(), ...inCalls];
}

class FactReader {
  constructor(
    private readonly evaluator: Context,
    private readonly file: FileContext,
    private readonly rules: PlatformRules,
    private readonly followsCalls: boolean,
  ) {}

  readFile(): StoredFact[] {
    const { file } = this;
    return this.rules.files
      .filter(({ rule }) => isLoaded(rule, file.path, file.project))
      .flatMap(({ framework, rule }) => this.stated(framework, rule.read(file)))
      .map((stated) => this.placed(stated, { source: file.path, offset: 0, line: 1 }));
  }

  readSite(call: Call, { source: index, offset, line }: PackedSite, isDecorator: boolean): StoredFact[] {
    const source = this.file.symbols[index];
    const context: CallContext = { ...this.file, source, isDecorator };
    const found = this.applyRules(call, context);
    if (found.length === 0 && this.followsCalls)
      found.push(...this.passedRouters(call), ...this.storedRouters(call), ...this.wrappedRequests(call, context));
    if (found.length === 0) found.push(...this.applyElementRules(call, context));
    if (found.length === 0) found.push(...this.wrappedRenders(call, context));
    const site = { source: source?.id ?? this.file.path, offset, line };
    return found.map((stated) => {
      const takesArguments = 'runsArguments' in stated.fact && stated.fact.runsArguments;
      return this.placed(stated, takesArguments ? { ...site, end: call.span.end } : site);
    });
  }

  private applyRules(call: Call, context: CallContext): Stated[] {
    const { calls, objects, reverses, methods } = this.rules;
    const found: Stated[] = [];
    const hasRule = this.hasRuleFor(call);
    for (const { framework, rule } of hasRule ? calls : [])
      if (hasApiPath(call, rule.match)) found.push(...this.stated(framework, rule.read(call, context)));
    for (const { framework, rule } of hasRule ? objects : [])
      if (rule.create && hasApiPath(call, rule.created!))
        found.push(...this.stated(framework, rule.create(call, context)));
    for (const { framework, rule } of hasRule ? reverses : [])
      if (hasApiPath(call, rule.match) && rule.names(call, context).length > 0)
        found.push(...this.stated(framework, [{ kind: 'request', method: undefined, url: call, isLink: true }]));
    for (const { framework, rule, read } of methods.get(call.name) ?? []) {
      for (const object of objectsOf(call.receiver, rule))
        found.push(...this.stated(framework, read(call, object, context), object.assumes));
    }
    return found;
  }

  /** The first rule that knows the element has it. */
  private applyElementRules(call: Call, context: CallContext): Stated[] {
    for (const { framework, rule } of isElement(call) ? this.rules.elements : []) {
      const facts = rule(call, context);
      if (facts.length > 0) return this.stated(framework, facts);
    }
    return [];
  }

  private hasRuleFor({ paths }: Call): boolean {
    return paths.some((path) => hasRuleNamed(this.rules, path.slice(path.lastIndexOf('.') + 1)));
  }

  private passedRouters(call: Call): Stated[] {
    const kinds = this.rules.objects.filter(({ rule }) => rule.isRouter);
    if (kinds.length === 0 || !isOfWorkspace(call)) return [];
    const types = symbolsOf(call.callee).flatMap(({ parameterTypes = [] }) => parameterTypes);
    const taken = kinds.filter(({ rule }) => !rule.parameterType || types.some((it) => rule.parameterType!.test(it)));
    return (taken.length > 0 ? [call.receiver, ...call.arguments.items] : []).flatMap((argument, at) =>
      taken.flatMap(({ framework, rule }) =>
        objectsOf(argument, rule).flatMap(({ id, assumes }) =>
          callbacksOf(call.callee).map((callback): Stated => ({
            framework,
            assumes,
            fact: { kind: 'mount', parent: id, child: parameterId(callback, at - 1), isSameRouter: true },
          })),
        ),
      ),
    );
  }

  /** A router that a struct's literal is given is mounted on that field. */
  private storedRouters(call: Call): Stated[] {
    if (!languageOf(this.file)?.semantics?.hasStructLiterals || !isOfWorkspace(call)) return [];
    const kinds = this.rules.objects.filter(({ rule }) => rule.isRouter);
    return [...call.arguments.entries].flatMap(([name, value]) =>
      kinds.flatMap(({ framework, rule }) =>
        objectsOf(value, rule).flatMap(({ id: parent }) =>
          symbolsOf(this.file.memberOf(call, name)).map(({ id }): Stated => ({
            framework,
            fact: { kind: 'mount', parent, child: id, isSameRouter: true },
          })),
        ),
      ),
    );
  }

  private wrappedRequests(call: Call, context: CallContext): Stated[] {
    return factsThroughWrappers<Stated>(call, {
      wrappersOf: (each, depth) =>
        depth <= MAX_WRAPPERS && isOfWorkspace(each) && mayTakePath(each)
          ? callbacksOf(each.callee).filter((callback) =>
              maySend(this.evaluator, this.rules, callback, MAX_WRAPPERS - depth),
            )
          : [],
      read: (each, wrapped) => {
        const found = this.applyRules(each, { ...context, isDecorator: false });
        if (found.length === 0) found.push(...wrapped());
        if (found.length === 0) found.push(...this.applyElementRules(each, context));
        return found.filter(({ fact }) => fact.kind === 'request');
      },
      ofCaller(given, own) {
        const known = new Set(own.map(keyOf));
        // A wrapper may send the same request in each of its branches.
        return given.filter((each) => !known.has(keyOf(each)) && known.add(keyOf(each)));
      },
    });
  }

  private wrappedRenders(call: Call, context: CallContext): Stated[] {
    if (!platformOf(this.file)?.templateSyntax) return [];
    let framework = '';
    const renders = wrappedRenders(this.evaluator, call, (inner) =>
      this.applyRules(inner, { ...context, isDecorator: false }).flatMap(({ fact, ...origin }) => {
        if (fact.kind === 'render') framework = origin.framework;
        return fact.kind === 'render' ? fact : [];
      }),
    );
    return renders.map((fact) => ({ framework, fact }));
  }

  private stated(framework: string, facts: Fact[], assumes?: string): Stated[] {
    return facts
      .flatMap((fact): UnplacedFact[] => {
        if (fact.kind === 'request') return requestsOf(fact, (value) => this.routeNamesOf(value));
        return [fact.kind === 'render' ? storedRender(fact) : fact.kind === 'helper' ? storedHelper(fact) : fact];
      })
      .map((fact) => ({ framework, fact, assumes }));
  }

  private routeNamesOf(value: Constant): string[] {
    if (value.kind !== 'call') return [];
    return this.rules.reverses.flatMap(({ rule }) =>
      hasApiPath(value, rule.match) ? rule.names(value, this.file) : [],
    );
  }

  private placed({ fact, ...origin }: Stated, site: Pick<FactSite, 'source' | 'offset' | 'line' | 'end'>): StoredFact {
    const symbol = 'at' in fact ? this.file.symbols.find(({ id }) => id === fact.at) : undefined;
    const place = symbol ? { source: symbol.id, offset: symbol.nameStart, line: symbol.lineStart } : site;
    const { path } = this.file;
    const found = 'site' in fact ? fact.site : undefined;
    const elsewhere = found?.file !== undefined && found.file !== path && { source: found.file, statedIn: path };
    return { ...fact, ...origin, file: path, ...place, ...found, ...elsewhere };
  }
}

function keyOf({ fact }: Stated): string {
  return JSON.stringify(fact);
}

/** What a library's function has returned, as `useCallback` does, may be the workspace's function too. */
function isOfWorkspace({ callee }: Call): boolean {
  return (
    callee.kind !== 'reference' ||
    callee.symbols.length > 0 ||
    !callee.paths.some((path) => /^[^?]/.test(path) && !path.includes('::') && !path.endsWith('()'))
  );
}

/** A component may link to a path that it is given. One that is named like a link may also take a route's name. */
function mayTakeLocation({ name, arguments: { items } }: Call): boolean {
  const props = items[0]?.kind === 'record' ? [...items[0].entries] : [];
  return /link>$/i.test(name) || props.some(([key, value]) => /^(to|href)$/.test(key) || textsOf(value).some(hasSlash));
}

function hasSlash(parts: TextParts): boolean {
  return parts.some((part) => typeof part === 'string' && /^\S*\/\S*$/.test(part));
}

/** A quick test, which keeps most functions from being read. */
function mayTakePath(call: Call): boolean {
  if (isElement(call)) return mayTakeLocation(call);
  const hasRequestName = REQUEST_NAME.test(call.name) || LINK_NAME.test(call.name);
  const isPath = (value: Constant): boolean => {
    if (value.kind === 'record')
      return [...value.entries.values()].some((each) => each.kind === 'text' && isPath(each));
    if (value.kind === 'call' || value.kind === 'reference')
      return URL_NAME.test(value.name) || (value.kind === 'call' && hasRequestName);
    return value.kind === 'text' && (hasRequestName || hasSlash(value.parts));
  };
  const { items, entries } = call.arguments;
  return [...items, ...entries.values()].some(
    (each) => isPath(each) || (each.kind !== 'call' && alternativesOf(each).some(isPath)),
  );
}
