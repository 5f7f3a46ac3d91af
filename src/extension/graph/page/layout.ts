// Puts the boxes in ranks, and leads each arrow through the gaps between them.
import { graphlib, layout } from '@dagrejs/dagre';
import type { EdgeLabel, GraphLabel, NodeLabel } from '@dagrejs/dagre';
import type cytoscape from 'cytoscape';
import type { PictureMode } from '../../../graph/pictures/picture';

const GAP = 60;
/** Calls read from left to right, and a change spreads that way too, against the arrows. Modules lie in many layers. */
const RANKS: Record<PictureMode, GraphLabel> = {
  neighbours: { rankdir: 'LR', nodesep: 10 },
  blast: { rankdir: 'RL', nodesep: 10 },
  modules: { rankdir: 'TB', nodesep: 16, edgesep: 8, acyclicer: 'greedy' },
};

type Point = cytoscape.Position;
/** The one along which the ranks follow each other. */
type Axis = keyof Point;

export function layOut(graph: cytoscape.Core, mode: PictureMode): void {
  const plan = new graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({ ...RANKS[mode], ranksep: GAP });
  // The layout keeps its nodes in plain objects, where a name from the code could mean something.
  const keys = new Map(graph.nodes().map((node, at) => [node.id(), `box ${at}`]));
  const keyOf = (node: cytoscape.NodeSingular): string => keys.get(node.id())!;
  for (const node of graph.nodes()) plan.setNode(keyOf(node), { width: node.width(), height: node.height() });
  for (const edge of graph.edges()) plan.setEdge(keyOf(edge.source()), keyOf(edge.target()), {});
  layout(plan);

  const axis = mode === 'modules' ? 'y' : 'x';
  const centreOf = (node: cytoscape.NodeSingular): Point => plan.node(keyOf(node)) as Point;
  const flip = axis === 'x' && isUpsideDown(graph.nodes().map(centreOf)) ? -1 : 1;
  const upright = ({ x, y }: Point): Point => ({ x, y: flip * y });
  graph.nodes().positions((node) => upright(centreOf(node)));
  for (const edge of graph.edges()) {
    const { points = [] } = plan.edge(keyOf(edge.source()), keyOf(edge.target()));
    lead(edge, points.slice(1, -1).map(upright), axis);
  }
}

/** The boxes come with the most telling first, and the layout keeps that order or reverses it as it pleases. */
function isUpsideDown(centres: Point[]): boolean {
  const steps = centres.slice(1).map(({ x, y }, at) => (x === centres[at]!.x ? Math.sign(y - centres[at]!.y) : 0));
  return steps.reduce((sum, step) => sum + step, 0) < 0;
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
