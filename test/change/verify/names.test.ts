import assert from 'node:assert/strict';
import { check } from '../../support/breakage';

describe('names that are no longer defined', () => {
  it('finds Python that was moved without its imports and constants', async () => {
    const reasons = await check(`
      //- util.py
      import json
      from decimal import Decimal
      LIMIT = 3
      «def pack(x: Decimal):
          return json.dumps(x, indent=LIMIT) + str(x)¦»
      //- wire.py
      «¦def pack(x: Decimal):  # @broken
          return json.dumps(x, indent=LIMIT) + str(x)  # @broken»
      `);
    assert.deepEqual(
      reasons,
      ['Decimal', 'json', 'LIMIT'].map((name) => `${name} is not declared or imported.`),
    );
  });

  it('finds a call of what is now imported only for the type checker', () =>
    check(`
      //- b.py
      class Cart: ...
      class Till: ...
      class Note: ...
      //- a.py
      from typing import TYPE_CHECKING
      «¦if TYPE_CHECKING:»
      «¦    »from b import Cart, Till, Note
      def f(note: "Note"):
          return Cart()  # @broken
      def g():
          from b import Till
          return Till()
      //- b.ts
      export class Cart {}
      //- a.ts
      import «¦type »{ Cart } from './b';
      let cart: Cart;
      cart = new Cart(); // @broken
      `));

  it('doubts the reading of what is no longer a property', () =>
    check(`
      //- a.py
      class Cart:
          «@property¦»
          def size(self): return 1
      print(Cart().size)  # @doubtful
      `));

  it('finds a lost local or parameter, and doubts one that falls back on a built-in', () =>
    check(`
      //- a.py
      def total(items«, rate, id¦»):
          «amount¦net» = sum(items)
          print(id)  # @doubtful
          print(rate)  # @broken
          return amount  # @broken
      def other(amount, rate):
          return amount * rate
      //- b.ts
      export function greet(«user¦person»: string«, name: string¦») {
        «const mark = '!';¦»
        console.log(name); // @doubtful
        console.log(mark); // @broken
        return { user }; // @broken
      }
      `));

  it('knows the ways in which Python gets a name without a declaration', () =>
    check(`
      //- star.py
      «¦from tkinter import *
      Button()»
      //- made.py
      «¦def start():
          global pool
          pool = 1
      def use(order: "Order"):
          return pool, __file__
      Kind = make_kind = len
      class A:
          name = __qualname__»
      //- old.py
      print(_("hello"))
      //- new.py
      «¦print(_("bye"))
      try:
          from . import local_settings
      except ImportError:
          pass»
      //- lost.py
      «from os import getcwd¦import sys»
      getcwd()  # @broken
      //- price.py
      «from decimal import Decimal¦»
      def price(amount: Decimal = 0): ...  # @broken
      //- faulty.py
      json.dumps(1)
      //- dump.py
      «import json¦»
      json.dumps(1)  # @doubtful
      `));

  it('finds lost imports of components, types and values in TypeScript', () =>
    check(`
      //- types.ts
      export interface Order { id: string }
      export interface Comment { id: string }
      //- a.tsx
      «import { useState, type FC } from 'react';
      import Image from 'next/image';
      import fetch from 'node-fetch';
      import type { Order, Comment } from './types';¦import 'other';»
      export const A: FC = () => { // @broken
        useState(); // @broken
        fetch('/');
        return <Image />; // @broken
      };
      export let order: Order; // @broken
      export let comment: Comment; // @doubtful
      //- b.tsx
      «¦export function B(init: RequestInit, all: Partial<HTMLElement>) {
        let order: Order; // @broken
        let other: Nowhere; // @doubtful
        frobnicate(); // @broken
        return <Missing />; // @broken
      }»
      `));

  it('does not doubt a built-in type that is an alias of another', () =>
    check(`
      //- a.ts
      export interface Props {
        value: ReadonlyArray<string>;
        «¦more: ReadonlySet<number>;»
      }
      `));

  it('knows the globals of JavaScript', () =>
    check(`
      //- env.d.ts
      declare const BUILD: string;
      //- index.html
      <script src="https://js.stripe.com/v3/"></script>
      //- setup.js
      export function start() { window.tracker = {}; analytics.start(); }
      //- a.js
      «¦/* global Chart */
      export const all = [BUILD, Chart, Stripe, tracker, analytics, __VERSION__, document, process];
      export const some = typeof sometimes !== 'undefined' && sometimes;»
      //- static/one.js
      «¦function shared() {}»
      //- static/two.js
      «function shared() {}
      function gone() {}¦fromAnotherScript();»
      shared();
      gone(); // @broken
      //- nuxt/package.json
      { "devDependencies": { "nuxt": "4" } }
      //- nuxt/a.ts
      «import { ref } from 'vue'; import { useMouse } from 'kit';¦useRoute();»
      export const count = ref(0);
      export const mouse = useMouse(); // @doubtful
      `));

  it('does not blame one more import of what was out of sight, or of a bundler alias', () =>
    check(`
      //- .gitignore
      /src/codegen/
      //- tsconfig.json
      { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
      //- src/a.ts
      import './generated/client';
      import '@/b';
      //- src/b.ts
      «¦import '@/generated/client';
      import '/logo.svg';
      import './codegen/types'; // @doubtful
      import '@/nothing'; // @broken»
      export {};
      `));

  it('finds them in Go', () =>
    check(`
      //- go.mod
      module example.com/m
      //- a.go
      package m
      import (
        «"strings"¦»
        "example.org/lib/go-odd"
      )
      func A(«text¦input» string) {
        strings.ToUpper("") // @broken
        println(text) // @broken
        «¦unusual.Run()
        nothing() // @broken»
      }
      //- b.go
      «¦package m
      func B() { fmt.Println(len("")) } // @broken»
      `));

  it('finds them in Java', () =>
    check(`
      //- p/A.java
      package p;
      «import java.time.Instant;
      import java.util.List;¦»
      class A extends org.lib.Base {
        Instant at; // @broken
        List<String> all; // @broken
        void keep(int «size¦n») {
          use(size); // @doubtful
        }
      }
      //- p/B.java
      package p;
      «import java.util.Map;¦»
      import java.util.*;
      class B {
        Map<String, Thread> all;
        int twice(int «count¦n») {
          return count * 2; // @broken
        }
      }
      //- p/C.java
      «¦package p;
      class C {
        Instant at; // @broken
        OrderMapperImpl mapper; // @doubtful
        StringBuilder text;
      }»
      `));

  it('finds them in Rust', () =>
    check(`
      //- Cargo.toml
      [package]
      name = "m"
      //- src/lib.rs
      mod moved;
      «use std::collections::HashMap;
      use std::fs;¦»
      fn read(«path¦file»: &str) {
        HashMap::<u8, u8>::new(); // @broken
        fs::read(""); // @broken
        drop(path); // @broken
      }
      //- src/moved.rs
      «¦fn count(all: HashMap<u8, u8>) -> Option<String> { // @broken
        tracing::info!(target = 1, "x");
        nothing(); // @broken
        None
      }»
      `));
});
