// Lists JavaScript's hooks: the members that the language, Node or the browser calls, such as `toJSON` or a stream's
// `_read`. Renaming one would break the program although nothing in the workspace refers to it.
import type { SymbolFact } from '../../syntax/symbols';
import { baseRule, oneOf, type HookRule, type Hooks } from '../hooks';
import { GIVEN_PROP_RULES } from './svelte/given-props';
import { VUE_RULES } from './vue/required-names';

/** The methods that the language calls on any object, to convert it, await it or iterate over it. */
export const IMPLICITLY_CALLED = /^(\[Symbol\..*|toString|toLocaleString|toJSON|valueOf|then)$/;
/** The methods that a custom stream implements (Node.js, "API for stream implementers"). */
const STREAM_HOOKS = '_read _write _writev _transform _flush _final _destroy _construct';

const isMethod = ({ kind }: SymbolFact): boolean => kind === 'method';

const RULES: HookRule[] = [
  ...GIVEN_PROP_RULES,
  ...VUE_RULES,
  { caller: 'JavaScript', level: 'member', names: IMPLICITLY_CALLED },
  {
    caller: 'A loop',
    level: 'member',
    names: oneOf('next return throw'),
    siblingMember: /^\[Symbol\.(asyncI|i)terator/,
  },
  {
    caller: 'A loop, an event target or a stream',
    level: 'member',
    names: oneOf(`next return throw handleEvent ${STREAM_HOOKS}`),
    when: isMethod,
    doubt: 'unused',
  },
  baseRule(
    'Its stream',
    /^(readable-)?stream(\.|$)/,
    `${STREAM_HOOKS} read write end push pipe unpipe pause resume destroy cork uncork`,
  ),
  baseRule(
    'Its emitter',
    /^(events|eventemitter\d|(readable-)?stream)(\.|$)/,
    'emit on once off addListener removeListener removeAllListeners prependListener listeners listenerCount',
  ),
  baseRule(
    'The browser',
    /^((HTML|SVG)\w*Element|EventTarget|lit[\w-]*\.\w+)$/,
    `connectedCallback disconnectedCallback adoptedCallback attributeChangedCallback observedAttributes formAssociated
    form*Callback addEventListener removeEventListener dispatchEvent focus blur click remove`,
  ),
  baseRule(
    'Code that takes a collection',
    /^(Array|(Weak)?(Map|Set))$/,
    `get set has add delete clear keys values entries forEach size push pop shift unshift splice slice concat join map
    filter find reduce sort includes indexOf`,
  ),
  baseRule('Code that takes a promise', /^Promise$/, 'catch finally resolve reject'),
  baseRule('Code that reports an error', /^\w*Error$/, 'name message stack cause'),
];

export const HOOKS: Hooks = {
  rules: RULES,
  knownBases: /^(events|stream)(\.|$)|^(HTMLElement|EventTarget|Array|(Weak)?(Map|Set)|Promise|Iterable)$/,
};
