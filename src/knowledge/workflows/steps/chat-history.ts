// The step `chat_history` finds decisions in the transcripts of conversations with an assistant.
import path from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../../base/collections';
import { messageOf } from '../../../base/errors';
import { prose } from '../../../base/markdown';
import { pacer } from '../../../base/pace';
import { counted } from '../../../base/plural';
import { TRANSCRIPTS_VARIABLE } from '../../../config/workflow-sources';
import { mayHoldSecret } from '../../../credentials/redaction';
import { entryAt } from '../../../workspace/files';
import { realRelativeInside, realPath } from '../../../workspace/paths';
import { PrivatePathError } from '../../../workspace/repository-guard';
import { readTranscript, transcriptFiles } from '../../../workspace/workflow-files';
import { resolveFolderSetting } from '../../folder-setting';
import { readSentences, type Sentence } from '../../history/transcripts/sentences';
import { titleOf } from '../../memory/entities';
import { digest } from '../../memory/fingerprints';
import { generatedId } from '../../memory/generated';
import { fold } from '../../text-search';
import type { Checkpoint } from '../checkpoint';
import { LONGEST_KEY, type Decision } from '../records';
import { defineStep, sinceParameter, type StepContext } from '../step';

const DECIDED =
  /\b(we(?:'ve| have)? (?:decided|agreed|chose|chosen|settled on)|i(?:'ve| have)? (?:decided|chose|chosen)|(?:it was|was|is) decided|the decision (?:is|was)|decision:|(?:let's|let us|we'll|we will|we're|we are) (?:go(?:ing)? with|stick(?:ing)? (?:with|to)|switch(?:ing)? to|standardi[sz]e on)|from now on)/i;
/** These phrases are often just a passing remark, so they count only together with a reason or an alternative. */
const PLANNED =
  /\b(let's|let us|we'll|we will|we're going to|we are going to|we must) (use|keep|store|drop|move|replace|never|always|not)\b/i;
const REASON_OR_ALTERNATIVE = /\b(because|instead of|rather than|so that|to avoid|since)\b/i;
const UNDECIDED =
  /\?$|\b(if|whether|unless|once|until|before) (we|you|i)\b|\b(could|might|maybe|perhaps)\b|\b(not|n't) (yet )?(been )?decided\b/i;
const REASON_FOLLOWS =
  /^(because|that way|this (way|avoids|keeps|lets|means|prevents)|the reason|otherwise|it (avoids|keeps))\b/i;
/** How many files are named for each problem. */
const MOST_NAMED_FILES = 20;

const IS_DECISION_PROMPT =
  'Each item was said in a conversation about a software project. Say whether it states a lasting decision about the project. Questions, options and the next step of a task are none.';

interface FoundSentence extends Sentence {
  file: string;
}

export const chatHistory = defineStep({
  name: 'chat_history',
  input: {
    since: sinceParameter,
    folder: z.string().max(4096).default(''),
    max_decisions: z.int().min(1).max(500).default(30),
  },
  outputs: ['decisions'],
  async run({ since, folder: given, max_decisions }, context) {
    const place = transcriptFolderFor(given, context);
    if (place === undefined)
      return {
        skipped: `No folder of transcripts is named. Set ${TRANSCRIPTS_VARIABLE}, or give the parameter transcripts_dir.`,
      };
    const { found, problems, readPositions, count } = await readFolder(place, since === 'checkpoint', context);
    const safe = found.filter(({ text }) => !mayHoldSecret(text));
    const { decisions, waiting, tried } = await selectDecisions(safe, max_decisions, context);
    const withheld = found.length - safe.length;
    const more = waiting > 0 ? [`${waiting} more wait for the next run (max_decisions).`] : [];
    return {
      summary: [
        `Read ${counted(count, 'transcript')}: ${counted(decisions.length, 'decision')}.`,
        ...(withheld > 0 ? [`Left out ${counted(withheld, 'sentence')} that may hold a credential.`] : []),
        ...more,
        ...warningsOf(problems),
      ].join(' '),
      outputs: { decisions },
      // While decisions are still waiting, the read positions do not advance, so that the next run finds them again.
      readUpTo: waiting > 0 ? { tried } : { tried, transcripts: readPositions },
    };
  },
});

interface TranscriptFolder {
  /** Absolute. */
  folder: string;
  /** True if a symbolic link or a workflow's file chose the folder. Files that git ignores are then not read. */
  isRepositoryChoice: boolean;
}

/**
 * A parameter may come from an agent or a repository, so only the user's own setting may lead outside the workspace.
 */
function transcriptFolderFor(
  given: string,
  { root, sources, guard, callerValues }: StepContext,
): TranscriptFolder | undefined {
  const own = sources.transcriptsDir && realPath(resolveFolderSetting(root, sources.transcriptsDir));
  if (!given) return own ? { folder: own, isRepositoryChoice: false } : undefined;
  const named = path.resolve(root, given);
  if (own && realRelativeInside(own, named) !== undefined)
    return { folder: realPath(named), isRepositoryChoice: false };
  const isRepositoryChoice = !callerValues.includes(given) || guard.passesLink(given);
  return {
    folder: path.join(root, isRepositoryChoice ? guard.followNamed(given) : guard.follow(given)),
    isRepositoryChoice,
  };
}

/** Why a file gave nothing, or less than it holds. */
interface Problem {
  file: string;
  /** The words before the names of all files with this problem. */
  heading: string;
}

interface FolderContent {
  found: FoundSentence[];
  problems: Problem[];
  readPositions: NonNullable<Checkpoint['transcripts']>;
  /** How many files held a conversation. */
  count: number;
}

async function readFolder(
  { folder, isRepositoryChoice }: TranscriptFolder,
  skipsRead: boolean,
  { checkpoint, guard, signal }: StepContext,
): Promise<FolderContent> {
  const content: FolderContent = { found: [], problems: [], readPositions: { ...checkpoint.transcripts }, count: 0 };
  const pace = pacer(signal);
  for (const file of filesIn(folder)) {
    try {
      if (isRepositoryChoice) guard.followNamed(path.join(folder, file));
      addTranscript(content, file, readTranscript(folder, file), skipsRead);
    } catch (error) {
      const cause = error instanceof PrivatePathError ? error.reason : `is ${messageOf(error)}`;
      content.problems.push({ file, heading: `Left out, as it ${cause}` });
    }
    await pace();
  }
  return content;
}

function addTranscript(content: FolderContent, file: string, text: string, skipsRead: boolean): void {
  const { found, problems, readPositions } = content;
  const skipped = skipsRead ? linesRead(text, readPositions[file]) : 0;
  const { sentences, unread } = readSentences(file, text);
  const decisions = decisionsIn(sentences);
  for (const each of decisions) if (each.line > skipped) found.push({ ...each, file });
  if (unread > 0) problems.push({ file, heading: 'Some lines are not valid JSON in' });
  if (sentences.length === 0) problems.push({ file, heading: 'No conversation of a known format was found in' });
  else if (decisions.length === 0) problems.push({ file, heading: 'No decision was found in' });
  if (sentences.length > 0) content.count++;
  readPositions[file] = readPositionOf(text);
}

function warningsOf(problems: Problem[]): string[] {
  return [...groupBy(problems, ({ heading }) => heading)].map(([heading, own]) => {
    const names = own.slice(0, MOST_NAMED_FILES).map(({ file }) => shownName(file));
    return `${heading}: ${names.join(', ')}${own.length > names.length ? ` and ${own.length - names.length} more` : ''}.`;
  });
}

function filesIn(folder: string): string[] {
  if (!entryAt(folder)?.isDirectory()) throw new Error(`The transcripts cannot be read, as ${folder} is not a folder`);
  try {
    return transcriptFiles(folder);
  } catch (error) {
    throw new Error(`The transcripts in ${folder} cannot be read: ${messageOf(error)}`, { cause: error });
  }
}

function readPositionOf(text: string, count = Infinity): NonNullable<Checkpoint['transcripts']>[string] {
  const lines = text
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(0, count);
  return { lines: lines.length, digest: digest(lines) };
}

/** Returns how many lines to skip: those read by the last run if the transcript has only grown, and otherwise none. */
function linesRead(text: string, position?: ReturnType<typeof readPositionOf>): number {
  return position && readPositionOf(text, position.lines).digest === position.digest ? position.lines : 0;
}

function decisionsIn(sentences: Sentence[]): Sentence[] {
  return sentences.flatMap((sentence, at) => {
    const next = sentences[at + 1];
    const reason =
      next?.line === sentence.line && REASON_FOLLOWS.test(next.text) && !mayHoldSecret(next.text)
        ? ` ${next.text}`
        : '';
    const text = sentence.text.replaceAll('’', "'");
    const isDecision =
      DECIDED.test(text) || (PLANNED.test(text) && (reason !== '' || REASON_OR_ALTERNATIVE.test(text)));
    return isDecision && !UNDECIDED.test(text) ? { ...sentence, text: sentence.text + reason } : [];
  });
}

/**
 * Takes up to `most` new decisions, besides those that are stored already. Decisions that an earlier run tried and
 * rejected come last, or they would take the same slots in every run and the others would never be reached.
 */
async function selectDecisions(
  found: FoundSentence[],
  most: number,
  { stepModels, pending, checkpoint }: StepContext,
): Promise<{ decisions: Decision[]; waiting: number; tried: string[] }> {
  // A map keeps the last value of a key, so reversing the list keeps the first place where a sentence was said.
  const unique = new Map(
    found
      .toReversed()
      .map(decisionOf)
      .map((decision) => [decision.key, decision]),
  );
  const stored = new Set(pending.generatedIds('conversation'));
  const all = [...unique.values()];
  const tried = new Set(checkpoint.tried?.filter((id) => !stored.has(id)));
  const wasTried = ({ key }: Decision): boolean => tried.has(generatedId(key));
  const unstored = all
    .filter(({ key }) => !stored.has(generatedId(key)))
    .sort((a, b) => Number(wasTried(a)) - Number(wasTried(b)));
  const [taken, deferred] = [unstored.slice(0, most), new Set(unstored.slice(most))];
  const asked = taken.filter(({ key }) => pending.wants(key));
  const answers = await stepModels.askAbout(asked, IS_DECISION_PROMPT, ({ text }) => text, z.boolean());
  return {
    decisions: all.filter((each) => !deferred.has(each) && answers.get(each)?.answer !== false),
    waiting: [...deferred].filter((each) => !wasTried(each)).length,
    tried: [...new Set([...tried, ...taken.map(({ key }) => generatedId(key))])],
  };
}

function decisionOf({ text, file, line, speaker, date }: FoundSentence): Decision {
  const said = ['Said', speaker && `by the ${speaker}`, 'in a conversation', date && `on ${date}`]
    .filter(Boolean)
    .join(' ');
  return {
    key: `conversation ${fold(text)}`.slice(0, LONGEST_KEY),
    kind: 'conversation',
    title: titleOf({ text }),
    text: prose(text),
    observations: [
      {
        text: `${said}. Whether it was carried out has not been checked.`,
        evidence: [`transcript ${shownName(file)}:${line}`],
      },
    ],
    places: [],
    anchors: [],
    components: [],
  };
}

/** Some assistants name a transcript after its first message, so the name too may hold a credential. */
function shownName(file: string): string {
  return [file, file.replace(/[-_/.]/g, ' ')].some(mayHoldSecret) ? '(masked)' : file;
}
