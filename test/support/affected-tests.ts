// Lists the tests that a change of one symbol reaches.
import { affectedTests } from '../../src/graph/queries/affected-tests';
import { MemoryGraph } from './graph';

/** The tests of a symbol in their order, with `?` after a possible one. */
export async function testsOf(qualifiedName: string, files: string) {
  const { graph } = await MemoryGraph.of(files);
  const edited = graph
    .symbolsNamed(qualifiedName.split('.').at(-1)!)
    .filter((each) => each.qualifiedName === qualifiedName);
  const tests = affectedTests(graph, { edited }).map(
    ({ file, confidence }) => file + (confidence === 'possible' ? '?' : ''),
  );
  graph.close();
  return tests;
}
