// Reads what an EJS template prints raw and takes in. See "Tags" and "Includes" in the README of EJS.
import type { Template } from '../template';
import { TemplateBuilder } from './builder';
import { readScriptExpression, readScriptStatements } from './script-expressions';

const TAG = /<%([-=#%_]?)([^]*?)(?:[-_]?%>|$)/g;

export function parseEjs(text: string): Template {
  const builder = new TemplateBuilder();
  for (const { 1: sign, 2: code = '', index } of text.matchAll(TAG)) {
    if (sign === '-') builder.print(readScriptExpression(builder, code, index), index, true);
    else if (sign === '' || sign === '_') readScriptStatements(builder, code, index);
  }
  return builder.template;
}
