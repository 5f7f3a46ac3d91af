// Angular: its lifecycle hooks, the interfaces that it calls, and the members that templates bind to.
//
// https://www.angular.dev/api/core/OnInit
// See also "Component Lifecycle" in Angular's guide, for the other hooks.
import { ANY_NAME, baseRule, decoratedWith, oneOf } from '../../languages/hooks';
import { type Framework } from '../framework';
import { ANGULAR_INJECTION_RULES } from './angular-injection';

export const ANGULAR: Framework = {
  name: 'Angular',
  platform: 'javascript',
  hooks: [
    baseRule(
      'Angular',
      /^@angular\//,
      `transform intercept resolve validate canActivate canActivateChild canDeactivate canMatch handleError writeValue
      registerOnChange registerOnTouched setDisabledState`,
    ),
    {
      caller: 'Angular',
      level: 'member',
      names: oneOf('ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngDoBootstrap ngAfter*'),
    },
    {
      caller: 'Its decorator',
      level: 'member',
      names: ANY_NAME,
      when: decoratedWith(/^(Input|Output)$/),
      doubt: 'possible',
    },
  ],
  wiring: { packages: /^@angular\/core$/, calls: ANGULAR_INJECTION_RULES },
  isHook: ({ name, kind }) => kind === 'method' && /^ng[A-Z]\w+$/.test(name),
};
