// Defines what the rules of frameworks say about a file. Each fact is plain data, and names what it is joined with by
// a key: a router's id, a route's name, or the name of an event. `graph/wiring/` joins the facts of all files into edges.
import type { Constant } from './constant';
import type { PathPattern } from './paths';
import type { HelperFact, RenderFact } from './template-facts';

export type Fact =
  | RouteFact
  | RouterFact
  | MountFact
  | MiddlewareFact
  | RequestFact
  | ProvideFact
  | ConsumeFact
  | EdgeFact
  | RenderFact
  | HelperFact;

export interface FactPlace {
  /** By default it is the file that is being read. A table of routes may be written in another than its router. */
  file?: string;
  offset: number;
  line: number;
}

interface Placed {
  /** The id of the symbol that states the fact. By default it is stated at the call that the rule has matched. */
  at?: string | undefined;
  /** Where the rule has found the fact in the text. */
  site?: FactPlace | undefined;
}

interface EdgeStart extends Placed {
  /** The id of a symbol in any file. The edge then starts at that symbol's name, and not at the fact's own place. */
  from?: string;
}

/** The code that runs for a request, besides its handler. */
interface OnTheWay {
  /** The ids of symbols. */
  runs?: readonly string[];
  /** All that the call's arguments name runs for a request, and not when the call is made. */
  runsArguments?: boolean;
}

export interface RouteFact extends Placed, OnTheWay {
  kind: 'route';
  /** The id of the router. Any text will do, if the other facts about that router have the same. */
  router: string;
  /** In capitals. The list is empty if the route takes any method. */
  methods: readonly string[];
  path: PathPattern;
  /** The id of a symbol or a file. Without one, the handler has no name, and the file of the fact stands for it. */
  handler: string | undefined;
  /** The name by which code asks for the route's URL. */
  name?: string | undefined;
  /** Capital and small letters are the same in its path. */
  ignoresCase?: boolean;
  /** The route exists only if its router is mounted. */
  needsMount?: boolean;
  /** The route is a library's own. It takes requests, but is not listed. */
  isUnlisted?: boolean;
  /** It is a page, which a router's own links can lead to. A `client` page exists only in the browser. */
  page?: 'client' | 'served';
  /** It wraps the routes below it, and is a page of its own only if its application has no other with its path. */
  isLayout?: boolean;
}

/** What a router says of itself. */
export interface RouterFact extends Placed {
  kind: 'router';
  router: string;
  prefix?: PathPattern | undefined;
  /** The prefix counts only if something provides this key. */
  prefixNeeds?: string;
  /** The routes that do not get the prefix. */
  except?: readonly RouteSelector[];
  /** What comes before the names of its routes, with the separator: `shop:`. */
  namespace?: string | undefined;
  /** The router is served as it is, unless it is mounted on another. */
  isApplication?: boolean;
  /** Some of its routes are computed, and could not be read. */
  isIncomplete?: boolean;
}

/** Serves the routes of one router through another. */
export interface MountFact extends Placed, OnTheWay {
  kind: 'mount';
  parent: string;
  child: string;
  prefix?: PathPattern | undefined;
  /** Takes the place of the child's own namespace. */
  namespace?: string | undefined;
  /** The prefix takes the place of the child's own, instead of coming before it. */
  replacesPrefix?: boolean;
  /** The child is the parent under another name, so the middleware and the prefix that it is given are the parent's. */
  isSameRouter?: boolean;
  /** The mount counts only if the child has no other. */
  isDefault?: boolean;
}

/** Code that runs for every route of a router, or for those under a prefix. */
export interface MiddlewareFact extends Placed, OnTheWay {
  kind: 'middleware';
  router: string;
  prefix?: PathPattern | undefined;
  /** If this is given, it runs only for these routes. */
  only?: readonly RouteSelector[] | undefined;
  except?: readonly RouteSelector[];
  /**
   * It does not run for the routes that the same function has registered before it. What follows the last route is
   * there to handle errors, and does count for all.
   */
  isOrdered?: boolean;
  /** It runs only for the routes that its own function has registered before it, and for those of other functions. */
  wrapsEarlier?: boolean;
}

/** Selects the routes that have a path, and one of some methods. An empty list stands for any method. */
export interface RouteSelector {
  path: PathPattern;
  methods: readonly string[];
}

/**
 * The routes that a request can reach. A `fetch` goes to a `server`, a router's link to a `page` below the router's base,
 * and a browser that opens a URL to `either`.
 */
export type Reach = 'server' | 'page' | 'either';

export interface RequestFact extends Placed {
  kind: 'request';
  /** In capitals. Undefined if it is not known. */
  method: string | undefined;
  url: Constant;
  /** The name of the route. If the URL is known too, the route must fit both. */
  routeName?: string;
  /** By default a link reaches `either`, and any other request only a `server`. */
  reaches?: Reach;
  /** A test client reaches the application whatever host the URL has, and its paths are relative to the root. */
  isTestClient?: boolean;
  /** The client may be given a base URL elsewhere. A path that fits no route as it is may then fit the end of one. */
  mayHaveBase?: boolean;
  /** The request is not sent here. The code only makes a link or a redirect. */
  isLink?: boolean;
  /** The client goes on to the page that the handler redirects to. */
  followsRedirects?: boolean;
  /** The request is only built here, and it is not known whether it is sent. */
  isPossible?: boolean;
}

/** Says that a symbol or a file answers to a key, such as `event order.paid`. */
export interface ProvideFact extends Placed, OnTheWay {
  kind: 'provide';
  key: string;
  /** Without one, the file of the fact stands for it. */
  target: string | undefined;
}

/** Makes an edge to all that provide a key. */
export interface ConsumeFact extends EdgeStart {
  kind: 'consume';
  key: string;
  type: WiredType;
  isPossible?: boolean;
  /** The framework chooses one provider, so if there are several, each is only possible. */
  takesOne?: boolean;
}

/** An edge whose target the rule has found by itself. */
export interface EdgeFact extends EdgeStart {
  kind: 'edge';
  target: string;
  type: WiredType;
  isPossible?: boolean;
  /** The code only registers the target, and does not run it. */
  isDeferred?: boolean;
}

/** The types of edge that a rule may make. Answers do not show `runs_with`, which only carries the effects of changes. */
export type WiredType = 'calls' | 'uses' | 'renders' | 'runs_with';
