// Reads the heads of Svelte's blocks, such as `{#each items as item, index (item.id)}`.
//
// See "Template syntax" in Svelte's docs.
import { UNKNOWN, make, type Expression } from '../../../syntax/expressions';
import type { Word } from '../../../syntax/facts-builder';
import type { Span } from '../../../syntax/symbols';
import type { MarkupBlock, MarkupNode, MarkupVariables, VariableSources } from '../markup/model';
import type { RegionList } from '../markup/regions';
import { topLevelOf } from '../markup/top-level';

const KEYWORD = /^\s*[#:]\s*(else\s+if\b|\w*)/;

export function blockRoleOf(code: string): 'open' | 'branch' | 'close' | undefined {
  const mark = /^\s*([#:]|\/(?=\w+\s*$))/.exec(code)?.[1];
  return mark === '#' ? 'open' : mark === ':' ? 'branch' : mark ? 'close' : undefined;
}

export class BlockHead {
  readonly keyword: string;
  /** All that follows the keyword. */
  private readonly rest: Span;
  private readonly outline: string;

  constructor(
    head: Span,
    private readonly regions: RegionList,
  ) {
    const [opening = '', keyword = ''] = KEYWORD.exec(regions.textOf(head)) ?? [];
    this.keyword = keyword;
    this.rest = { start: head.start + opening.length, end: head.end };
    this.outline = topLevelOf(regions.textOf(this.rest));
  }

  /** The name that a `{#snippet}` declares. */
  get snippetName(): Word | undefined {
    const found = this.keyword === 'snippet' ? /[\p{ID_Continue}$]+/u.exec(this.outline) : null;
    return found ? { text: found[0], start: this.rest.start + found.index } : undefined;
  }

  blockOf(children: MarkupNode[]): MarkupBlock {
    switch (this.keyword) {
      case 'each':
        return this.loop(children);
      case 'await':
        return this.awaited(children);
      case 'then':
      case 'catch':
        return { kind: 'block', variables: [this.settled(this.keyword, 0)], children };
      case 'snippet': {
        const patterns = this.part('parameters', this.outline.lastIndexOf('(') + 1, this.outline.lastIndexOf(')'));
        return { kind: 'block', variables: [{ patterns, valueOf: () => UNKNOWN }], children };
      }
      default:
        return { kind: 'block', subject: this.part('expression', 0), children };
    }
  }

  /** The last `as` counts, since the list may have a cast. Without one, as in `{#each list, index}`, no item is named. */
  private loop(children: MarkupNode[]): MarkupBlock {
    const { outline } = this;
    const item = [...outline.matchAll(/\sas(?=[\s{[])/g)].at(-1);
    const separator = item ?? /,/.exec(outline);
    if (!separator) return { kind: 'block', subject: this.part('expression', 0), children };
    const from = separator.index + separator[0].length;
    const bracket = outline.indexOf('(', from);
    const key = bracket < 0 ? undefined : this.part('expression', bracket + 1, outline.lastIndexOf(')'));
    const valueOf = ({ subject }: VariableSources, position: number): Expression =>
      item && position === 0 ? make('element', subject) : UNKNOWN;
    return {
      kind: 'block',
      subject: this.part('expression', 0, separator.index),
      variables: [{ patterns: this.part('parameters', from, bracket < 0 ? undefined : bracket), valueOf }],
      children: [{ kind: 'code', region: key }, ...children],
    };
  }

  /** The content is a block of its own, so that the branches which follow can be added beside it. */
  private awaited(children: MarkupNode[]): MarkupBlock {
    const short = /\s(then|catch)(?=[\s{[]|$)/.exec(this.outline);
    const variables = short ? [this.settled(short[1]!, short.index + short[0].length)] : [];
    const subject = this.part('expression', 0, short?.index);
    return { kind: 'block', subject, children: [{ kind: 'block', variables, children }] };
  }

  private settled(keyword: string, from: number): MarkupVariables {
    const valueOf = ({ subject }: VariableSources): Expression =>
      keyword === 'then' ? make('await', subject) : UNKNOWN;
    return { patterns: this.part('parameters', from), valueOf };
  }

  private part(form: 'expression' | 'parameters', from: number, to = this.outline.length): MarkupBlock['subject'] {
    return this.regions.add(form, { start: this.rest.start + from, end: this.rest.start + Math.max(from, to) });
  }
}
