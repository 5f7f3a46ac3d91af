import assert from 'node:assert/strict';
import { lineHashesOf } from '../../src/cli/line-hashes';
import { sarifLog, type SarifResult } from '../../src/cli/sarif-log';
import { useProjects } from '../support/project';
import { validSarif } from '../support/sarif';

const RULE = { id: 'SQL', title: 'SQL injection', help: 'Use parameters.', security: { tags: [] } };

function result(line: number, more: Partial<SarifResult> = {}): SarifResult {
  const place = { file: 'app/a b.py', line };
  return { ruleId: 'SQL', severity: 'medium', message: 'Unsafe.', place, identity: 'a', details: {}, ...more };
}

describe("GitHub's hashes of lines", () => {
  // The expected values are those of src/fingerprints.ts in github/codeql-action.
  it('hashes a BOM and both halves of an emoji, but not spaces or the kind of line end', () => {
    const expected = ['39bb2b59d3bf118f:1', 'e590d371d66b7db:1', '3791504be0bd17cc:1', 'c129715d7a2bc9a3:1'];
    assert.deepEqual(lineHashesOf('\uFEFFa = 1\r\n\tb = "é😀"\rc\n'), expected);
    assert.deepEqual(lineHashesOf('\uFEFFa=1\nb="é😀"\nc\n'), expected);
    assert.deepEqual(lineHashesOf(''), ['c129715d7a2bc9a3:1']);
  });

  it('numbers the lines that hash alike', () => {
    const expected = ['ca3e9a077b09da0c:1', 'ca3e9a077b09da0c:2', 'ca3e9a077b09da0c:3', 'ca3e9a0840880743:1'];
    assert.deepEqual(lineHashesOf('x = 1\n'.repeat(27), 4), expected);
  });
});

describe('a SARIF log', () => {
  const project = useProjects();
  const TEXT = 'one()\ntwo()\n';
  function runOf(root: string, results: SarifResult[], target?: string) {
    return validSarif(sarifLog({ root, kind: 'security', target }, { rules: [RULE], results, notices: [] }));
  }
  const hashesOf = (run): string[] => run.results.map((each) => each.partialFingerprints.primaryLocationLineHash);

  it("starts paths and the category at the repository's root, or else at the workspace", () => {
    const shop = project({ 'api/app/a b.py': TEXT });
    function seen(target?: string) {
      const flow = [{ file: 'app/view.py', line: 1, description: 'source' }];
      const run = runOf(shop.path('api'), [result(2, { flow })], target);
      const [{ locations, codeFlows }] = run.results;
      const places = [locations[0], codeFlows[0].threadFlows[0].locations[0].location];
      const uris = places.map(({ physicalLocation }) => physicalLocation.artifactLocation.uri);
      return [run.automationDetails.id, ...uris, ...hashesOf(run)];
    }
    const hash = lineHashesOf(TEXT)[1];
    assert.deepEqual(seen(), ['plumbline/security/', 'app/a%20b.py', 'app/view.py', hash]);
    shop.commit();
    assert.deepEqual(seen('.'), ['plumbline/security/api/', 'api/app/a%20b.py', 'api/app/view.py', hash]);
    assert.equal(seen(shop.path('api/app'))[0], 'plumbline/security/api/app/');
  });

  it('keeps apart the results of one rule on one line, in whatever order they come', () => {
    const { root } = project({ 'app/a b.py': TEXT });
    const results = [result(1), result(1, { identity: 'b' }), result(1, { ruleId: 'XSS' }), result(2), result(9)];
    const [a, b, ...others] = hashesOf(runOf(root, results));
    assert.deepEqual(others, [...lineHashesOf(TEXT, 2), undefined]);
    assert.equal(new Set([a, b, ...others]).size, 5);
    assert.deepEqual(hashesOf(runOf(root, results.slice(0, 2).reverse())), [b, a]);
  });

  it("keeps the most severe results within GitHub's limits, and scores a rule by its worst", () => {
    const { root } = project({});
    const flow = Array.from({ length: 1200 }, (_, at) => ({ file: 'a.py', line: at + 1, description: `${at}` }));
    const results = [...Array.from({ length: 25_001 }, () => result(1)), result(1, { severity: 'high', flow })];
    const [run] = JSON.parse(sarifLog({ root, kind: 'security' }, { rules: [RULE], results, notices: [] })).runs;
    const steps = run.results[0].codeFlows[0].threadFlows[0].locations.map(({ location }) => location.message.text);
    assert.deepEqual([run.results.length, steps.length, steps[0], steps.at(-1)], [25_000, 1000, '0', '1199']);
    assert.equal(run.tool.driver.rules[0].properties['security-severity'], '8.0');
    assert.match(run.invocations[0].toolExecutionNotifications[0].message.text, /^Left out the 2 mildest results/);
  });
});
