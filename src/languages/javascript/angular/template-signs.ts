// Tells by its name and its text whether an HTML file is the template of an Angular component.

/** A page may show a template as an example. */
const PAGE = /<(!doctype|html|script)[\s>]/i;
/** A tag of PHP, EJS, Jinja, Handlebars or Go. */
const OTHER_ENGINE = /<[?%]|\{%|\{\{[#/>]|\{\{-?\s*(end\b|define\b|\.)/;
/** A binding, a structural directive or a block, which other engines do not have. */
const ANGULAR_MARKUP = /\s(\[\(?[\w.-]{1,80}\)?\]|\([\w.-]{1,80}\)|\*ng\w{1,30})="|@for \(\w{1,80} of /;

export function isSurelyTemplate(path: string, text: string): boolean {
  return (path.endsWith('.component.html') || ANGULAR_MARKUP.test(text)) && !PAGE.test(text);
}

export function mayBeTemplate(text: string): boolean {
  return !PAGE.test(text) && !OTHER_ENGINE.test(text);
}
