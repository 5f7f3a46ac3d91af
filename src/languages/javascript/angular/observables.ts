// Lets RxJS's operators apply to the observables of libraries whose types are not declared, such as a route's `params`.
import { Flag, make, member, named, type Expression } from '../../../syntax/expressions';
import type { SyntaxNode } from '../../../syntax/tree';
import { importsPackage } from './imported-names';

/** In a file that imports RxJS, a method `pipe` that is declared nowhere is taken for that of an observable. */
export function orObservablePipe(call: SyntaxNode, callee: Expression): Expression {
  if (callee.op !== 'member' || callee.name !== 'pipe' || !importsPackage(call, 'rxjs')) return callee;
  const type = member(named('module', 'rxjs'), 'Observable', Flag.Type);
  return make('either', callee, callee, member(make('instance', type, make('element', callee.of[0]!)), 'pipe'));
}
