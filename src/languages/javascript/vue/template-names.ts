// Says what the names in a Vue template mean.
//
// A template sees the top-level declarations of a file that has `<script setup>`, and then the members of the instance:
// props, and whatever the options declare. Without `<script setup>` it sees only those members, and not even the imports.
// See `resolveComponentType` and `processExpression` in `@vue/compiler-core`.
import { camelCaseOf, pascalCaseOf } from '../../../base/name-case';
import { OUTSIDE, UNKNOWN, make, member, type Expression } from '../../../syntax/expressions';
import type { FactsBuilder, Word } from '../../../syntax/facts-builder';
import { Scope } from '../../../syntax/scopes';
import { wordSet } from '../../word-lists';
import type { FileComponent } from '../markup/component';
import type { TagTarget } from '../markup/model';
import type { JsWalk } from '../state';
import { registeredComponent, registeredDirective } from './registered';

/** What the `components` or `directives` option registers. */
export interface Registry {
  value: Expression;
  names: ReadonlySet<string>;
}

const BUILT_IN_COMPONENT = /^(Transition(Group)?|KeepAlive|Teleport|Suspense)$/;

/** See "Component Instance" in Vue's API reference. The second line is Vue 2's. */
const INSTANCE_MEMBERS = wordSet(`$attrs $el $emit $forceUpdate $nextTick $options $slots $watch
$delete $listeners $off $on $once $scopedSlots $set`);

export class TemplateNames {
  readonly registries = new Map<string, Registry>();
  /** The values whose members only the template can name: Vue 2's filters. */
  readonly filters: Expression[] = [];
  /** The keys that `useTemplateRef` asks for. A variable of such a name is not what the attribute names. */
  readonly refKeys = new Set<string>();
  private setup: Scope | undefined;
  private refs: Scope | undefined;
  private own: FileComponent | undefined;

  /** Makes the template's scope. Call it after the scripts have been walked. */
  scopeOf(facts: FactsBuilder, component: FileComponent, hasSetup: boolean): Scope {
    const { branch } = facts.top;
    const instance = new Scope('module', undefined, branch);
    instance.opens.push(component.instance, ...this.filters);
    facts.declare('$event', UNKNOWN, {}, instance);
    const setup = new Scope('module', instance, branch);
    for (const [name, declarations] of hasSetup ? facts.top.declarations : [])
      setup.declarations.set(name, declarations);
    [this.setup, this.own] = [setup, component];
    this.refs = facts.newScope('members', make('shape', make('open', UNKNOWN)));
    const members = facts.newScope('members', component.instance);
    facts.declare('$refs', this.refs.shape!, {}, members);
    facts.declare('$props', component.props, {}, members);
    for (const name of INSTANCE_MEMBERS) facts.declare(name, OUTSIDE, {}, members);
    return new Scope('function', setup, branch);
  }

  component(walk: JsWalk, tag: Word): TagTarget {
    const [written = ''] = tag.text.split('.');
    const name = pascalCaseOf(written);
    const declared = this.declared(walk, 'components', [written, camelCaseOf(written), name], tag);
    if (declared) return declared;
    if (BUILT_IN_COMPONENT.test(name)) return { name, lookUp: OUTSIDE };
    // A component may render itself under the name of its file.
    return { name, lookUp: name === this.own?.name ? this.own.binding : registeredComponent(name) };
  }

  /** `word` is the directive with its prefix, as in `v-auto-focus`. */
  recordDirective(walk: JsWalk, word: Word): void {
    const [variable, key] = [camelCaseOf(word.text), word.text.slice('v-'.length)];
    const { name, lookUp } = this.declared(walk, 'directives', [variable, key, camelCaseOf(key)], word) ?? {
      name: variable,
      lookUp: registeredDirective(variable),
    };
    walk.facts.site('use', { text: name, start: word.start }, lookUp);
  }

  /** `ref="input"` fills the variable of that name if there is one, and `$refs.input` in any case. */
  recordRef({ facts }: JsWalk, word: Word, component: Expression | undefined): void {
    if (this.setup?.declarations.has(word.text) && !this.refKeys.has(word.text))
      facts.site('use', word, facts.name(word));
    facts.declare(word.text, component ? make('construct', component) : OUTSIDE, {}, this.refs);
  }

  /** The first of the spellings that `<script setup>` declares, or else that an option registers. */
  private declared({ facts }: JsWalk, option: string, spellings: string[], { start }: Word): TagTarget | undefined {
    const variables = option === 'directives' ? spellings.slice(0, 1) : spellings;
    const variable = variables.find((each) => this.setup?.declarations.has(each));
    if (variable !== undefined) return { name: variable, lookUp: facts.name({ text: variable, start }) };
    const registry = this.registries.get(option);
    const key = spellings.find((each) => registry?.names.has(each));
    return registry && key !== undefined ? { name: key, lookUp: member(registry.value, key) } : undefined;
  }
}
