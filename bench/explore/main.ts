// Scores `explore` on questions about applications. Each question in questions.json is followed by texts that its answer
// has to show. Usage: tsx bench/explore/main.ts FOLDER, where the folder has a checkout of each application by its name.
import fs from 'node:fs';
import path from 'node:path';
import { explore } from '../../src/explore/explore';
import { Corpus } from '../search/corpus';
import applications from './questions.json';

/** What 8 KB leave beside an envelope. */
const BYTES = 7900;

async function main(folder: string): Promise<void> {
  for (const { name, questions } of applications.filter((each) => fs.existsSync(path.join(folder, each.name)))) {
    const { graph, search } = await Corpus.of(fs.realpathSync(path.join(folder, name)));
    const missed = questions.filter(([question = '', ...wanted]) => {
      const { code = [] } = explore(graph, search, question, { bytes: BYTES });
      return !wanted.every((each) => code.some(({ text }) => text.includes(each)));
    });
    console.log(`${name}: ${questions.length - missed.length} of ${questions.length}`);
    for (const [question] of missed) console.log(`  missed: ${question}`);
    graph.close();
  }
}

void main(process.argv[2] ?? '.');
