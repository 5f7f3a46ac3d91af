// Recognises the type literal that declares a component's props, whose members are symbols of the component.
import type { SyntaxNode } from '../../../syntax/tree';
import type { Handler } from '../../walk';
import { HANDLERS } from '../extract';
import type { JsState } from '../state';
import type { FileComponent } from './component';

/**
 * Makes the handler for type literals. `declaresProps` is given the node around the whole type, such as its annotation.
 * The literal may be one part of that type, as in `Base & { size: number }`.
 */
export function propsLiteralHandler(
  component: FileComponent,
  declaresProps: (holder: SyntaxNode) => boolean,
): Handler<JsState> {
  return (node, walk, expected) => {
    let holder = node.parent;
    while (holder?.type === 'intersection_type') holder = holder.parent;
    return holder && declaresProps(holder)
      ? component.propsTypeOf(walk, node)
      : HANDLERS.object_type!(node, walk, expected);
  };
}
