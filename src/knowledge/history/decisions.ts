// Picks the commits that record a decision or revert one.
//
// It works in two passes. The first weighs every commit by its message, its age and the kinds of files that it changed.
// The second reads the diffs of the best candidates, and keeps those whose added lines are still in the code, since a
// decision whose code has been replaced probably no longer holds.
import { groupBy } from '../../base/collections';
import { prose } from '../../base/markdown';
import type { Git } from '../../git/git-process';
import type { Commit } from '../../git/history';
import type { Graph } from '../../graph/graph';
import { generatedId } from '../memory/generated';
import type { Observation } from '../memory/note';
import type { Decision } from '../workflows/records';
import { isDecisionRecord, kindOfPath } from './file-kinds';
import { readMessage, subjectOf, type ParsedMessage } from './messages';
import { UPKEEP } from './reasons';
import { codeAndSetupFiles, lineSurvivalOf, type LineSurvival, type SurvivingLines } from './surviving-lines';

/** How many candidates are checked against the code for each decision that is wanted. Each check runs git once. */
const CHECKED_PER_WANTED = 8;
/** A commit to more files is a mass edit, such as reformatting, and not a decision. */
const MOST_FILES = 60;
/** Limits the decisions about one file, so that a busy file does not take all the slots. */
const MOST_PER_FILE = 2;
/** Reverts have a quota of their own, which is this share of the quota for decisions. */
const REVERTS_PER_DECISION = 1 / 3;
/** The newest commit gets this much more weight than the oldest. */
const RECENCY_BONUS = 2;
const SHORT_ID_LENGTH = 10;

export interface DecisionCandidate {
  /** The key from which the record's id is derived. */
  key: string;
  commit: Commit;
  message: ParsedMessage;
  /** How likely the commit is to be a decision worth recording. Weights serve only to rank the candidates. */
  weight: number;
  /** For a revert, the commit that it reverted, if that is known. */
  undoes?: Commit;
}

export function commitEvidence(id: string): string {
  return `commit ${id.slice(0, SHORT_ID_LENGTH)}`;
}

/** `commits` are newest first. A commit that was reverted is not a candidate, unless its revert was reverted too. */
export function candidatesIn(commits: readonly Commit[]): DecisionCandidate[] {
  const undone = new Set<Commit>();
  const laterTitles = new Set<string>();
  const candidates = new Map<string, DecisionCandidate>();
  for (const [at, commit] of commits.entries()) {
    if (undone.has(commit)) continue;
    const message = readMessage(commit.message);
    const undoes = message.reverts && commits.slice(at + 1).find((each) => isRevertTarget(each, message.reverts!));
    if (undoes) undone.add(undoes);
    const original = undoes && readMessage(undoes.message);
    // A revert is no warning if it undoes another revert, or if a later commit has the title of the one that it undid.
    const isReapplied = original && (original.reverts || laterTitles.has(original.title));
    laterTitles.add(message.title);
    const base = message.reverts ? revertWeight(commit, message) : message.weight;
    const isFocused = commit.files.length <= MOST_FILES && !isOnlyAside(commit);
    if (base === 0 || message.title === '' || isReapplied || !isFocused) continue;
    // The key leaves out the commit's id, so that a record survives a rebase, which keeps the date and the subject.
    const key = `${message.reverts ? 'revert' : 'decision'} ${commit.date} ${message.title}`;
    const weight = base + RECENCY_BONUS * (1 - at / commits.length) + Number(isToCode(commit));
    if (!candidates.has(key)) candidates.set(key, { key, commit, message, weight, undoes });
  }
  return [...candidates.values()];
}

export interface DecisionQuota {
  /** How many decisions are wanted, not counting reverts. */
  most: number;
  /** The ids of the records that are stored already. Their decisions are returned whatever their rank. */
  renewed: ReadonlySet<string>;
}

/** `reappliedReverts` holds the ids of the stored records of reverts whose reverted lines have come back since. */
export async function chooseDecisions(
  candidates: readonly DecisionCandidate[],
  { most, renewed }: DecisionQuota,
  { git, graph, signal }: { git: Git; graph: Graph; signal: AbortSignal },
): Promise<{ decisions: Decision[]; reappliedReverts: string[] }> {
  const isStored = ({ key }: DecisionCandidate): boolean => renewed.has(generatedId(key));
  const slotsLeft = { revert: Math.ceil(most * REVERTS_PER_DECISION), commit: most };
  const byKind = groupBy(
    candidates.toSorted((a, b) => b.weight - a.weight),
    kindOf,
  );
  const checked = [...byKind.values()].flatMap((own) =>
    own.filter((each, at) => at < slotsLeft[kindOf(each)] * CHECKED_PER_WANTED || isStored(each)),
  );
  const survivals = await lineSurvivalOf(
    checked.map(({ commit }) => commit),
    git,
    graph,
    signal,
  );
  const judged = checked.map((candidate) => ({ candidate, survival: survivals.get(candidate.commit)! }));
  // A revert counts as undone once at least half of the lines that it removed are back.
  const reappliedReverts = judged.filter(
    ({ candidate, survival }) => candidate.message.reverts && survivingShare(survival.removed) >= 0.5,
  );

  const perFile = new Map<string, number>();
  const decisions: Decision[] = [];
  const ranked = judged
    .filter((each) => !reappliedReverts.includes(each))
    .sort((a, b) => rankingScore(b) - rankingScore(a));
  for (const { candidate, survival } of ranked) {
    const decision = decisionOf(candidate, survival, graph);
    const file = decision.places[0]?.file ?? candidate.key;
    // The limit for one file applies only if there are more candidates than slots.
    const isCrowded = (perFile.get(file) ?? 0) >= MOST_PER_FILE && ranked.length > most;
    const isChosen = slotsLeft[kindOf(candidate)] > 0 && !isCrowded && !isOutdated(decision, candidate, survival);
    if (isChosen) {
      slotsLeft[kindOf(candidate)]--;
      perFile.set(file, (perFile.get(file) ?? 0) + 1);
    }
    if (isChosen || isStored(candidate)) decisions.push(decision);
  }
  return {
    decisions,
    reappliedReverts: reappliedReverts.flatMap(({ candidate }) =>
      isStored(candidate) ? generatedId(candidate.key) : [],
    ),
  };
}

/** A record about files that are gone, or about lines that have mostly been replaced, would only mislead. */
function isOutdated({ kind, places }: Decision, { commit }: DecisionCandidate, { added }: LineSurvival): boolean {
  if (places.length === 0) return codeAndSetupFiles(commit).length > 0;
  return kind === 'commit' && added.total > 0 && survivingShare(added) < 0.5;
}

function kindOf({ message }: DecisionCandidate): 'revert' | 'commit' {
  return message.reverts ? 'revert' : 'commit';
}

function isRevertTarget(commit: Commit, { id, subject }: NonNullable<ParsedMessage['reverts']>): boolean {
  return (id !== undefined && commit.id.startsWith(id)) || subjectOf(commit.message) === subject;
}

/** A revert teaches nothing if it takes back mere upkeep, or neither names a change to the code nor gives a reason. */
function revertWeight(commit: Commit, { reverts, reason }: ParsedMessage): number {
  const isUpkeep = reason === '' && UPKEEP.test(readMessage(reverts?.subject ?? '').title);
  const isNamed = Boolean(reverts?.id ?? reverts?.subject) || reason !== '';
  return isToCode(commit) && isNamed && !isUpkeep ? 1 + Number(reason !== '') * 2 : 0;
}

function isToCode({ files }: Commit): boolean {
  return files.some((file) => kindOfPath(file) === 'code');
}

/** Whether it changes only docs, tests and the like. A commit with no files may have been made to record a decision. */
function isOnlyAside(commit: Commit): boolean {
  return commit.files.length > 0 && codeAndSetupFiles(commit).length === 0 && !commit.files.some(isDecisionRecord);
}

/**
 * Adjusts a candidate's weight by how many of its added lines survive. It loses a little if no line could be checked.
 * It gains with the surviving share, and with up to 20 surviving lines.
 */
function rankingScore({
  candidate,
  survival: { added },
}: {
  candidate: DecisionCandidate;
  survival: LineSurvival;
}): number {
  if (candidate.message.reverts) return candidate.weight;
  if (added.total === 0) return candidate.weight - 2;
  return candidate.weight + 2 * survivingShare(added) + Math.min(1, added.found.length / 20);
}

function survivingShare({ total, found }: SurvivingLines): number {
  return total && found.length / total;
}

function decisionOf(
  { key, commit, message, undoes }: DecisionCandidate,
  survival: LineSurvival,
  graph: Graph,
): Decision {
  const lines = [...groupBy(survival.added.found, ({ file }) => file).values()]
    .sort((a, b) => b.length - a.length)
    .flat();
  const changed = codeAndSetupFiles(commit).filter((file) => graph.file(file) ?? graph.otherFile(file));
  const places = lines.length > 0 ? lines : changed.map((file) => ({ file }));
  const words = (headline: string): string =>
    [headline, ...message.reason.split('\n\n')].map(prose).filter(Boolean).join('\n\n');
  const common = { key, places, anchors: [], components: [] };
  const evidence = [commitEvidence(commit.id)];
  if (!message.reverts) {
    const observations = [{ text: `Committed on ${commit.date}. ${survivalInWords(survival.added)}`, evidence }];
    return {
      ...common,
      kind: 'commit',
      title: `${message.title} (${commit.date})`,
      text: words(`${message.title}.`),
      observations,
    };
  }
  const original = undoes?.message ?? message.reverts.subject;
  const tried = original === undefined ? undefined : readMessage(original).title;
  const observations: Observation[] = [
    ...(undoes ? [{ text: `Committed on ${undoes.date}.`, evidence: [commitEvidence(undoes.id)] }] : []),
    { text: `Reverted on ${commit.date}.${message.reason ? '' : ' The commit gives no reason.'}`, evidence },
  ];
  const title = `${tried ? `Reverted: ${tried}` : message.title} (${commit.date})`;
  return {
    ...common,
    kind: 'revert',
    title,
    text: words(tried ? `This was tried and taken back: ${tried}.` : `${message.title}.`),
    observations,
  };
}

function survivalInWords(added: SurvivingLines): string {
  if (added.total === 0) return 'Whether it still holds could not be checked against the code.';
  if (survivingShare(added) >= 0.5)
    return `${survivingShare(added) === 1 ? 'The' : 'Most of the'} lines that it added are still there.`;
  return 'Most of the lines that it added have been changed since, so it may no longer hold.';
}
