// Describes markup in the terms that all frameworks share: code, blocks that declare variables, and elements. Each
// framework's reader turns its own syntax into this, and `walk.ts` records the facts.
import type { Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { JsWalk } from '../state';

export type MarkupNode = MarkupCode | MarkupBlock | MarkupElement | MarkupReference;

/** An expression, statements, or a declaration that holds for the rest of its block. */
export interface MarkupCode {
  kind: 'code';
  region: Region | undefined;
}

/** A loop, a branch, or the content that is given to a slot. */
export interface MarkupBlock {
  kind: 'block';
  /** What is looped over, awaited or tested. It does not see the block's variables. */
  subject?: Region | undefined;
  variables?: MarkupVariables[];
  children: MarkupNode[];
}

export interface MarkupVariables {
  /** A region of the form `parameters`. */
  patterns: Region | undefined;
  /** The value of the pattern at a position, unless it has a declared type. */
  valueOf(sources: VariableSources, position: number): Expression;
}

export interface VariableSources {
  /** The subject of the innermost block that has one. */
  subject: Expression;
  /** The innermost component whose tag is around the block. */
  component: Expression;
}

export interface MarkupElement {
  kind: 'element';
  /** The name in the start tag, as it is written. */
  name: Word;
  closingName?: Word | undefined;
  /** Finds the component that the tag names. It is absent for one of the browser's own elements. */
  findComponent?: ((walk: JsWalk) => TagTarget) | undefined;
  /** The expression that gives the component, as in `<component :is="view">`. */
  dynamicComponent?: Region | undefined;
  /** For an element that shows the content which the component is given: the name of its slot. */
  slot?: string | undefined;
  attributes: MarkupAttribute[];
  children: MarkupNode[];
}

export interface TagTarget {
  /** The name as code spells it, such as `UserCard` for `<user-card>`. Of a dotted tag, it is the first part. */
  name: string;
  lookUp: Expression;
}

export interface MarkupAttribute {
  /**
   * - `prop`: it gives a value to the prop or the attribute `name`.
   * - `spread`: it gives props whose names cannot be seen.
   * - `other`: it is an event handler or a directive.
   */
  role: 'prop' | 'spread' | 'other';
  /** The name as code spells it, at the offset where it is written. The offset is -1 if the name is only implied. */
  name: Word;
  /** The pieces of its value: plain text, and code. */
  value: (Word | Region)[];
}

/** Something that is particular to one framework, such as the name of a directive. */
export interface MarkupReference {
  kind: 'reference';
  record(walk: JsWalk): void;
}
