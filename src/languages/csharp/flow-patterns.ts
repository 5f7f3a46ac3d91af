// Lowers C#'s patterns to the flow form: `is`, and both kinds of `switch`.
import { EMPTY, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { assignment, choice, firstCase, literal, memberOf, sequence, test } from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { store, withType } from './flow-state';

export const PATTERN_FLOW: FlowHandlers = {
  is_pattern_expression: (node, flow) =>
    withSubject(node.field('expression'), flow, (subject) => matches(subject, node.field('pattern'), flow)),
  switch_expression: ({ children: [value, ...arms] }, flow) =>
    withSubject(value, flow, (subject) => {
      const lowered = arms.map((arm) =>
        flow.inBlock(() => [conditionOf(subject, arm, flow), flow.term(arm.children.at(-1))] as const),
      );
      return lowered.reduceRight((rest, [condition, result]) => choice(condition, result, rest), EMPTY);
    }),
  switch_statement: (node, flow) =>
    flow.inBlock(() => withSubject(node.field('value'), flow, (subject) => lowerSections(node, subject, flow))),
};

/** A variable or a member is tested itself, so that a match can make it safe. Any other value is computed once. */
function withSubject(node: SyntaxNode | undefined, flow: Lowering, lower: (subject: Term) => Term): Term {
  const value = flow.term(node);
  if (!node || value.kind === 'name' || value.kind === 'member') return lower(value);
  const held = flow.temporary(node.start);
  return sequence([assignment(held, value, node)], lower(held));
}

/** The grammar makes a section of each label, so those without statements share the next section's. */
function lowerSections(node: SyntaxNode, subject: Term, flow: Lowering): Term {
  const cases: [Term, Term][] = [];
  let [labels, otherwise]: [(Term | undefined)[], Term] = [[], EMPTY];
  for (const section of node.field('body')?.children ?? []) {
    labels.push(section.has('default') ? undefined : conditionOf(subject, section, flow));
    const statements = section.children.filter(({ type }) => type === 'block' || type.endsWith('_statement'));
    if (statements.length === 0) continue;
    const conditions = labels.filter((each) => each !== undefined);
    if (conditions.length < labels.length) otherwise = flow.all(statements);
    else cases.push([conditions.reduce((a, b) => test('or', a, b)), flow.all(statements)]);
    labels = [];
  }
  return firstCase(cases, otherwise);
}

function conditionOf(subject: Term, arm: SyntaxNode, flow: Lowering): Term {
  const [matched, guard] = [matches(subject, arm.children[0], flow), arm.child('when_clause')?.children[0]];
  return guard ? test('and', matched, flow.term(guard)) : matched;
}

/** Returns the test that a pattern makes. It also stores the subject in the variables that the pattern declares. */
function matches(subject: Term, pattern: SyntaxNode | undefined, flow: Lowering): Term {
  if (!pattern || flow.isTooDeep(pattern)) return EMPTY;
  const parts = (): Term[] => pattern.children.map((each) => matches(subject, each, flow));
  switch (pattern.type) {
    case 'constant_pattern':
      return test('equals', subject, pattern.children[0] ? flow.term(pattern.children[0]) : literal(''));
    case 'negated_pattern':
      return test('not', ...parts());
    case 'or_pattern':
    case 'and_pattern':
      return test(pattern.type === 'or_pattern' ? 'or' : 'and', ...parts());
    case 'parenthesized_pattern':
      return parts()[0] ?? EMPTY;
    default: {
      const properties = (pattern.child('property_pattern_clause')?.children ?? []).map(({ children: [name, inner] }) =>
        matches(name ? memberOf(subject, name) : subject, inner, flow),
      );
      const name = pattern.field('name');
      const whole = name ? store(name, withType(pattern.field('type')?.text, subject), flow, true) : EMPTY;
      return properties.reduce((all, each) => test('and', all, each), sequence([whole]));
    }
  }
}
