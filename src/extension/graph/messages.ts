// What the graph's panel and its page say to each other. The page holds no state but its zoom.
import type { Filter, Picture, PictureMode } from '../../graph/pictures/picture';

/** All that the page shows. */
export interface Scene {
  /** While it stays the same, the page keeps its place. */
  key: string;
  /** Where none could be drawn, this one has no boxes, and its note says why. */
  picture: Picture;
  mode: PictureMode;
  modes: PictureMode[];
  hidden: Filter[];
  canGoBack: boolean;
}

/** Boxes and arrows are named by their ids, so the page can ask only for what it was shown. */
export type Choice =
  | { type: 'ready' | 'back' }
  | { type: 'mode'; mode: PictureMode }
  | { type: 'filter'; filter: Filter }
  | { type: 'open' | 'toggle' | 'centre'; id: string }
  | { type: 'follow'; source: string; target: string };
