// Tells the HTML files whose expressions are resolved, because they are the templates of components.
import { isHtml } from '../../languages/registry';
import { isUse } from '../edge-types';
import type { Graph } from '../graph';

/** A template without any reference may have been read as a plain page, so it does not count. */
export function isComponentTemplate(graph: Graph, file: string): boolean {
  return (
    isHtml(graph.file(file)) &&
    graph
      .links(file, 'incoming')
      .some(({ type, source }) => type === 'renders' && graph.symbol(source)?.kind === 'class') &&
    graph.links(file, 'outgoing').some(({ type }) => isUse(type) && type !== 'requests')
  );
}
