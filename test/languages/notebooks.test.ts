import assert from 'node:assert/strict';
import type { Edge } from '../../src/graph/model';
import { readSource } from '../../src/languages/read-source';
import { codeOf } from '../../src/workspace/notebooks/script';
import { check, MemoryGraph } from '../support/graph';
import { notebook, notebookJson, type Cell } from '../support/notebooks';

const LIBRARY = 'def load(): ...\ndef other(): ...\n';

/** What a notebook calls and imports after `from data import load`, and the names that it only mentions. */
async function referencesOf(cells: Cell[], files: Record<string, string> = {}) {
  const written = notebook('from data import load', ...cells);
  const { graph } = await MemoryGraph.of({ 'data.py': LIBRARY, ...files, 'study/a.ipynb': written });
  assert.equal(graph.file('study/a.ipynb')!.syntaxErrors, 0);
  const later = ({ line, type }: Edge) => line > 10 && type !== 'exports';
  const edges = graph.edgesIn('study/a.ipynb').filter(later);
  const unknowns = graph.unknownsIn('study/a.ipynb').filter(({ name, kind }) => name === 'load' || kind === 'import');
  return [
    ...edges.map(({ type, target }) => `${type} ${target.split('::').at(-1)}`),
    ...unknowns.map(({ kind, name }) => `unknown ${kind} ${name}`),
  ].sort();
}

describe('notebooks', () => {
  it('are one module, in the order of their cells', () =>
    check(`
      //- cart.py
      class Cart:
          def save(self): ...
      class Draft:
          def save(self): ...
      //- a.ipynb
      {"cells": [
       {"cell_type": "code", "source": "from cart import Cart, Draft"},
       {"cell_type": "code", "source": "cart = Draft()  # @calls Draft "},
       {"cell_type": "markdown", "source": "cart.save()"},
       {"cell_type": "code", "source": "cart = Cart()  # @calls Cart "},
       {"cell_type": "code", "source": "cart.save()  # @calls Cart.save "}
      ]}
    `));

  const CELLS: Record<string, string[]> = {
    '%time load()': ['calls load'],
    '%timeit -n 10 -r3 -o x = load()': ['calls load'],
    'x = %timeit -o load()': ['calls load'],
    'if True:\n    %time for i in range(3): load()\n    !ls\nelse:\n    %cd ..': ['calls load'],
    '%%time\nload()': ['calls load'],
    '%%capture --no-stderr out\n%%timeit x = load()\nload()': ['calls load', 'calls load'],
    '%lprun -f load load()': ['calls load', 'unknown mention load'],
    'await load()': ['calls load'],
    'load??': ['uses load'],
    '%psource load': ['uses load'],
    '%custom load\n%pip install load': ['unknown mention load'],
    '?load': ['uses load'],
    'np.*load*?\n%timeit?\n?': [],
    'files = !ls load \\\n  more\nfiles.grep(1)': ['uses files'],
    "!echo {load()} $HOME ${load} {{load}} 'it": ['calls load'],
    'x = (1\n% load())\ny = """\n!load()\n"""\nz = (1\n!= 2)': ['calls load'],
    'pip install load': [],
    '    def f():\n        load()\n    f()': ['calls f', 'calls load'],
    '>>> for i in [1]:\n...     load()': ['calls load'],
    '%%bash\nload() { :; }': [],
    '%sql\nselect load()': [],
    '%%writefile b.py\nload()': ['unknown mention load'],
    '!python -c "from data import load"': ['unknown mention load'],
    '%load_ext data': ['imports data.py'],
    '!python -u data.py --fast\n!python fetched.py': ['imports data.py'],
    '%%sh\npython3 -m data': ['imports data.py'],
    '%run -i ../data.py 3\nother()': ['calls other', 'imports data.py'],
    '%run missing.py\n%run $chosen': ['unknown import missing.py'],
  };
  for (const [cell, expected] of Object.entries(CELLS))
    it(`read ${JSON.stringify(cell)}`, async () => assert.deepEqual(await referencesOf([cell]), expected));

  it('take all names from a notebook that they run', async () => {
    const files = { 'study/set up.ipynb': notebook('from data import other\ndef _draw(): ...') };
    assert.deepEqual(await referencesOf(['%run "./set up.ipynb"', '_draw(other())'], files), [
      'calls _draw',
      'calls other',
      'imports study/set up.ipynb',
    ]);
  });

  it('import another notebook only through a loader', async () => {
    const files = { 'study/plots.ipynb': notebook('def draw(): ...') };
    const expected = ['calls draw', 'imports study/plots.ipynb'];
    assert.deepEqual(await referencesOf(['import ipynb.fs.defs.plots as p\np.draw()'], files), expected);
    assert.deepEqual(await referencesOf(['import plots\nplots.draw()'], files), ['depends_on plots']);
    assert.deepEqual(await referencesOf(['import import_ipynb, plots\nplots.draw()'], files), [
      'calls draw',
      'depends_on import_ipynb',
      'imports study/plots.ipynb',
    ]);
  });

  it('import from their own folder, even if that is a package', async () => {
    const files = { 'study/__init__.py': '', 'study/plots.py': 'def draw(): ...', 'plots.py': '' };
    assert.deepEqual(await referencesOf(['import plots\nplots.draw()'], files), [
      'calls draw',
      'imports study/plots.py',
    ]);
  });

  it('keep a syntax error within its cell, and count only the lines of code', async () => {
    const text = notebook('x = """open(', { code: 'def later():\n    pass', output: 'def decoy(): pass' });
    const { facts } = await readSource('a.ipynb', codeOf('a.ipynb', text));
    const functions = facts.symbols.filter(({ kind }) => kind === 'function').map(({ name }) => name);
    assert.deepEqual([functions, facts.syntaxErrors > 0, facts.lines], [['later'], true, 3]);
  });

  it('are not parsed with another kernel, in an old format or with broken JSON', async () => {
    const { graph } = await MemoryGraph.of({
      'r.ipynb': JSON.stringify(notebookJson(['x <- 1'], { language: 'R' })),
      'old.ipynb': '{"worksheets": [], "nbformat": 3}',
      'cut.ipynb': notebook('x = 1').slice(0, -9),
      'odd.ipynb': '{"cells": [null, 1, {"cell_type": "code"}, {"cell_type": "code", "source": []}], "metadata": 2}',
    });
    assert.deepEqual(
      graph.files().map(({ path, language }) => `${path} ${language}`),
      ['cut.ipynb other-notebook', 'odd.ipynb notebook', 'old.ipynb other-notebook', 'r.ipynb other-notebook'],
    );
  });
});
