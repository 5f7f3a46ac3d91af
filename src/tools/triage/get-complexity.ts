// get_complexity: the measures of every function, whether or not it is a finding.
import { storedProfile } from '../../findings/context';
import { filesNamed, pathParameter, whyNotIndexed } from '../lookup';
import { defineTool } from '../tool';

export const getComplexity = defineTool({
  name: 'get_complexity',
  description: 'The cyclomatic and cognitive complexity of each function in a file or folder, the worst first.',
  set: 'all',
  waits: 'query',
  paged: true,
  input: { path: pathParameter },
  freshness: ({ path }) => ({ files: [path] }),
  run({ path }, { engine }) {
    const { graph } = engine;
    const functions = filesNamed(engine, [path]).flatMap((file) => {
      const record = graph.file(file);
      if (!record) throw whyNotIndexed(engine, file);
      // A file's profile holds the measures that were taken when it was parsed. Its routines are its functions,
      // including callbacks, which have no name.
      const { routines } = storedProfile(graph, record);
      return routines.map(({ symbol, isNamed, lineStart, lineEnd, cyclomatic, cognitive }) => {
        const name = isNamed ? graph.symbolsIn(file)[symbol]!.qualifiedName : null;
        return { file, name, line_start: lineStart, line_end: lineEnd, cyclomatic, cognitive };
      });
    });
    return { functions: functions.sort((a, b) => b.cognitive - a.cognitive || b.cyclomatic - a.cyclomatic) };
  },
});
