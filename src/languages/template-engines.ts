// Lists the template engines for the security scan: their files, how they print text without escaping it, and the
// readers of those that have one. To have another engine read, give it `parse`, and give its render call a sink rule
// with `template`.
import type { Template } from './template';
import { parseEjs } from './templates/ejs';
import { GO_PRINTS_RAW, parseGoTemplate } from './templates/go-template';
import { parseHandlebars } from './templates/handlebars';
import { liesAmongTemplates } from './templates/language';
import { parseTemplate } from './templates/parse';
import { parsePug } from './templates/pug';

interface TemplateEngine {
  files: RegExp;
  /** Matches raw output. Among the engines of one kind of file, it also tells which one a text is for. */
  printsRaw: RegExp;
  /** Matches its syntax. An engine that has this is not assumed for a file that does not show it. */
  syntax?: RegExp;
  parse?: (text: string) => Template;
}

/** A file that shows none of its possible engines is read by the first of them that has a reader. */
const ENGINES: readonly TemplateEngine[] = [
  {
    files: /\.(gohtml|gotmpl|tm?pl|html?)$/i,
    printsRaw: GO_PRINTS_RAW,
    syntax: /\{\{-? ?(\.|(define|template|block) ")/,
    parse: parseGoTemplate,
  },
  {
    files: /\.(njk|nunjucks|twig|jinja2?|j2|djhtml|x?html?)$/i,
    printsRaw: /\|\s?(safe|raw)|autoescape|utext|\[\([$*#]/,
    parse: parseTemplate,
  },
  { files: /\.(pug|jade)$/i, printsRaw: /![{=]/, parse: parsePug },
  { files: /\.(ejs|html?)$/i, printsRaw: /<%-/, parse: parseEjs },
  { files: /\.(hbs|handlebars|mustache|html?)$/i, printsRaw: /\{\{~?[{&]/, parse: parseHandlebars },
  { files: /\.(jspx?|jspf|tagx?)$/i, printsRaw: /<%=|escapeXml="false"|(?<!value=")\$\{/ },
  { files: /\.(ftl|vm|mako|liquid)$/i, printsRaw: /\$!?\{|\{\{/ },
  { files: /\.ftl[hx]$/i, printsRaw: /\?no_esc|<#noautoesc/ },
  { files: /\.(cshtml|razor)$/i, printsRaw: /Html\.Raw\b|\bMarkupString\b/ },
  { files: /\.(erb|haml|slim)$/i, printsRaw: /\b(raw|html_safe)\b|<%==/ },
  { files: /\.eta$/i, printsRaw: /<%~/ },
  { files: /\.marko$/i, printsRaw: /\$!\{/ },
];

/** A generator's templates are named after the files that they make, as `Entity.java.vm` is. */
const MAKES_NO_PAGE = /\.(java|py|[jt]s|go|cs|rb|vue|sql|xml|json|ya?ml|conf|txt|text|md|sh)\.\w+$/i;

export function hasTemplateEngine(path: string): boolean {
  return ENGINES.some(({ files }) => files.test(path)) || liesAmongTemplates(path);
}

/** Undefined if the file's engine is not read. */
export function parseForOutputs(path: string, text: string): Template | undefined {
  const possible = ENGINES.filter(({ files }) => files.test(path));
  if (possible.length === 0) return parseTemplate(text);
  const engine =
    possible.find(({ printsRaw }) => printsRaw.test(text)) ??
    possible.find(({ parse, syntax }) => parse && (syntax?.test(text) ?? true));
  return engine?.parse?.(text);
}

/** Whether a template of a page prints something raw, and if so whether its engine is read. */
export function rawOutputIn(path: string, text: string): 'read' | 'unread' | undefined {
  const engine = ENGINES.find(({ files, printsRaw }) => files.test(path) && printsRaw.test(text));
  return engine && !MAKES_NO_PAGE.test(path) ? (engine.parse ? 'read' : 'unread') : undefined;
}
