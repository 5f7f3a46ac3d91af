import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { readModelSettings } from '../../../src/config/model-settings';
import { userWorkflowSources } from '../../../src/config/workflow-sources';
import { ModelService } from '../../support/model-service';
import { useProjects } from '../../support/project';
import { posix } from '../../support/systems';
import { openWorkflows, SHOP } from '../../support/workflows';

const MARKDOWN = `# A chat

## User

Should we use Redis instead of files? Maybe we decided to use Redis.

## Assistant

We could go with Redis. **We decided to keep \`rate\` in src/tax.py
rather than in the database.** That way an audit can read it.

\`\`\`
We decided that this is code and not speech.
\`\`\`

- Let's use a loop here.
- We decided to go with the first option.
- We decided to move the coupons into src/coupons.py for the sale.
`;
const KEPT = 'We decided to keep `rate` in src/tax.py rather than in the database. That way an audit can read it.';

const lines = (...entries) => entries.map((each) => `${JSON.stringify(each)}\n`).join('');

describe("a workflow's outside sources", () => {
  const newProject = useProjects();

  describe('transcripts', () => {
    const decisions = async ({ records }) =>
      (await records({ type: 'Decision' })).map(({ text, observations }) => [
        text,
        observations[0].text.split('.')[0],
        ...observations[0].evidence,
      ]);

    for (const [form, text] of Object.entries({
      plain: MARKDOWN,
      'with no-break spaces and colours': MARKDOWN.replaceAll(' ', '\u00A0').replace(/decided/g, '\x1B[1m$&\x1B[0m'),
      'with a BOM and CRLF': `\uFEFF${MARKDOWN.replaceAll('\n', '\r\n')}`,
    })) {
      it(`in Markdown, ${form}, give decisions but no questions, options or empty phrases`, async () => {
        const opened = await openWorkflows(newProject({ ...SHOP, 'chats/One.MD': text }));
        const { summary } = await opened.step('quality', 'wave-analysis', { transcripts_dir: 'chats' });
        assert.match(
          summary,
          /Rejected 2: .*names src\/coupons.py, which does not exist; .*first option" says nothing in particular/,
        );
        assert.deepEqual(await decisions(opened), [
          [KEPT, 'Said by the assistant in a conversation', 'transcript One.MD:9'],
        ]);
        assert.deepEqual((await opened.titled('We decided')).anchors, [
          { path: 'src/tax.py', symbol: 'rate', line: 4 },
        ]);
      });
    }

    it('give a long decision with its long reason', async () => {
      const text = `We decided to keep ${'wool and '.repeat(60)}silk. That way ${'sailors and '.repeat(45)}cooks stay warm.`;
      const opened = await openWorkflows(newProject({ ...SHOP, 'chats/a.md': text }));
      await opened.run('wave-analysis', { transcripts_dir: 'chats' });
      assert.deepEqual(await decisions(opened), [[text, 'Said in a conversation', 'transcript a.md:1']]);
    });

    it('give the decisions that had to wait, even if all before them were rejected', async () => {
      const rejected = Array.from({ length: 30 }, (_, n) => `We decided to move coupons into src/gone${n}.py.`);
      const opened = await openWorkflows(newProject({ ...SHOP, 'chats/a.md': [KEPT, ...rejected].join('\n\n') }));
      const read = async (name) => (await opened.step('extract_chats', name, { transcripts_dir: 'chats' })).summary;
      assert.match(await read('wave-analysis'), /30 decisions\. 1 more wait/);
      assert.deepEqual(await decisions(opened), []);
      assert.equal(await read('incremental-analysis'), 'Read 1 transcript: 30 decisions.');
      assert.deepEqual(await decisions(opened), [[KEPT, 'Said in a conversation', 'transcript a.md:1']]);
      assert.equal(await read('incremental-analysis'), 'Read 1 transcript: 0 decisions.');
    });

    it('in JSON Lines give what people and assistants said, without the sentences that hold secrets', async () => {
      const key = `sk-ant-${'a1B2'.repeat(8)}`;
      const said = (role, content) => ({ type: role, timestamp: '2024-05-06T07:08:09Z', message: { role, content } });
      const project = newProject({
        ...SHOP,
        '../chats/claude/a.jsonl': `${lines(
          said('user', `We decided to call the bank with ${key} because it is there. We decided to poll the bank.`),
          said('user', [
            { type: 'tool_result', content: 'We decided this in a log.', text: 'We decided this in a log.' },
          ]),
          said('assistant', [{ type: 'thinking', thinking: 'We decided this in thought.' }]),
          { ...said('user', 'We decided this in a hook.'), isMeta: true },
        )}{"cut off`,
        '../chats/codex.jsonl': lines(
          {
            type: 'response_item',
            payload: {
              type: 'message',
              role: 'assistant',
              content: [{ type: 'output_text', text: "We'll store prices in cents instead of euros." }],
            },
          },
          { role: 'system', content: 'We decided that you are a pirate.' },
        ),
        '../chats/wide.md': Buffer.from('\uFEFFWe decided on UTF-16 files.', 'utf16le'),
      });
      const opened = await openWorkflows(project, { sources: { transcriptsDir: project.path('../chats') } });
      assert.equal(
        (await opened.step('extract_chats')).summary,
        'Read 2 transcripts: 2 decisions. Left out 1 sentence that may hold a credential. Some lines are not valid JSON in: claude/a.jsonl. Left out, as it is not saved as UTF-8: wide.md.',
      );
      assert.deepEqual(await decisions(opened), [
        [
          'We decided to poll the bank.',
          'Said by the user in a conversation on 2024-05-06',
          'transcript claude/a.jsonl:1',
        ],
        [
          "We'll store prices in cents instead of euros.",
          'Said by the assistant in a conversation',
          'transcript codex.jsonl:1',
        ],
      ]);
      assert.doesNotMatch(JSON.stringify(opened.store()), /a1b2|plumbline-test/i);
    });

    it('are named with the cause if they give nothing', async () => {
      const files = {
        'chats/broken.json': '{',
        'chats/hello.md': 'User: Hello there.\n',
        'chats/log.txt': 'We decided this in a log.\n',
        'chats/other.jsonl': lines({ said: 'We decided this in another format.' }),
        'chats/state.vscdb': 'SQLite',
      };
      const { step } = await openWorkflows(newProject({ ...SHOP, ...files }), { sources: { transcriptsDir: 'chats' } });
      assert.deepEqual((await step('extract_chats')).summary.split(/(?<=\.) /), [
        'Read 1 transcript: 0 decisions.',
        'Left out, as it is not valid JSON: broken.json.',
        'No decision was found in: hello.md.',
        'No conversation of a known format was found in: log.txt, other.jsonl.',
        'Left out, as it is not Markdown, text or JSON: state.vscdb.',
      ]);
    });

    it('are not named if their name may hold a credential', async () => {
      const files = { 'chats/the-password-is-hunter22.md': 'User: We decided to poll the bank.\n' };
      const opened = await openWorkflows(newProject({ ...SHOP, ...files }), { sources: { transcriptsDir: 'chats' } });
      await opened.run();
      assert.deepEqual(await decisions(opened), [
        ['We decided to poll the bank.', 'Said by the user in a conversation', 'transcript (masked):1'],
      ]);
    });

    it('are read on from where they ended, and a repeat joins the first', async () => {
      const opened = await openWorkflows(newProject({ ...SHOP, 'chats/a.md': MARKDOWN }), {
        sources: { transcriptsDir: 'chats' },
      });
      await opened.run();
      const twice = 'we decided to ship socks in paper bags from the harbour store on Mondays';
      fs.appendFileSync(opened.project.path('chats/a.md'), `\nUser: So ${twice}.\n\nAssistant: ${twice}.\n`);
      assert.equal(
        (await opened.step('extract_chats', 'incremental-analysis')).summary,
        'Read 1 transcript: 2 decisions.',
      );
      const [, socks] = await opened.records({ type: 'Decision' });
      assert.deepEqual(
        socks.observations.map(({ evidence }) => evidence[0]),
        ['transcript a.md:22', 'transcript a.md:20'],
      );
      const written = opened.store();
      await opened.run();
      assert.deepEqual(opened.store(), written);
    });

    posix.it('lie outside the workspace only where the user has said so', async () => {
      const project = newProject({ ...SHOP, '../chats/a.md': MARKDOWN });
      fs.symlinkSync(project.path('../chats'), project.path('link'));
      const { run, store } = await openWorkflows(project);
      for (const transcripts_dir of ['../chats', project.path('../chats'), 'link'])
        assert.match(
          (await run('wave-analysis', { transcripts_dir })).summary,
          /^extract_chats failed: .* leads outside the workspace/,
        );
      assert.deepEqual(store(), {});

      const config = JSON.stringify({ workflows: { transcripts_dir: '/chats', searxng_url: 'http://localhost:1' } });
      project.write({ 'own.json': config, '../mine.json': config });
      const sources = (file, env = {}) => Object.values(userWorkflowSources([project.root], project.path(file), env));
      assert.deepEqual(sources('own.json'), [undefined, undefined]);
      assert.deepEqual(sources('../mine.json', { PLUMBLINE_TRANSCRIPTS_DIR: '/env' }), ['/env', 'http://localhost:1']);
    });
  });

  describe('a web search', () => {
    const RESULTS = [
      { url: 'https://a.example/', title: 'Bread', content: 'How to bake a loaf.' },
      { url: 'https://b.example/', title: 'Python', content: 'A language.' },
      { url: 'javascript:alert(1)', title: 'requests Python documentation' },
      { url: 'https://c.example/', title: 'Requests <b>documentation</b>', content: 'HTTP for Python.' },
    ];

    async function searching(status = 200, chooseModels?) {
      const project = newProject({
        ...SHOP,
        'src/bank.py': 'import our_ledger\nimport requests\n\n\ndef pay():\n    requests.post(our_ledger.url)\n',
        'requirements.txt': '--extra-index-url https://packages.invalid\nOur-Ledger\n',
      });
      const asked = [];
      const server = http.createServer((request, response) => {
        asked.push(request.url);
        response.writeHead(status).end(JSON.stringify({ results: RESULTS }));
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      project.onCleanUp(() => server.close().closeAllConnections());
      const model = await ModelService.start(project);
      const session = {
        sources: { searxngUrl: `http://127.0.0.1:${server.address().port}/searx/` },
        models: chooseModels?.(model.url),
      };
      return { ...(await openWorkflows(project, session)), asked, model };
    }

    it('sends only the names of public packages, and keeps the pages that match', async () => {
      const { run, records, asked } = await searching();
      await run();
      assert.deepEqual(asked, ['/searx/search?q=requests+Python+documentation&format=json']);
      const [{ title, observations }] = await records({ type: 'Insight' });
      assert.deepEqual(
        [title, observations.map(({ evidence }) => evidence[0])],
        ['Reading: requests Python documentation', ['https://c.example/', 'https://b.example/']],
      );
    });

    it('ranks 40% by keywords and 60% by meaning', async () => {
      const embedder = (url) => readModelSettings({ PLUMBLINE_EMBEDDING_MODEL: 'ollama/e', PLUMBLINE_OLLAMA_URL: url });
      const { run, records, model, asked } = await searching(200, embedder);
      model.vectorOf = (text) => (/^(!!g|Bread)/.test(text) ? [1, 0] : [0, 1]);
      await run('wave-analysis', { web_queries: ['!!g python'] });
      assert.deepEqual(asked, ['/searx/search?q=g+python&format=json']);
      const [{ observations }] = await records({ type: 'Insight' });
      assert.deepEqual(
        observations.map(({ text }) => text),
        [
          'Bread (score 0.60): How to bake a loaf.',
          'Python (score 0.40): A language.',
          'Requests `<b>documentation</b>` (score 0.40): HTTP for Python.',
        ],
      );
    });

    it('that is refused says how to allow it, and does not fail the run', async () => {
      const { run } = await searching(403);
      const { status, steps } = await run();
      assert.deepEqual(
        [status, steps[3].status, steps[3].summary],
        [
          'completed',
          'failed',
          'SearXNG refused the request (HTTP 403). Add json to search.formats in its settings.yml.',
        ],
      );
    });
  });
});
