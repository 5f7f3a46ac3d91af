// Angular: its lifecycle hooks, the interfaces that it calls, and the members that templates bind to.
//
// https://www.angular.dev/api/core/OnInit
// See also "Component Lifecycle" in Angular's guide, for the other hooks.
import { posix } from 'node:path';
import { ANY_NAME, baseRule, decoratedWith, oneOf } from '../../languages/hooks';
import { type Framework } from '../framework';
import type { Call } from '../wiring/constant';
import type { Fact } from '../wiring/facts';
import type { CallContext } from '../wiring/rules';
import { optionOf, wholeText } from '../wiring/values';
import { ANGULAR_INJECTION_RULES } from './angular-injection';

export const ANGULAR: Framework = {
  name: 'Angular',
  platform: 'javascript',
  hooks: [
    baseRule(
      'Angular',
      /^@angular\//,
      `transform intercept resolve validate canActivate canActivateChild canDeactivate canMatch handleError writeValue
      registerOnChange registerOnTouched registerOnValidatorChange setDisabledState`,
    ),
    {
      caller: 'Angular',
      level: 'member',
      names: oneOf('ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngDoBootstrap ngAfter*'),
    },
    { caller: 'Angular', level: 'member', names: /^transform$/, when: (_, owner) => decoratedWith(/\bPipe$/)(owner) },
    {
      // The router sets the inputs of a page by the names of its route's parameters, and no template shows that.
      caller: 'Its decorator',
      level: 'member',
      names: ANY_NAME,
      when: decoratedWith(/^(Input|Output)$/),
      doubt: 'unused',
    },
  ],
  knownBases:
    /^@angular\/(core\.((On|Do|After)[A-Z]\w+|PipeTransform)|forms\.(ControlValueAccessor|(Async)?Validator))$/,
  wiring: {
    packages: /^@angular\/core$/,
    calls: [...ANGULAR_INJECTION_RULES, { match: '@angular/core.Component', read: templateEdges }],
  },
  isHook: ({ name, kind }) => kind === 'method' && /^ng[A-Z]\w+$/.test(name),
};

/** A component renders the file that its `templateUrl` names. */
function templateEdges(call: Call, { path, project }: CallContext): Fact[] {
  const url = wholeText(optionOf(call.arguments.items[0], 'templateUrl'));
  const target = url && posix.join(posix.dirname(path), url);
  return target && project.has(target) ? [{ kind: 'edge', type: 'renders', target }] : [];
}
