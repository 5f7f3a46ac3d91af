// The data that steps pass to each other. A workflow's file can wire any output to any input, so each type has a schema
// with which a step checks what it is given.
import * as z from 'zod';
import { generatedId } from '../memory/generated';

export const LONGEST_KEY = 1000;
export const LONGEST_TITLE = 200;
const LONGEST_TEXT = 8000;

/** A schema for a list. A list of lists is flattened, so that one input can take several steps' outputs. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value.flat() : value), z.array(item)).default([]);
}

const anchorSchema = z.object({
  path: z.string(),
  symbol: z.string().optional(),
  hash: z.string().optional(),
  lines: z.number().optional(),
  copies: z.array(z.string()).optional(),
  twins: z.array(z.string()).optional(),
});

const observationSchema = z.object({ text: z.string().max(LONGEST_TEXT), evidence: z.array(z.string()).optional() });

const relationSchema = z.object({
  type: z.string(),
  target: z.string(),
  predicted: z.boolean().optional(),
  confidence: z.number().min(0).max(1).optional(),
});

/** A record that has yet to be written. */
export const draftSchema = z.object({
  /** Says what the record is about, and is the same in every run. The record's id is derived from it. */
  key: z.string().min(1).max(LONGEST_KEY),
  type: z.string().max(100).optional(),
  title: z.string().max(LONGEST_TITLE).optional(),
  text: z.string().max(LONGEST_TEXT),
  /** A fenced block, which is written below the text. */
  diagram: z.string().max(LONGEST_TEXT).optional(),
  /** True if the text is a template filled in with figures. Two such records read alike without saying the same. */
  is_computed: z.boolean().optional(),
  anchors: z.array(anchorSchema).default([]),
  observations: z.array(observationSchema).default([]),
  relations: z.array(relationSchema).default([]),
});
export type DraftRecord = z.output<typeof draftSchema>;

/** Something that was decided or reverted, in the words of a commit or a conversation. */
export const decisionSchema = z.object({
  key: z.string(),
  kind: z.enum(['commit', 'revert', 'conversation']),
  title: z.string(),
  text: z.string(),
  /** These say where the decision was stated, and whether it still holds. */
  observations: z.array(observationSchema),
  /**
   * Where the commit's lines are now, beginning with the file that has most. A place without a line is a file that the
   * commit changed.
   */
  places: z.array(z.object({ file: z.string(), line: z.int().optional() })).default([]),
  anchors: z.array(anchorSchema).default([]),
  /** The paths of the components that the decision affects. */
  components: z.array(z.string()).default([]),
});
export type Decision = z.output<typeof decisionSchema>;

/**
 * A pattern across many commits. `history/habits.ts` finds these. `total` counts the commits that were examined,
 * `following` those that follow the habit, and `since` is the date of the oldest. `commits` has a few ids as evidence.
 */
export const habitSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('together'),
    /** The first file seldom changes without the second. */
    files: z.tuple([z.string(), z.string()]),
    /** How many of the first file's commits were examined. */
    changes: z.int(),
    /** How many of those changed the second file too. */
    shared: z.int(),
    since: z.string(),
    commits: z.array(z.string()),
  }),
  z.object({
    kind: z.literal('changelog'),
    file: z.string(),
    total: z.int(),
    following: z.int(),
    commits: z.array(z.string()),
  }),
]);
export type Habit = z.output<typeof habitSchema>;

const useSchema = z.object({ path: z.string(), references: z.int() });
const countsSchema = z.array(z.object({ name: z.string(), count: z.int() })).default([]);

export const componentSchema = z.object({
  /** A folder, a folder's own files (`src/*`), or one file. */
  path: z.string(),
  files: z.array(z.string()),
  languages: z.array(z.string()),
  /** The first sentence of the component's own docs, and the file that it comes from. */
  summary: z.object({ text: z.string(), file: z.string() }).optional(),
  /** The names of its direct subfolders. */
  parts: z.array(z.string()),
  symbols: z.array(z.object({ id: z.string(), name: z.string(), kind: z.string(), summary: z.string() })),
  uses: z.array(useSchema),
  /** `names` are the symbols that this user refers to most. */
  used_by: z.array(useSchema.extend({ names: z.array(z.string()).default([]) })),
  /** The routes whose handlers it holds, in groups such as `/api/*`. Those left over have an empty name. */
  routes: countsSchema,
  /** Its symbols that run before a handler, each with the number of those routes. */
  middleware: countsSchema,
  /** Its models, each with the number of other files that use it. */
  models: countsSchema,
  /** The parts of the project that send requests to its routes, or link to them. */
  requested_by: z.array(z.string()).default([]),
  packages: z.array(z.string()),
  /** The test files that refer to it most. */
  tests: z.array(z.string()),
  anchors: z.array(anchorSchema),
  /** False if a page about it could only repeat its folder's listing and its imports. */
  has_page: z.boolean().default(true),
  /** False if the component has not changed since the checkpoint. */
  is_new: z.boolean(),
});
export type Component = z.output<typeof componentSchema>;

export const PROJECT_KEY = 'project';

export function componentKey(path: string): string {
  return `component ${path}`;
}

export function componentId(path: string): string {
  return generatedId(componentKey(path));
}

/** The prefix of an observation that a model wrote. */
export const MODEL_SAYS = 'A model says: ';

export function habitKey(habit: Habit): string {
  return habit.kind === 'together' ? `history together ${habit.files.toSorted().join(' ')}` : `history ${habit.kind}`;
}

/** A guessed relation between two records. */
export const predictionSchema = z.object({
  source: z.string(),
  target: z.string(),
  /** The title of the target record. */
  title: z.string(),
  confidence: z.number().min(0).max(1),
  /** The reason for the guess, in words. */
  basis: z.string(),
});
export type Prediction = z.output<typeof predictionSchema>;
