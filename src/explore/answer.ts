// The answer of an exploration, and how its size is measured.
import type { EdgeType } from '../graph/edge-types';
import type { Gap } from '../graph/gaps/gap';

/** A list that would be empty is left out. */
export interface Exploration<Memory = never> {
  /** Says that nothing matches well, or that there is no way from one symbol to the other. */
  message?: string;
  code?: CodePiece[];
  flow?: FlowEdge[];
  routes?: { method: string; path: string; handler: string }[];
  tests?: { file: string; confidence?: 'possible' }[];
  memory?: Memory[];
  /** The ids of the symbols that were next in line, or `<file>:<line>` for code outside any symbol. */
  more?: string[];
  gaps?: Gap[];
}

export interface CodePiece {
  file: string;
  line_start: number;
  line_end: number;
  /** The qualified name. */
  symbol?: string;
  /** The first and last line of the symbol or passage, if the answer leaves out any of it. */
  part_of?: [number, number];
  text: string;
}

export interface FlowEdge {
  source: string;
  target: string;
  type: EdgeType;
  /** A line of the source's file. */
  line: number;
  confidence?: 'possible';
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
