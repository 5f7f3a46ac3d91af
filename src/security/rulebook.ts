// A language's rules together with the user's, ready to be matched against API paths.
import type { FlowKind } from '../base/finding-terms';
import type { Config } from '../config/config-schema';
import { apiPathPattern } from '../languages/api-path-patterns';
import type {
  FillRule,
  HandlerRule,
  PatternRule,
  SanitiserRule,
  SecurityRules,
  SinkRule,
  SourceRule,
  TypeKind,
} from '../languages/security-rules';

/** All the rules that match a site. */
export interface MatchedRules {
  sources: SourceRule[];
  handlers: HandlerRule[];
  sinks: SinkRule[];
  patterns: PatternRule[];
  sanitisers: SanitiserRule[];
  fillers: FillRule[];
  /** The kind of the value's declared type. */
  type: TypeKind | undefined;
  /** The call passes its arguments on to its result. */
  isCarrier: boolean;
  /** The call never returns. */
  isExit: boolean;
}

export class Rulebook {
  readonly rules: SecurityRules;
  private readonly expressions = new Map<string, RegExp>();
  private readonly known = new Map<string, MatchedRules>();

  constructor(builtIn: SecurityRules, configured: Config['security']) {
    const sinks = configured.sinks.flatMap(({ match, kind, arguments: taken }) => {
      return kindsOf([kind]).map((each) => ({ match, kind: each, takes: taken.join(' ') }));
    });
    this.rules = {
      ...builtIn,
      sources: [...builtIn.sources, ...configured.sources.map((match) => ({ match, isStructured: true }))],
      sinks: [...builtIn.sinks, ...sinks],
      sanitisers: [
        ...builtIn.sanitisers,
        ...configured.sanitisers.map(({ match, clears }) => ({ match, clears: clears && kindsOf(clears) })),
      ],
    };
  }

  matching(paths: readonly string[]): MatchedRules {
    const key = paths.join(' ');
    let matches = this.known.get(key);
    if (!matches) this.known.set(key, (matches = this.search(paths)));
    return matches;
  }

  private search(paths: readonly string[]): MatchedRules {
    const fits = ({ match }: { match: string }): boolean => paths.some((path) => this.compiled(match).test(path));
    const outsidePaths = paths.filter((path) => !path.startsWith('?') && !path.includes('::'));
    const { sources, handlers, sinks, patterns, sanitisers, fillers = [], types, carriers, exits } = this.rules;
    return {
      sources: sources.filter(fits),
      handlers: handlers.filter(fits),
      sinks: sinks.filter(fits),
      // Every known path must match: a function that is picked from a table may never be the weak one.
      patterns: patterns.filter(
        (rule) => fits(rule) && outsidePaths.every((path) => this.compiled(rule.match).test(path)),
      ),
      sanitisers: sanitisers.filter(fits),
      fillers: fillers.filter(fits),
      type: types && (['text', 'harmless', 'object'] as const).find((kind) => fits({ match: types[kind] })),
      isCarrier: fits({ match: carriers }),
      isExit: fits({ match: exits }),
    };
  }

  private compiled(pattern: string): RegExp {
    let expression = this.expressions.get(pattern);
    if (!expression) this.expressions.set(pattern, (expression = apiPathPattern(pattern)));
    return expression;
  }
}

/** The config has one kind of NoSQL injection, which stands for both the object kind and the text kind. */
function kindsOf(kinds: readonly FlowKind[]): FlowKind[] {
  return kinds.flatMap((kind): FlowKind[] => (kind === 'nosql' ? ['nosql', 'nosql_text'] : [kind]));
}
