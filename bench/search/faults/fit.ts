// Fits the weights of fault localisation: two conditional logistic models, one that chooses the fixed file among the
// suspects and one that chooses the fixed function within that file.
import { groupBy } from '../../../src/base/collections';
import { signalsOfFile } from '../../../src/search/reports/likelihood';
import { suspectsOf } from '../../../src/search/reports/locate';
import { readReport } from '../../../src/search/reports/report';
import { isProduction, unitsOf, type Signals, type Suspects } from '../../../src/search/reports/suspects';
import { SIGNAL_WEIGHTS, type Signal } from '../../../src/search/reports/weights';
import { Column } from '../../../src/search/segment';
import { TermIndex, type UnitRef } from '../../../src/search/term-index';
import { printTable } from '../figures';
import { historyAt } from './measure';
import { snapshotOf } from './snapshot';
import { gitDirOf, readTasks, type FaultTask } from './tasks';

const STEPS = 1500;
const RATE = 0.01;
/** The penalty on the squares of the weights, which keeps them small where the tasks say little. */
const PENALTY = 0.7;

interface Choice {
  options: { signals: Signals; isRight: boolean }[];
  weight: number;
}

export async function fitWeights(tasksFile: string, gitDirs: string, snapshots: string): Promise<void> {
  const choices = { file: [] as Choice[], unit: [] as Choice[] };
  for (const [commit, tasks] of groupBy(readTasks(tasksFile), (task) => task.commit)) {
    const gitDir = gitDirOf(gitDirs, tasks[0]!.repo);
    const { graph } = await snapshotOf(snapshots, gitDir, commit);
    const workspace = { graph, index: new TermIndex(graph), history: historyAt(gitDir, commit) };
    workspace.index.catchUp();
    for (const task of tasks) {
      const { suspects } = suspectsOf(readReport(task.text), workspace, {});
      choices.file.push(...choicesOfFile(task, suspects));
      choices.unit.push(choiceOfUnit(task, suspects));
    }
    graph.close();
  }
  const [file, unit] = [fitted(choices.file, 'file'), fitted(choices.unit, 'unit')];
  const signals = Object.keys(SIGNAL_WEIGHTS) as Signal[];
  printTable(
    ['Signal', 'File', 'Unit'],
    signals.map((each) => [each, file.get(each) ?? '', unit.get(each) ?? '']),
  );
}

/** A task counts half with the history and half without, as the same weights serve both. */
function choicesOfFile({ file, weight = 1 }: FaultTask, suspects: Suspects): Choice[] {
  const options = [...suspects.files]
    .filter(isProduction)
    .map((each) => ({ signals: signalsOfFile(each, suspects), isRight: each.record.path === file }));
  const withoutHistory = options.map((each) => ({
    ...each,
    signals: { ...each.signals, commits: 0, similarCommits: 0 },
  }));
  return [options, withoutHistory].map((each) => ({ options: each, weight: weight / 2 }));
}

function choiceOfUnit({ file, lines, weight = 1 }: FaultTask, suspects: Suspects): Choice {
  const isFixed = ({ file: { segment }, unit }: UnitRef): boolean =>
    lines.some((line) => segment.get(unit, Column.Start) <= line && line <= segment.get(unit, Column.End));
  const units = [...suspects.files].filter(({ record }) => record.path === file).flatMap(unitsOf);
  const options = units.map((ref) => {
    const { signals } = suspects.ofUnit(ref);
    return { signals, isRight: signals.isFunction === 1 && isFixed(ref) };
  });
  return { options, weight };
}

/** Gradient ascent from the present weights. A weight keeps its sign, and one that is zero stays so. */
function fitted(all: readonly Choice[], level: 'file' | 'unit'): Map<Signal, number> {
  const choices = all.filter(({ options }) => options.some(({ isRight }) => isRight));
  const occurs = (signal: Signal): boolean =>
    choices.some(({ options }) => options.some(({ signals }) => signals[signal]));
  const signals = (Object.keys(SIGNAL_WEIGHTS) as Signal[]).filter(
    (each) => SIGNAL_WEIGHTS[each][level] && occurs(each),
  );
  const start = signals.map((each) => SIGNAL_WEIGHTS[each][level]);
  const rows = choices.map(({ options }) => options.map((option) => signals.map((each) => option.signals[each] ?? 0)));
  let weights = start;
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => -PENALTY * weight);
    choices.forEach((choice, at) => addGradient(choice, rows[at]!, weights, gradient));
    weights = weights
      .map((weight, at) => weight + RATE * gradient[at]!)
      .map((each, at) => (each * start[at]! > 0 ? each : 0));
  }
  return new Map(signals.map((signal, at) => [signal, weights[at]!]));
}

function addGradient({ options, weight }: Choice, rows: number[][], weights: number[], gradient: number[]): void {
  const odds = rows.map((row) => Math.exp(row.reduce((sum, value, at) => sum + value * weights[at]!, 0)));
  const total = odds.reduce((sum, each) => sum + each, 0);
  const right = odds.reduce((sum, each, at) => sum + (options[at]!.isRight ? each : 0), 0);
  rows.forEach((row, at) => {
    const pull = weight * odds[at]! * (Number(options[at]!.isRight) / right - 1 / total);
    row.forEach((value, signal) => (gradient[signal]! += pull * value));
  });
}
