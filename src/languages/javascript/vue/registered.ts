// The look-ups for the components, directives and properties that a Vue file uses without declaring them.
import { Expression, Flag, make, member } from '../../../syntax/expressions';
import { registryModule, type Registry } from '../auto-imports/specifiers';

/** `name` is in Pascal case. */
export function registeredComponent(name: string): Expression {
  return registered('component', name);
}

/** `name` is as `<script setup>` would declare it, such as `vFocus`. */
export function registeredDirective(name: string): Expression {
  return registered('directive', name);
}

/** The value whose members are the properties that every component has, such as `$t`. */
export function globalProperties(): Expression {
  return registryModule('property');
}

function registered(registry: Registry, name: string): Expression {
  return make('first', member(registryModule(registry), name), new Expression('builtin', [], name, Flag.Value));
}
