import assert from 'node:assert/strict';
import { openEngine } from '../support/engine';
import { useProjects } from '../support/project';

const FLASK = 'import os\nfrom flask import Flask, request\napp = Flask(__name__)\n';
const view = (name: string, above = '', between = '') =>
  `${above}@app.route("/${name}")\n${between}def ${name}():\n    """Runs."""\n    os.system("ls " + request.args["${name}"])\n`;

describe('waivers', () => {
  const project = useProjects();
  async function listed(family: string, files: Record<string, string>) {
    const { items, gaps = [] } = await (await openEngine(project(files))).call('list_findings', { family });
    return { found: items.map(({ symbol, file, line_start }) => symbol ?? `${file}:${line_start}`).sort(), gaps };
  }

  it('waives a vulnerability from above its function, past decorators and doc comments', async () => {
    const waiver = '# plumbline-ignore security -- only for staff\n';
    const handler = (name: string) => `app.get('/${name}', (req, res) => {\n  exec('ls ' + req.query.a);\n});\n`;
    const method = (name: string) =>
      `  /** Runs. */\n  @GetMapping("/${name}")\n  void ${name}(@RequestParam String a) throws Exception {\n    Runtime.getRuntime().exec(a);\n  }\n`;
    const { found } = await listed('security', {
      'a.py':
        FLASK +
        view('above', waiver) +
        view('open') +
        view('inside', '', waiver) +
        view('other', '# plumbline-ignore clone\n'),
      'b.py': `${FLASK}@app.route("/b")\ndef second():\n    ${waiver}    x = 1\n    os.system(request.args["a"])\n`,
      'a.js': `const { exec } = require('child_process');\nconst app = require('express')();\n// plumbline-ignore security\n/** Lists. */\n${handler('a')}${handler('b')}`,
      'A.java': `import org.springframework.web.bind.annotation.*;\n@RestController class A {\n  // plumbline-ignore security\n${method('waived')}${method('kept')}}\n`,
    });
    assert.deepEqual(found, ['A.kept', 'a.js:9', 'open', 'other', 'second']);
  });

  it('waives an injection where its text is built, or at its sink', async () => {
    const waiver = '# plumbline-ignore security\n';
    const caller = (name: string, helper: string) =>
      `@app.route("/${name}")\ndef ${name}():\n    ${helper}("ls " + request.args["a"])\n`;
    const helpers = `def run(text):\n    os.system(text)\n${waiver}def trusted(text):\n    os.system(text)\n`;
    const { found } = await listed('security', {
      'a.py': FLASK + helpers + waiver + caller('first', 'run') + caller('second', 'run') + caller('third', 'trusted'),
    });
    assert.deepEqual(found, ['second']);
  });

  it('reports a misspelt family, which waives nothing, and takes what follows the families for a reason', async () => {
    const comments = [
      'dead_cod',
      'clone, deadcode -- why',
      'dead_code the debugger calls it',
      '-- old',
      'dead_code, clone: why',
      '- clone',
      'clone dead_code is pending',
    ];
    const { found, gaps } = await listed('dead_code', {
      'a.py': comments.map((each, n) => `# plumbline-ignore ${each}\ndef _f${n}(): pass\n`).join(''),
    });
    const error = (line: number, word: string) => ({
      kind: 'not_checked',
      message: `Error in the waiver at a.py:${line}: "${word}" is an unknown family, and waives nothing. The families are clone, dead_code, complexity, coupling, cohesion, cycle, security. A reason goes after "--".`,
      file: 'a.py',
      line,
    });
    assert.deepEqual(
      [found, gaps],
      [
        ['_f0', '_f1', '_f5', '_f6'],
        [error(1, 'dead_cod'), error(3, 'deadcode')],
      ],
    );
  });
});
