// Lists the template engines for the security scan: their files, how they print text without escaping it, and the
// readers of those that have one. To have another engine read, give it `parse`, and give its render call a sink rule
// with `template`.
import type { Template } from '../template';
import { parseEjs } from './ejs';
import { GO_PRINTS_RAW, parseGoTemplate } from './go-template';
import { parseHandlebars } from './handlebars';
import { liesAmongTemplates } from './language';
import { parseTemplate } from './parse';
import { parsePug } from './pug';

interface TemplateEngine {
  files: RegExp;
  /** Matches raw output. Among the engines of one kind of file, it also tells which one a text is for. */
  printsRaw: RegExp;
  parse?: (text: string) => Template;
}

const ENGINES: readonly TemplateEngine[] = [
  { files: /\.(pug|jade)$/i, printsRaw: /![{=]/, parse: parsePug },
  { files: /\.(ejs|html?)$/i, printsRaw: /<%-/, parse: parseEjs },
  { files: /\.(hbs|handlebars|mustache|html?)$/i, printsRaw: /\{\{~?[{&]/, parse: parseHandlebars },
  { files: /\.(gohtml|gotmpl|tm?pl|html?)$/i, printsRaw: GO_PRINTS_RAW, parse: parseGoTemplate },
  {
    files: /\.(njk|nunjucks|twig|jinja2?|j2|djhtml|x?html?)$/i,
    printsRaw: /safe|raw|autoescape|utext|\[\(/,
    parse: parseTemplate,
  },
  { files: /\.(jspx?|jspf|tagx?)$/i, printsRaw: /<%=|escapeXml="false"|(?<!value=")\$\{/ },
  { files: /\.(ftl|vm|mako|liquid)$/i, printsRaw: /\$!?\{|\{\{/ },
  { files: /\.ftl[hx]$/i, printsRaw: /\?no_esc|<#noautoesc/ },
  { files: /\.(cshtml|razor)$/i, printsRaw: /Html\.Raw\b|\bMarkupString\b/ },
  { files: /\.(erb|haml|slim)$/i, printsRaw: /\b(raw|html_safe)\b|<%==/ },
  { files: /\.eta$/i, printsRaw: /<%~/ },
  { files: /\.marko$/i, printsRaw: /\$!\{/ },
];

export function hasTemplateEngine(path: string): boolean {
  return ENGINES.some(({ files }) => files.test(path)) || liesAmongTemplates(path);
}

/** Undefined if the file's engine is not read. */
export function parseForOutputs(path: string, text: string): Template | undefined {
  const possible = ENGINES.filter(({ files }) => files.test(path));
  const engine = possible.find(({ printsRaw }) => printsRaw.test(text)) ?? possible.at(-1);
  return engine ? engine.parse?.(text) : parseTemplate(text);
}

/** Whether a template prints something raw, and its engine is one that is `read`, or one that is not. */
export function printsRaw(path: string, read: boolean, textOf: () => string | undefined): boolean {
  const engines = ENGINES.filter(({ files, parse }) => files.test(path) && read === (parse !== undefined));
  const text = engines.length > 0 ? textOf() : undefined;
  return text !== undefined && engines.some((engine) => engine.printsRaw.test(text));
}
