// Keeps the attributes of the tags in markup that may link, so that the rules of routers read them as they do JSX.
import { UNKNOWN, type Expression } from '../../../syntax/expressions';
import type { NodesOfRegion } from '../../../syntax/regions';
import { LINKING_TAG, mayNameLocation } from '../../written-elements';
import type { JsWalk } from '../state';
import type { MarkupElement } from './model';

/** `component` is what the tag names, unless it is one of the browser's own. */
export function noteLink(
  { facts }: JsWalk,
  { name, attributes }: Pick<MarkupElement, 'name' | 'attributes'>,
  component: Expression | undefined,
  nodesOf: NodesOfRegion,
): void {
  const given = attributes.filter(({ role }) => role !== 'other');
  const names = given.map((each) => each.name.text);
  const isLink = component ? mayNameLocation(name.text, names) : LINKING_TAG.test(name.text);
  if (!isLink && !names.includes('routerLink')) return;
  facts.site('call', { text: '', start: name.start }, UNKNOWN);
  facts.initialValues.tags.push({
    site: facts.sites.at(-1)!,
    name: name.text,
    component,
    attributes: given.map(({ role, name, value }) => ({
      name: role === 'spread' ? undefined : name.text,
      pieces: value.map((piece) => ('end' in piece ? nodesOf(piece).at(-1) : piece.text)),
    })),
  });
}
