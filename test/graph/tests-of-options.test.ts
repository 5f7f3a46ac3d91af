import assert from 'node:assert/strict';
import { testsOf } from '../support/affected-tests';

describe('the tests of code that a library runs as an option', () => {
  const files = `
    //- format.js
    export function inMixin() {}
    export function inClass() {}
    //- mixin.js
    import { inMixin } from './format';
    export default { created() { inMixin(); } };
    //- List.vue
    <script>import mixin from './mixin'; export default { mixins: [mixin] };</script>
    //- Counter.vue
    <script>
    import Vue from 'vue';
    import { inClass } from './format';
    export default class extends Vue { mounted() { inClass(); } }
    </script>
    //- List.test.js
    import List from './List.vue';
    it('mounts', () => mount(List));
    //- Counter.test.js
    import Counter from './Counter.vue';
    it('mounts', () => mount(Counter));
    `;

  it('reaches them from the hook of a mixin and of a class component', async () => {
    assert.deepEqual(await testsOf('inMixin', files), ['List.test.js?']);
    assert.deepEqual(await testsOf('inClass', files), ['Counter.test.js?']);
  });
});
