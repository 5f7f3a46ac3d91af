// Folds the calls at a place in a file when an analysis asks for them, outside any round of resolution.
import type { Call } from '../../frameworks/wiring/constant';
import type { Span } from '../../syntax/symbols';
import { foldCall } from './constants';
import type { IndexedWorkspace } from './context';
import { Evaluator } from './evaluator';

/** The parts of a call are computed as they are read, so they must be read within `read`. */
export type CallFolder = <Found>(path: string, span: Span, read: (calls: Call[]) => Found) => Found;

export function callFolder(sources: IndexedWorkspace): CallFolder {
  const context = new Evaluator(sources);
  return (path, span, read) => {
    const file = sources.code(path);
    const nodes = file?.callsWithin(span).map(({ written }) => file.node(written)) ?? [];
    return context.memo.complete(() => read(nodes.map((node) => foldCall(context, node))));
  };
}
