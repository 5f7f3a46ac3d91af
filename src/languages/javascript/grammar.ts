// Describes the three grammars that parse JavaScript and TypeScript.
import type { Grammar } from '../../syntax/parser';

export function grammarNamed(name: 'javascript' | 'typescript' | 'tsx'): Grammar {
  return { name, comments: ['comment', 'html_comment'] };
}
