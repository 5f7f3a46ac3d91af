// Valid Java that the grammar rejects.
import { blank } from '../blanking';
import { blanking, respelling, rewriting, type Repair } from '../repairs';

/** From the keyword to the end of the pattern, or a little further. */
const PATTERN = /\b(?:case|instanceof)\s(?:(?!->|&&|\|\||\bwhen\b)[^;{}:?=]){1,500}/g;

export const REPAIRS: readonly Repair[] = [
  // case Shape.Circle(var radius)
  rewriting(PATTERN, (pattern) => pattern.replace(/\b(?:\w+\.)+(?=[A-Z]\w*(?:<[^()]*>)?\()/g, blank)),
  // case Circle _, Square _
  blanking(/\b(?=\w)(?<=\bcase\s{1,20})(?:[\w.]+(?:<[^()]*?>)?(?:\s+_|\([^()]*\)),\s*)+/g),
  // case final Circle circle
  blanking(/final(?<=\bcase\s+final)\b/g),
  // import module java.base;
  blanking(/\bimport\s+module\s+[\w.]+;/g),
  // A constructor may call another after other statements.
  respelling(/\b(?:this|super)(?=\s*\()(?<=[;}]\s*(?:\/\/.*\r?\n[ \t]*){0,20}\w+)/g),
  // String @Nullable ... names
  blanking(/@[\w.]+(?=\s+\.\.\.)/g),
];
