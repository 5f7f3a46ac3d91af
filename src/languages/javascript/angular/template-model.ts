// Describes an Angular template. `template-reader.ts` makes this of the text, and `template-walker.ts` records its facts.
import type { Word } from '../../../syntax/facts-builder';
import type { Region } from '../../../syntax/regions';
import type { Span } from '../../../syntax/symbols';
import type { ContextVariable } from './microsyntax';

export interface Template {
  nodes: TemplateNode[];
  regions: Region[];
  /** What could not be read of the text around the regions. */
  errors: Span[];
}

export type TemplateNode = TemplateCode | TemplateBlock | TemplateElement;

/** An interpolation, or with a name, a `@let`. */
export interface TemplateCode {
  kind: 'code';
  region: Region | undefined;
  name?: string;
}

/** A block such as `@if` or `@for`, or a part of an ICU message. */
export interface TemplateBlock {
  kind: 'block';
  /** What is tested or looped over. It does not see the block's variables. */
  subject: Region | undefined;
  variables: { name: string; takes: 'subject' | 'item' | 'position' }[];
  children: TemplateNode[];
}

/** An element with a structural directive is the only child of an `ng-template` that has the directive's inputs. */
export interface TemplateElement {
  kind: 'element';
  name: Word;
  bindings: TemplateBinding[];
  /** `#form="ngForm"` has the name `form`, and takes the directive that is exported as `ngForm`. */
  references: { name: string; exportedAs: string }[];
  variables: ContextVariable[];
  children: TemplateNode[];
}

export interface TemplateBinding {
  /** `native` sets a class, a style or an attribute of the element itself, as `[class.open]` does. */
  role: 'input' | 'output' | 'twoWay' | 'native';
  name: Word;
  /** Its expression, or else the plain text and the interpolations of its value. */
  pieces: (Word | Region)[];
}

export const TEMPLATE_TAG = 'ng-template';
