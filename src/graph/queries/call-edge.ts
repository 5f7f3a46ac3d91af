// The edge of a call graph.
import type { Confidence } from '../model';
import type { GraphNode } from './nodes';

/**
 * All the calls from one node to another. `uses` means that a function is passed on or returned, to be called later.
 */
export interface CallEdge {
  from: GraphNode;
  to: GraphNode;
  type: 'calls' | 'requests' | 'renders' | 'uses';
  confidence: Confidence;
  /** The line of the first call. */
  line: number;
  count: number;
}
