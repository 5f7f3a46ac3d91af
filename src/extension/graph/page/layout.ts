// Puts the boxes in ranks, and leads each arrow through the gaps between them.
import { Graph, layout } from '@dagrejs/dagre';
import type { EdgeLabel, GraphLabel, NodeLabel, OrderConstraint } from '@dagrejs/dagre';
import type cytoscape from 'cytoscape';

const GAP = 60;

/** Where arrows point: from left to right, from right to left, or from top to bottom. */
export type Flow = 'LR' | 'RL' | 'TB';

type Point = cytoscape.Position;
/** The one along which the ranks follow each other. */
type Axis = keyof Point;

/** With `keepsOrder`, the boxes that hang on one box stay in the order in which they came: the most telling first. */
export function layOut(graph: cytoscape.Core, flow: Flow, keepsOrder: boolean): void {
  const settings: GraphLabel = { rankdir: flow, ranksep: GAP, nodesep: 10, edgesep: 8, acyclicer: 'greedy' };
  const plan = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph(settings);
  // The layout keeps its nodes in plain objects, where a name from the code could mean something.
  const keys = new Map(graph.nodes().map((node, at) => [node.id(), `box ${at}`]));
  const keyOf = (node: cytoscape.NodeSingular): string => keys.get(node.id())!;
  const ends = graph.edges().map((edge): [string, string] => [keyOf(edge.source()), keyOf(edge.target())]);
  for (const node of graph.nodes()) plan.setNode(keyOf(node), { width: node.width(), height: node.height() });
  for (const [source, target] of ends) plan.setEdge(source, target, {});
  layout(plan, { constraints: keepsOrder ? orderOfSiblings(ends) : [] });

  graph.nodes().positions((node) => plan.node(keyOf(node)) as Point);
  graph.edges().forEach((edge, at) => {
    const { points = [] } = plan.edge(...ends[at]!);
    lead(edge, points.slice(1, -1), flow === 'TB' ? 'y' : 'x');
  });
}

/** The first box is the subject, and each other one hangs by the first arrow that names it. */
function orderOfSiblings(ends: [string, string][]): OrderConstraint[] {
  const placed = new Set(['box 0']);
  const lastOfFan = new Map<string, string>();
  return ends.flatMap(([source, target]) => {
    if (placed.has(source) && placed.has(target)) return [];
    const [fan, right] = placed.has(source) ? [`from ${source}`, target] : [`to ${target}`, source];
    const left = lastOfFan.get(fan);
    placed.add(right);
    lastOfFan.set(fan, right);
    return left ? { left, right } : [];
  });
}

/** `way` has a point in each gap that the arrow crosses, and between those one in the lane that a rank keeps free for it. */
function lead(edge: cytoscape.EdgeSingular, way: Point[], axis: Axis): void {
  const [source, target] = [edge.source(), edge.target()];
  const side = Math.sign(target.position()[axis] - source.position()[axis]);
  // An arrow each way between two boxes would be drawn as one.
  const shift = target.edgesTo(source).nonempty() ? 7 * side : 0;
  const [start, end] = [portOf(source, axis, side, shift), portOf(target, axis, -side, shift)];

  const lanes = [start, ...way.filter((_, at) => at % 2 === 1), end];
  const controls = lanes.slice(1).flatMap((next, at) => {
    const [last, middle] = [lanes[at]!, way[2 * at]![axis]];
    // The outer points hold the curve in its lane until it has passed the boxes.
    return [
      ...(last === start ? [] : [{ ...last, [axis]: middle - (side * GAP) / 2 }]),
      { ...last, [axis]: middle },
      { ...next, [axis]: middle + side },
      ...(next === end ? [] : [{ ...next, [axis]: middle + (side * GAP) / 2 }]),
    ];
  });

  // Cytoscape takes control points along and athwart the line between the ends.
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  edge.style({
    'source-endpoint': `${start.x - source.position().x}px ${start.y - source.position().y}px`,
    'target-endpoint': `${end.x - target.position().x}px ${end.y - target.position().y}px`,
    'edge-distances': 'endpoints',
    'control-point-weights': controls.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
    'control-point-distances': controls.map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length),
  });
}

function portOf(node: cytoscape.NodeSingular, axis: Axis, side: number, shift: number): Point {
  const { x, y } = node.position();
  return axis === 'x'
    ? { x: x + (side * node.width()) / 2, y: y + shift }
    : { x: x + shift, y: y + (side * node.height()) / 2 };
}
