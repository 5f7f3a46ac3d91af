// Finds the scripts of a component, and the grammar that they ask for.
import type { Grammar } from '../../../syntax/parser';
import type { Region } from '../../../syntax/regions';
import { attributeText, valueSpanOf, type HtmlElement, type HtmlNode } from '../../markup/parse';
import { grammarNamed } from '../grammar';
import type { RegionList } from './regions';

export interface ScriptBlock {
  element: HtmlElement;
  code: Region | undefined;
  /** The type parameters that an attribute declares for the whole component. */
  typeParameters: Region | undefined;
}

/** The scripts among these nodes, except those that hold JSON. */
export function scriptsAmong(nodes: readonly HtmlNode[], regions: RegionList): ScriptBlock[] {
  return elementsNamed(nodes, 'script').flatMap((element) => {
    const [content] = element.children;
    if (/json/i.test(attributeText(regions.text, element, 'type') ?? '')) return [];
    const generics = element.attributes.find(({ name }) => /^generics?$/.test(name.text));
    return {
      element,
      code: content?.kind === 'text' ? regions.add('script', content) : undefined,
      typeParameters: regions.add('typeParameters', generics && valueSpanOf(generics)),
    };
  });
}

/** The grammar that the `lang` attribute asks for, in the first script that has one. */
export function grammarOfScripts(scripts: readonly ScriptBlock[], text: string): Grammar {
  const language = scripts.map(({ element }) => attributeText(text, element, 'lang')?.toLowerCase()).find(Boolean);
  if (language === 'tsx') return grammarNamed('tsx');
  return grammarNamed(language === 'ts' || language === 'typescript' ? 'typescript' : 'javascript');
}

export function elementsNamed(nodes: readonly HtmlNode[], name: string): HtmlElement[] {
  return nodes.filter((node): node is HtmlElement => node.kind === 'element' && node.name.text === name);
}
