// The step `git_history` finds decisions, reverts and habits (patterns across many commits) in the commits that lead to
// HEAD.
import * as z from 'zod';
import { counted } from '../../../base/plural';
import { Git } from '../../../git/git-process';
import { commitsSince, readHistory, type Commit, type History } from '../../../git/history';
import { enclosingCheckout } from '../../../workspace/checkout';
import { candidatesIn, chooseDecisions, type DecisionCandidate } from '../../history/decisions';
import { findChangelogHabit, findCoChanges, focusedCommits } from '../../history/habits';
import { generatedId } from '../../memory/generated';
import { habitKey, type Decision, type Habit } from '../records';
import { defineStep, sinceParameter, type StepContext } from '../step';

const IS_DECISION_PROMPT =
  'Each item is the message of a commit. Say whether it records a decision that a newcomer to the project should know of: a choice between ways, or a reason. Routine fixes and upkeep are none.';

export const gitHistory = defineStep({
  name: 'git_history',
  input: {
    since: sinceParameter,
    max_commits: z.int().min(1).max(50_000).default(3000),
    max_decisions: z.int().min(0).max(200).default(15),
  },
  outputs: ['decisions', 'habits', 'changesets', 'obsolete'],
  async run({ since, max_commits, max_decisions }, context) {
    const { root, graph, pending, signal } = context;
    if (!enclosingCheckout(root)) return { skipped: 'The workspace is not in a git repository.' };
    const git = await Git.open(root, signal);
    const history = await readHistory(git, max_commits);
    if (!history) return { skipped: 'The branch has no commits yet.' };
    const { fresh, remark } = await freshCommits(
      git,
      history,
      since === 'checkpoint' ? context.checkpoint.commit : undefined,
    );

    const candidates = candidatesIn(history.commits);
    const stored = ['decision', 'revert'].flatMap((word) => pending.generatedIds(word));
    const choice = { most: max_decisions, renewed: new Set(stored) };
    const chosen = await chooseDecisions(
      candidates.filter(({ commit }) => fresh.has(commit)),
      choice,
      { git, graph, signal },
    );
    const decisions = await withoutRoutine(chosen.decisions, context);

    const focused = focusedCommits(history.commits, (file) => !!(graph.file(file) ?? graph.otherFile(file)));
    const habits = await context.betweenUpdates(() => [
      ...findCoChanges(focused, graph),
      ...findChangelogHabit(focused),
    ]);
    const touched = new Set([...fresh].flatMap(({ files }) => files));
    // The few commits of a shallow clone must not replace what a whole history has shown.
    const known = history.isShallow ? new Set(pending.generatedIds('history')) : new Set();
    const changedHabits = habits
      .filter((habit) => (habit.kind === 'together' ? habit.files.some((file) => touched.has(file)) : fresh.size > 0))
      .filter((habit) => !known.has(generatedId(habitKey(habit))));

    const obsolete = [
      ...chosen.reappliedReverts,
      ...vanishedDecisionIds(stored, candidates, history),
      ...(history.isShallow ? [] : endedHabitIds(habits, context)),
    ];
    const found = [
      counted(decisions.filter(({ kind }) => kind === 'commit').length, 'decision'),
      counted(decisions.filter(({ kind }) => kind === 'revert').length, 'revert'),
      `${counted(changedHabits.filter(({ kind }) => kind === 'together').length, 'pair')} of files that change together`,
    ];
    return {
      summary: [`Read ${counted(fresh.size, 'commit')}: ${found.join(', ')}.`, remark, remarkOnLimit(history, fresh)]
        .filter(Boolean)
        .join(' '),
      outputs: { decisions, habits: changedHabits, changesets: focused.map(({ files }) => files), obsolete },
      readUpTo: { commit: history.head },
    };
  },
});

/** Returns the commits that came after the checkpoint, or all of them if there is none. */
async function freshCommits(
  git: Git,
  { head, commits }: History,
  checkpoint?: string,
): Promise<{ fresh: Set<Commit>; remark?: string }> {
  if (!checkpoint) return { fresh: new Set(commits) };
  const since = await commitsSince(git, checkpoint, head);
  if (!since)
    return {
      fresh: new Set(commits),
      remark: "The checkpoint's commit is gone, so the history was read from the start.",
    };
  const fresh = new Set(commits.filter(({ id }) => since.ids.has(id)));
  return since.isAncestor
    ? { fresh }
    : { fresh, remark: 'The history was rewritten or the branch changed, so it was read from where the two part.' };
}

/** Returns a remark if older commits were missing or were not read. */
function remarkOnLimit({ isShallow, isCut, commits }: History, fresh: Set<Commit>): string | undefined {
  if (isCut) return fresh.size === commits.length ? 'Older commits were not read (max_commits).' : undefined;
  return isShallow
    ? 'This is a shallow clone, so older commits are missing; git fetch --unshallow brings them.'
    : undefined;
}

/**
 * Returns the ids of the stored records whose commits were reverted or rewritten. If only part of the history was read,
 * a record from before that part is kept, since its commit may well be there.
 */
function vanishedDecisionIds(
  stored: string[],
  candidates: DecisionCandidate[],
  { commits, isShallow, isCut }: History,
): string[] {
  const present = new Set(candidates.map(({ key }) => generatedId(key)));
  // A record's id has its commit's date after the first word. Dates compare as text, so '' is before all and '9999'
  // after all.
  const oldestReadDate = isShallow || isCut ? (commits.at(-1)?.date ?? '9999') : '';
  return stored.filter((id) => !present.has(id) && (/^\w+-(\d{4}-\d\d-\d\d)-/.exec(id)?.[1] ?? '') > oldestReadDate);
}

/** Returns the ids of the stored records of habits that the history no longer shows. */
function endedHabitIds(habits: Habit[], { pending }: StepContext): string[] {
  const present = new Set(habits.map((habit) => generatedId(habitKey(habit))));
  return pending.generatedIds('history').filter((id) => !present.has(id));
}

/** Drops the commits that a model judges to be routine. Without a model, all are kept. */
async function withoutRoutine(decisions: Decision[], { stepModels, pending }: StepContext): Promise<Decision[]> {
  const asked = decisions.filter(({ kind, key }) => kind === 'commit' && pending.wants(key));
  const answers = await stepModels.askAbout(asked, IS_DECISION_PROMPT, ({ text }) => text, z.boolean());
  return decisions.filter((decision) => answers.get(decision)?.answer !== false);
}
