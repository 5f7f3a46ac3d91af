import assert from 'node:assert/strict';
import { testsOf } from '../support/affected-tests';
import { check as checkBreakage } from '../support/breakage';
import { check } from '../support/graph';

describe("React's wrappers and hooks", () => {
  it('renders the component within a wrapper', () =>
    check(`
      //- parts.tsx
      export default function Chart() {}
      export function Table() {}
      export function Row() {}
      //- app.tsx
      import React, { lazy, memo } from 'react';
      import dynamic from 'next/dynamic';
      import { observer } from 'mobx-react-lite';
      import { connect } from 'react-redux';
      import styled from 'styled-components';
      import { Row } from './parts';
      const A = memo(React.forwardRef<HTMLElement, {}>(Row));
      const B = connect(() => ({}))(observer(Row));
      const C = styled(Row)\`color: red\`;
      const D = lazy(() => import('./parts'));
      const E = dynamic(() => import('./parts').then((parts) => parts.Table), { ssr: false });
      const F = lazy(() => import('./parts').then(({ Table }) => ({ default: Table })));
      const G = dynamic<{}>(() => import('./parts'));
      const H = memo(() => <p />);
      export const App = () => [
        <A />, <B />, <C />, // @calls Row Row Row
        <D />, <G />, // @calls Chart Chart
        <E />, <F />, // @calls Table Table
        <H />, // @calls H
      ];
    `));

  it('passes values through hooks and contexts', () =>
    check(`
      //- use.tsx
      import { createContext, useCallback, useContext, useMemo, useRef, useState } from 'react';
      class Item { price() {} }
      class Bill { price() {} }
      const Till = createContext<Bill | null>(null);
      export function run(item: Item) {
        const [items, setItems] = useState<Item[]>([]);
        setItems((all) => all.filter((each) => each.price())); // @calls Item.price
        useMemo(() => items.find((each) => each), []).price(); // @calls Item.price
        useCallback(() => item, [])().price(); // @calls Item.price
        useRef(item).current.price(); // @calls Item.price
        useContext(Till)!.price(); // @calls Bill.price
        useState(null)[0].price(); // @unknown price
      }
    `));

  for (const wrapped of [
    'memo(Avatar)',
    'withTheme(Avatar)',
    'connect((state) => initials(state))(() => <b />)',
    'withTheme(function Inner() { return initials(); })',
    'memo(() => <b>{initials()}</b>)',
  ])
    it(`leads through export default ${wrapped} to the tests of its users`, async () => {
      const files = `
        //- names.js
        export const initials = () => 'A';
        //- Avatar.jsx
        import { memo } from 'react';
        import { connect } from 'react-redux';
        import { withTheme } from 'themes';
        import { initials } from './names';
        function Avatar() { return <b>{initials()}</b>; }
        export default ${wrapped};
        //- index.js
        export { default as Avatar } from './Avatar';
        //- Page.jsx
        import { Avatar } from './index';
        export const Page = () => <Avatar />;
        export const Blank = () => <p />;
        //- Page.test.jsx
        import { Page } from './Page';
        it('renders', () => <Page />);
        //- Blank.test.jsx
        import { Blank } from './Page';
        it('renders', () => <Blank />);
      `;
      assert.deepEqual(await testsOf('initials', files), ['Page.test.jsx']);
    });

  it('leads from a lazy component to the code that only passes it on', async () => {
    const files = `
      //- Chart.jsx
      export default function Chart() {}
      export function Legend() {}
      //- tabs.js
      import { retrying } from 'loaders';
      export const tabs = [{ view: retrying(() => import('./Chart')) }];
      //- tabs.test.js
      import { tabs } from './tabs';
      it('lists', () => tabs.length);
    `;
    assert.deepEqual([await testsOf('Chart', files), await testsOf('Legend', files)], [['tabs.test.js'], []]);
  });

  it('does not ask the users of a connected component for the props that the store gives it', () =>
    checkBreakage(`
      //- app.tsx
      import { memo } from 'react';
      import { connect } from 'react-redux';
      function Row(props: { id: number«¦; user: string» }) {}
      const Connected = connect(() => ({ user: '' }))(Row);
      const Plain = memo(Row);
      export const one = <Connected id={1} />;
      export const two = <Plain id={1} />; // @broken
    `));
});
