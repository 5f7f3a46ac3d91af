import { check } from '../../support/rename';

describe('renames of fields', () => {
  it("follows a constructor's parameter that declares the field", () =>
    check(
      'a.ts::field::Cart.old',
      `
      //- a.ts
      class Cart {
        constructor(private «old»: number) { log(«old»); }
        size(old: number) { return this.«old» + old; }
      }
      `,
    ));

  it('follows a type of the same fields that a called function takes', () =>
    check(
      'form.ts::field::Form.old',
      `
      //- api.ts
      export interface Draft { «old»?: string; title: string; body: string }
      export function send(draft: Draft) {}
      //- form.ts
      import { send } from './api';
      interface Form { «old»: string; title: string; body: string }
      export const submit = (form: Form) => send(form);
      //- apart.ts
      interface Note { old: string; title: string; body: string } // @left
      `,
    ));

  it('is held back by a spread that carries the field to or from another type', async () => {
    const text = (renamed: string) =>
      `
      //- a.ts
      export interface User { ${renamed === 'User' ? '«old»' : 'old'}: string; token: string }
      export interface Card { ${renamed === 'Card' ? '«old»' : 'old'}: string; size: number }
      export const toCard = (user: User): Card => ({ ...user, size: 1 }); // @gap
      export const resize = (card: Card): Card => ({ ...card, size: 1 });
      export const renew = (user: User): User => ({ ...user, token: '' });
      `;
    await check('a.ts::field::User.old', text('User'));
    await check('a.ts::field::Card.old', text('Card'));
  });

  it('lists the keywords of a constructor that is made from the fields', () =>
    check(
      'a.py::field::Point.old',
      `
      //- a.py
      from dataclasses import dataclass, replace
      @dataclass
      class Point:
          «old»: int
      point = Point(old=1)  # @left
      replace(point, old=2)  # @left
      print(point.«old», old=3)
      `,
    ));

  it('follows typed objects, spreads, and an object that has just the keys of the type', () =>
    check(
      'types.ts::field::Post.old',
      `
      //- types.ts
      export interface Post { «old»: string; body: string; id: number }
      export interface Tag { old: string; color: string; id: number }
      //- fixtures.ts
      export const sample = { «old»: '', body: '', id: 1 };
      export const tag = { old: '', color: '', id: 1 };
      //- use.ts
      import { go } from 'router';
      import { sample, tag } from './fixtures';
      import type { Post } from './types';
      const old = sample.«old» + tag.old;
      const post: Post = { «old¦fresh: old», body: '', id: 1 };
      const copy = { ...post, «old»: 'a' };
      const part = { old: 'a' }; // @left
      const other = { old: 'a', size: 1, kind: 2 };
      go({ old: 'a' });
      export const read = (value: any) => value.old + copy.«old»; // @left
      //- apart.ts
      export const read = (value: any) => [value.old, { old: 1 }];
      `,
    ));
});
