// Scores the hotspots of some applications against labels.json. README.md has the standard.
import fs from 'node:fs';
import path from 'node:path';
import { withPlumbline } from '../applications/plumbline.mjs';

const [folder, ...names] = process.argv.slice(2);
if (!folder) throw new Error('Usage: score.mjs FOLDER [NAME…]');
const applications = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, 'labels.json'), 'utf8'));
const totals = new Map();

for (const { name, set, labels } of applications.filter((each) => names.length === 0 || names.includes(each.name))) {
  const { data } = await withPlumbline(path.join(folder, name), (_, call) => call('get_production_triage', {}));
  const hotspots = data.hotspots
    .filter(({ family }) => family !== 'security')
    .map(({ family, file, line_start }) => `${family} ${file}:${line_start}`);
  for (const hotspot of hotspots) if (!labels[hotspot]) console.log(`  no label: ${hotspot}`);
  const worth = hotspots.filter((hotspot) => labels[hotspot]?.worth).length;
  console.log(`${name}: ${worth} of ${hotspots.length}`);
  const [worthSoFar, shownSoFar] = totals.get(set) ?? [0, 0];
  totals.set(set, [worthSoFar + worth, shownSoFar + hotspots.length]);
}
for (const [set, [worth, shown]] of totals) console.log(`All that are ${set}: ${worth} of ${shown}`);
