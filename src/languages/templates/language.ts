// Server templates as a language. They are known by their path, since `.html` alone says nothing about an engine.
//
// A template has no grammar, no symbols and no findings. It is a file of the graph so that edges can start and end at
// it. `parse.ts` reads its expressions, whose meaning depends on the code that renders it.
import type { Language } from '../language';
import { templateFoldersOf } from '../template';

export const TEMPLATE: Language = {
  id: 'template',
  title: 'Template',
  extensions: ['.jinja', '.jinja2', '.j2', '.djhtml'],
  resolution: 'partial',
  notes:
    'Django, Jinja and Thymeleaf, also as markup or text below templates/ or jinja2/. Names are resolved where a known framework renders the file, and are mentions elsewhere.',
};

/** Source code and settings are left out: a `templates` folder also holds the files of project generators and charts. */
const MARKUP_OR_TEXT = /\.(x?html?|xml|txt|text|eml|ics|vcf|rss|atom|svg|csv)$/i;

/** A feature of an Angular application may be called `templates` too. */
export function liesAmongTemplates(path: string): boolean {
  return MARKUP_OR_TEXT.test(path) && !path.endsWith('.component.html') && templateFoldersOf(path).length > 0;
}
