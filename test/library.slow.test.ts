import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { shippedFile } from '../src/base/installation';
import { PRIVATE_TOOLS } from '../src/tools/registry';
import { SHOP, useProjects } from './support/project';
import { VULNERABLE_APP } from './support/vulnerable-app';

describe('the library', () => {
  const project = useProjects();

  /** Runs Node beside a workspace, with the built package installed there. */
  function runAsUser(files: Record<string, string>, args: string[]) {
    const shop = project({
      ...SHOP,
      ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`../${file}`, text])),
    });
    fs.mkdirSync(shop.path('../node_modules'));
    fs.symlinkSync(shippedFile('.'), shop.path('../node_modules/plumbline'), 'junction');
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: shop.scratch, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }

  it('warns of a config file that is not there, and carries on', () => {
    const script = `
      import { open } from 'plumbline';
      process.on('warning', ({ message }) => console.log(message));
      const workspace = await open({ root: 'project', configFile: 'none.json' });
      await workspace.close();`;
    assert.deepEqual(runAsUser({ 'use.mjs': script }, ['--no-warnings', 'use.mjs']), {
      status: 0,
      output: 'The config file none.json does not exist, so the defaults apply.\n',
    });
  });

  it("passes each of the answers' warnings on to the process, once", () => {
    const script = `
      import { open } from 'plumbline';
      process.on('warning', ({ name, message }) => console.log(name, /tier/.test(message)));
      const workspace = await open({ root: 'project', configFile: 'bad.json' });
      await workspace.help();
      await workspace.help();
      await workspace.close();`;
    assert.deepEqual(runAsUser({ 'use.mjs': script, 'bad.json': '{"tier": "huge"}' }, ['--no-warnings', 'use.mjs']), {
      status: 0,
      output: 'PlumblineWarning true\n',
    });
  });

  it('returns data, throws typed errors, and lets the process end once closed', () => {
    const script = `
      import { open, PlumblineError } from 'plumbline';
      const workspace = await open('project');
      console.log((await workspace.queryCode({ query: 'total' })).results[0].id, (await workspace.getSystemStats()).files);
      const error = await workspace.getFileContext({ filePath: 'src/tux.ts' }).catch((error) => error);
      console.log(error instanceof PlumblineError, error.code, ...error.suggestions);
      await workspace.close();
      console.log(await open('none').catch((error) => error.code));`;
    assert.deepEqual(runAsUser({ 'use.mjs': script }, ['use.mjs']), {
      status: 0,
      output: 'src/cart.ts::function::total 2\ntrue FILE_NOT_FOUND src/tax.ts\nFILE_NOT_FOUND\n',
    });
  });

  it('reads a file, a symbol or the calls in one call', () => {
    const script = `
      import { analyzeCode, extractCode, getCallGraph } from 'plumbline';
      console.log((await analyzeCode('project/src/cart.ts')).imports, (await analyzeCode({ code: 'def f(a): pass' })).language);
      console.log((await extractCode('project/src/cart.ts', { target_type: 'function', target_name: 'total' })).dependencies);
      console.log((await getCallGraph('project')).edges.map(({ target }) => target));`;
    assert.deepEqual(runAsUser({ 'use.mjs': script }, ['use.mjs']), {
      status: 0,
      output: "[ './tax' ] python\n[ 'salesTax' ]\n[ 'project/src/tax.ts::function::salesTax' ]\n",
    });
  });

  it('scans a file, a snippet or a folder in one call', () => {
    const script = `
      import { crossFileSecurityScan, securityScan } from 'plumbline';
      const show = ({ vulnerabilities }) => console.log(...vulnerabilities.map(({ type, source }) => type + ' ' + source));
      show(await securityScan('site/app/store.py'));
      show(await securityScan({ root: 'site', language: 'python', code: 'def run(text):\\n    eval(text)' }));
      show(await crossFileSecurityScan('site'));
      console.log(await securityScan('site/tool/main.rs').catch((error) => error.code));`;
    const site = Object.fromEntries(Object.entries(VULNERABLE_APP).map(([file, text]) => [`site/${file}`, text]));
    assert.deepEqual(runAsUser({ ...site, 'use.mjs': script }, ['use.mjs']), {
      status: 0,
      output:
        'SQL_INJECTION parameter name\nCODE_INJECTION parameter text\nSQL_INJECTION request.args\nUNSUPPORTED_LANGUAGE\n',
    });
  });

  it("has each tool's types (built by `npm run build -- --types`)", () => {
    const script = `
      import { open } from 'plumbline';
      const workspace = await open({ root: '.' });
      const line: number = (await workspace.queryCode({ query: 'a', kind: 'class', limit: 1 })).results[0].line_start;
      const pid: number = (await workspace.getSystemStats({ root: '/a' })).pid;
      await workspace.help();
      // @ts-expect-error The query is required.
      await workspace.queryCode({});
      // @ts-expect-error There is no such field.
      (await workspace.analyzeRepository()).nothing;`;
    const tsc = [require.resolve('typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.mts'];
    assert.deepEqual(runAsUser({ 'use.mts': script }, tsc), { status: 0, output: '' });
  });

  it('declares no private tool', () => {
    const declarations = fs.readFileSync(shippedFile('dist/types/tools/registry.d.ts'), 'utf8');
    const declared: string[] = declarations.match(/(?<=^ {2})\w+(?=: )/gm) ?? [];
    assert.ok(declared.includes('help'));
    for (const { name } of PRIVATE_TOOLS) assert.ok(!declared.includes(name), name);
  });

  it('declares for each tool the types that it has in the sources', () => {
    const shop = project();
    const from = (file: string) => JSON.stringify(shippedFile(file));
    shop.write({
      'tsconfig.json': `{
        "extends": ${from('tsconfig.json')},
        "compilerOptions": { "noEmit": true, "rootDir": null, "typeRoots": [${from('node_modules/@types')}] },
        "include": ["same.ts"]
      }`,
      'same.ts': `
        import type * as Built from ${from('dist/types/library')};
        import type * as Source from ${from('src/library')};
        type Same<A, B> = [A, B] extends [B, A] ? true : false;
        type Differing = {
          [Name in Source.ToolName]: Same<
            [Built.ToolInput<Name>, Built.ToolData<Name>],
            [Source.ToolInput<Name>, Source.ToolData<Name>]
          > extends true ? never : Name;
        }[Source.ToolName];
        export const none: Record<Differing, 'differs'> = {};`,
      // tsc would also check all the sources that this file imports, which is the job of `npm run check:types`.
      'check.cjs': `
        const ts = require(${JSON.stringify(require.resolve('typescript'))});
        const config = ts.getParsedCommandLineOfConfigFile(require.resolve('./tsconfig.json'), {}, ts.sys);
        const program = ts.createProgram(config.fileNames, config.options);
        const same = program.getSourceFile(config.fileNames[0]);
        const problems = [...config.errors, ...ts.getPreEmitDiagnostics(program, same)];
        process.stdout.write(ts.formatDiagnostics(problems, ts.createCompilerHost(config.options)));`,
    });
    const { status, stdout, stderr } = spawnSync(process.execPath, ['check.cjs'], { cwd: shop.root, encoding: 'utf8' });
    assert.deepEqual([status, stdout + stderr], [0, '']);
  }).timeout(300_000);
});
