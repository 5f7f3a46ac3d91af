// Draws a small graph as Mermaid. Names come from a repository, so they only ever appear as escaped labels.
import { groupBy } from '../base/collections';

export interface MermaidArrow {
  from: string;
  to: string;
  label?: string;
  /** Draws the arrow dashed, for a relation that is only possible. */
  dashed?: boolean;
}

/** In characters. */
const LONGEST_LABEL = 60;

/** `nodes` are drawn even if no arrow touches them. A node without a label shows its name. */
export function mermaidDiagram(
  nodes: readonly string[],
  arrows: readonly MermaidArrow[],
  labels?: ReadonlyMap<string, string>,
): string {
  const names = allNodes(nodes, arrows);
  const ids = new Map(names.map((name, index) => [name, `n${index}`]));
  return [
    'graph LR',
    ...names.map((name) => mermaidNode(ids.get(name)!, labels?.get(name) ?? name)),
    ...arrows.map((arrow) => mermaidArrow({ ...arrow, from: ids.get(arrow.from)!, to: ids.get(arrow.to)! })),
  ].join('\n');
}

/** Draws symbols and files, given by their ids. A symbol shows its name, and its file too if it has a namesake here. */
export function symbolDiagram(ids: readonly string[], arrows: readonly MermaidArrow[]): string {
  const byName = groupBy(allNodes(ids, arrows), (id) => id.split('::').slice(2).join('::') || id);
  const labels = [...byName].flatMap(([name, namesakes]) =>
    namesakes.map((id) => [id, namesakes.length > 1 ? `${id.split('::')[0]} ${name}` : name] as const),
  );
  return mermaidDiagram(ids, arrows, new Map(labels));
}

/** The line of a diagram that declares a node. `id` is not escaped, so it must be a plain word. */
export function mermaidNode(id: string, label: string, longest = LONGEST_LABEL): string {
  return `  ${id}[${quoteLabel(label, longest)}]`;
}

/** The line of a diagram that draws an arrow. Here `from` and `to` are the ids of nodes. */
export function mermaidArrow({ from, to, label, dashed }: MermaidArrow): string {
  return `  ${from} ${dashed ? '-.->' : '-->'}${label ? `|${quoteLabel(label)}|` : ''} ${to}`;
}

function allNodes(nodes: readonly string[], arrows: readonly MermaidArrow[]): string[] {
  return [...new Set([...nodes, ...arrows.flatMap(({ from, to }) => [from, to])])];
}

/** Escapes and quotes a label. A long one loses its start, because the end of a path is its most specific part. */
function quoteLabel(text: string, longest = LONGEST_LABEL): string {
  const characters = [...text];
  const short = characters.length > longest ? `…${characters.slice(1 - longest).join('')}` : text;
  // Labels are read as Markdown, where an underscore at the edge of a word means emphasis.
  const unsafe = /[^\p{L}\p{N}\p{M} ,./…_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
  return `"${short.replace(unsafe, (character) => `#${character.codePointAt(0)};`)}"`;
}
