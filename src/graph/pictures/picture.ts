// A part of the graph that is small enough to be drawn, and the choices that a person makes about it.
// The page that draws it shares these types, so this file imports nothing.

/** In the order in which they name an arrow that stands for several. */
export const ARROW_TYPES = ['inheritance', 'calls', 'uses', 'imports', 'packages'] as const;
export type ArrowType = (typeof ARROW_TYPES)[number];

/** `tests` stands for all that is not production code. */
export const FILTERS = [...ARROW_TYPES, 'possible', 'tests'] as const;
export type Filter = (typeof FILTERS)[number];

export const PICTURE_MODES = ['neighbours', 'blast', 'modules'] as const;
export type PictureMode = (typeof PICTURE_MODES)[number];

export interface Framing {
  hidden: Filter[];
  /** The ids of boxes. One that is in neither list is as the picture has it at first. */
  expanded: string[];
  collapsed: string[];
  /** A `more` box's id, once for each time that it was pressed. */
  extended: string[];
}

export interface Picture {
  title: string;
  boxes: Box[];
  arrows: Arrow[];
  /** Those that mean something here. */
  filters: readonly Filter[];
  /** What the picture leaves out, or cannot know. */
  notes: string[];
}

export interface Site {
  file: string;
  line: number;
}

export interface Box {
  /** That of a symbol, a file or a module. Any other begins with `/`, which no path does. */
  id: string;
  /** A symbol's kind, or `file`, `module`, `package`, `change` or `more`. */
  kind: string;
  label: string;
  caption: string;
  tooltip: string;
  site?: Site;
  isSubject?: boolean;
  /** It is not production code. */
  isAside?: boolean;
  /** Set if more lies behind it. */
  fold?: { isOpen: boolean; count: number; direction: 'incoming' | 'outgoing' };
}

/** It points from what depends to what is depended on. */
export interface Arrow {
  source: string;
  target: string;
  type?: ArrowType;
  /** None of the references that it stands for is resolved. */
  isPossible: boolean;
  count: number;
  /** Of one of those references. */
  site?: Site;
}
