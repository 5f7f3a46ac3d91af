// The step `observations` drafts a record, with its evidence, for each decision and each habit (a pattern across many
// commits, such as two files that change together).
import { code } from '../../../base/markdown';
import { counted } from '../../../base/plural';
import { commitEvidence } from '../../history/decisions';
import { MOST_FILES_TOGETHER } from '../../history/habits';
import { truncateAtWord } from '../../text-search';
import {
  componentId,
  decisionSchema,
  habitKey,
  habitSchema,
  listOf,
  LONGEST_TITLE,
  type Decision,
  type DraftRecord,
  type Habit,
} from '../records';
import { defineStep } from '../step';

const CONSEQUENCE_PROMPT =
  'Each item is a decision that was made in a software project, with the code that it is about. In one sentence, say what follows from it for someone who changes that code. Use only what the item says.';
const NOT_COUNTED = `Merges and commits to more than ${MOST_FILES_TOGETHER} files are not counted.`;

type HabitOfKind<Name extends Habit['kind']> = Extract<Habit, { kind: Name }>;
type HabitContent = Pick<DraftRecord, 'type' | 'title' | 'text' | 'anchors' | 'observations'>;

export const observations = defineStep({
  name: 'observations',
  input: { decisions: listOf(decisionSchema), habits: listOf(habitSchema) },
  outputs: ['records'],
  async run({ decisions, habits }, { stepModels, pending }) {
    const drafts = await stepModels.addComments(decisions.map(fromDecision), CONSEQUENCE_PROMPT, pending);
    const records = [...drafts, ...habits.map(fromHabit)];
    const facts = records.reduce((sum, record) => sum + record.observations.length, 0);
    return {
      summary: `Drafted ${counted(records.length, 'record')} with ${counted(facts, 'observation')}.`,
      outputs: { records },
    };
  },
});

function fromDecision({ key, kind, title, text, anchors, observations, components }: Decision): DraftRecord {
  const relations = components.map((path) => ({ type: 'affects', target: componentId(path) }));
  return { key, type: kind === 'revert' ? 'Risk' : 'Decision', title, text, anchors, observations, relations };
}

function fromHabit(habit: Habit): DraftRecord {
  const content = habit.kind === 'together' ? coChangeContent(habit) : changelogContent(habit);
  return { key: habitKey(habit), is_computed: true, relations: [], ...content };
}

function coChangeContent({
  files: [file, other],
  changes,
  shared,
  since,
  commits,
}: HabitOfKind<'together'>): HabitContent {
  return {
    type: 'Pattern',
    title: truncateAtWord(`${file} changes with ${other}`, LONGEST_TITLE),
    text: `When you change ${code(file)}, look at ${code(other)} too: ${shared} of its last ${changes} commits, which go back to ${since}, changed both. The graph has no reference between the two.`,
    anchors: [{ path: file }, { path: other }],
    observations: [{ text: `The latest commits to both. ${NOT_COUNTED}`, evidence: commits.map(commitEvidence) }],
  };
}

function changelogContent({ file, total, following, commits }: HabitOfKind<'changelog'>): HabitContent {
  return {
    type: 'Convention',
    title: truncateAtWord(`Changes are noted in ${file}`, LONGEST_TITLE),
    text: `A change to the code often comes with an entry in ${code(file)}: ${following} of the last ${total} such commits changed it.`,
    anchors: [{ path: file }],
    observations: [{ text: `The latest examples. ${NOT_COUNTED}`, evidence: commits.map(commitEvidence) }],
  };
}
