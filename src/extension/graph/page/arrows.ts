// How arrows look. A canvas knows no CSS variables, so the theme's colours are read from the page's styles.
import type cytoscape from 'cytoscape';
import type { Arrow } from '../../../graph/pictures/picture';

const WIDTH = { least: 1.2, most: 4 };

export function arrowStyles(): cytoscape.StylesheetJson {
  const styles = getComputedStyle(document.body);
  const arrowOf = (edge: cytoscape.EdgeSingular): Arrow => edge.data('arrow') as Arrow;
  const colour = (edge: cytoscape.EdgeSingular): string =>
    styles.getPropertyValue(`--${arrowOf(edge).type ?? 'plain'}`).trim();
  return [
    // The cards lie over the nodes, which only hold their room.
    {
      selector: 'node',
      style: {
        shape: 'rectangle',
        width: 'data(width)',
        height: 'data(height)',
        'background-opacity': 0,
        events: 'no',
      },
    },
    {
      selector: 'edge',
      style: {
        'curve-style': 'unbundled-bezier',
        'line-color': colour,
        'line-style': (edge) => (arrowOf(edge).isPossible ? 'dashed' : 'solid'),
        'target-arrow-color': colour,
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.8,
        width: (edge: cytoscape.EdgeSingular) => Math.min(WIDTH.most, WIDTH.least + Math.log10(arrowOf(edge).count)),
      },
    },
    { selector: 'edge.faded', style: { opacity: 0.15 } },
  ];
}

/** Leads an arrow from the side of one box to the facing side of the other, level at both ends. */
export function bend(edge: cytoscape.EdgeSingular): void {
  const [source, target] = [edge.source(), edge.target()];
  const side = Math.sign(target.position().x - source.position().x);
  const across = target.position().x - source.position().x - (side * (source.width() + target.width())) / 2;
  // An arrow each way between two boxes would be drawn as one.
  const shift = target.edgesTo(source).nonempty() ? 6 * side : 0;
  const down = target.position().y - source.position().y;
  const length = Math.hypot(across, down);
  // The two control points lie halfway across, and are given along and athwart the line between the ends.
  const along = (across * across) / 2 / (length * length);
  const athwart = (across * down) / 2 / length;
  edge.style({
    'source-endpoint': `${50 * side}% ${shift}px`,
    'target-endpoint': `${-50 * side}% ${shift}px`,
    'edge-distances': 'endpoints',
    'control-point-weights': [along, 1 - along],
    'control-point-distances': [-athwart, athwart],
  });
}
