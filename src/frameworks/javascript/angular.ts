// Angular: its lifecycle hooks, the interfaces that it calls, and what it runs for a class that it constructs. Templates
// and the metadata of directives are read by the extractor, in `languages/javascript/angular/`.
//
// https://www.angular.dev/api/core/OnInit
// See also "Component Lifecycle" in Angular's guide, for the other hooks.
import { posix } from 'node:path';
import { baseRule, decoratedWith, oneOf } from '../../languages/hooks';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import type { SymbolFact } from '../../syntax/symbols';
import { type Framework } from '../framework';
import type { Call } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext } from '../wiring/rules';
import { hasApiPath, optionOf, wholeText } from '../wiring/values';
import { ANGULAR_INJECTION_RULES } from './angular-injection';

const LIFECYCLE_HOOKS = oneOf('ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngDoBootstrap ngAfter*');
/** The methods of the interfaces that Angular calls. */
const INTERFACE_METHODS = `
  transform intercept resolve validate canActivate canActivateChild canDeactivate canMatch handleError writeValue
  registerOnChange registerOnTouched registerOnValidatorChange setDisabledState`;
const isComponent = decoratedWith(/\bComponent$/);
const isBoundToHost = decoratedWith(/\bHost(Listener|Binding)$/);

export const ANGULAR: Framework = {
  name: 'Angular',
  platform: 'javascript',
  hooks: [
    baseRule('Angular', /^@angular\//, INTERFACE_METHODS),
    { caller: 'Angular', level: 'member', names: LIFECYCLE_HOOKS },
    { caller: 'Angular', level: 'member', names: /^transform$/, when: (_, owner) => decoratedWith(/\bPipe$/)(owner) },
  ],
  knownBases:
    /^@angular\/(core\.((On|Do|After)[A-Z]\w+|PipeTransform)|forms\.(ControlValueAccessor|(Async)?Validator))$/,
  // Stencil has a decorator `Component` too, and finds such classes by searching the sources.
  isHook: (symbol) => (symbol.kind === 'method' && /^ng[A-Z]\w+$/.test(symbol.name)) || isComponent(symbol),
  // Angular reaches such a class only through code that names it.
  plainDecorators: /^(Component|Directive|Pipe|NgModule)$/i,
  security: { sinks: [{ kind: 'xss', match: '**.bypassSecurityTrust{Html,Script,Url,ResourceUrl}' }] },
  wiring: {
    packages: /^@angular\/core$/,
    calls: [
      ...ANGULAR_INJECTION_RULES,
      { match: '@angular/core.Component', read: templateEdges },
      { match: '@angular/core.{Component,Directive,Pipe,Injectable,NgModule}', read: lifecycleEdges },
    ],
  },
};

/** A component renders the file that its `templateUrl` names. */
function templateEdges(call: Call, { path, project }: CallContext): Fact[] {
  const url = wholeText(optionOf(call.arguments.items[0], 'templateUrl'));
  const target = url && posix.join(posix.dirname(path), url);
  return target && project.has(target) ? [{ kind: 'edge', type: 'renders', target }] : [];
}

/** Wherever the class is shown or injected, Angular constructs it, calls its hooks and binds its host. */
function lifecycleEdges(decorator: Call, context: CallContext): Fact[] {
  const isRun = (member: SymbolFact): boolean =>
    member.kind === 'constructor' ||
    (member.kind === 'field' && hasModifier(member, Modifier.Initialized)) ||
    LIFECYCLE_HOOKS.test(member.name) ||
    (member.name === 'transform' && hasApiPath(decorator, '@angular/core.Pipe')) ||
    isBoundToHost(member);
  const members = context.source ? context.membersOf(context.source) : [];
  return members.filter(isRun).map(({ id }) => ({ kind: 'edge', type: 'runs_with', target: id }));
}
