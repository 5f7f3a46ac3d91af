// Defines the facts about wiring as the index stores them: as JSON, each with the place that states it.
import type { Fact, FactPlace, Reach } from '../../frameworks/wiring/facts';
import type { StoredHelper, StoredRender } from './templates/stored-facts';

export type StoredFact = UnplacedFact & FactSite;

export type UnplacedFact =
  Exclude<Fact, { kind: 'request' | 'render' | 'helper' }> | StoredRequest | StoredRender | StoredHelper;

export type FactOfKind<Kind extends StoredFact['kind']> = Extract<StoredFact, { kind: Kind }>;

/** A URL without its host and query. Null stands for a piece that is only known at run time. */
export type UrlParts = (string | null)[];

/** A request names its route by `url` or by `routeName`. With neither, it could not be read. */
export interface StoredRequest {
  kind: 'request';
  method?: string | undefined;
  at?: string | undefined;
  url?: UrlParts;
  routeName?: string;
  isLink?: boolean | undefined;
  /** Without it, a link reaches `either`. Anything else is then a mere path, which may mean a route of each kind. */
  reaches?: Reach;
  site?: FactPlace | undefined;
  followsRedirects?: boolean | undefined;
  mayHaveBase?: boolean | undefined;
  /** The request may go to another server, or is one of several that its site may make. */
  isPossible?: boolean;
}

export interface FactSite {
  framework: string;
  file: string;
  /** The file that was being read, if the fact was found in another. */
  statedIn?: string;
  /** The id of the symbol that holds the site, or the file's path. */
  source: string;
  offset: number;
  line: number;
  /** The offset at which the call ends, if the fact has `runsArguments`. */
  end?: number;
  /** See `FrameworkObject.assumes`. */
  assumes?: string | undefined;
  /** The ids of the symbols that run for a request or an event, including those that the arguments name. */
  runs?: readonly string[];
}

export function factsOfKind<Kind extends StoredFact['kind']>(
  facts: readonly StoredFact[],
  kind: Kind,
): FactOfKind<Kind>[] {
  return facts.filter((fact): fact is FactOfKind<Kind> => fact.kind === kind);
}
