// The look-ups for the components and directives that a template uses without its own file declaring them.
import { Expression, Flag } from '../../../syntax/expressions';

/** `name` is in Pascal case. */
export function registeredComponent(name: string): Expression {
  return new Expression('builtin', [], name, Flag.Value);
}

/** `name` is as `<script setup>` would declare it, such as `vFocus`. */
export function registeredDirective(name: string): Expression {
  return new Expression('builtin', [], name, Flag.Value);
}
