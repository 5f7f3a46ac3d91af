import assert from 'node:assert/strict';
import { readSource } from '../../src/languages/read-source';
import { MemoryGraph, check, outline } from '../support/graph';

describe('C#', () => {
  it('finds types through namespaces and each kind of using', () =>
    check(`
      //- Stores.cs
      namespace Shop.Data { class Store { public static void Save() {} } } // @def data
      namespace Shop.Mock { class Store { public static void Save() {} } } // @def mock
      namespace Shop { class Root { public static void Go() {} } }
      namespace Tools { static class Log { public static void Say() {} } class Clock { public static void Tick() {} } }
      //- Usings.cs
      global using Tools;
      //- Cart.cs
      using Shop.Data; // @imports Stores.cs
      using Fake = Shop.Mock.Store;
      using static Tools.Log;
      using Newtonsoft.Json; // @depends_on Newtonsoft.Json
      namespace Shop.Web;
      class Cart {
        void Run() {
          Store.Save(); // @calls data
          Fake.Save(); // @calls mock
          Mock.Store.Save(); // @calls mock
          global::Shop.Root.Go(); // @calls Root.Go
          Say(); // @calls Log.Say
          Clock.Tick(); // @calls Clock.Tick
          JsonConvert.Save();
        }
      }
      //- Lost.cs
      class Lost { void Run() { Store.Save(); } } // @unknown Save
    `));

  it('keeps the namesakes and global usings of projects apart', () =>
    check(`
      //- a/A.csproj
      <Project></Project>
      //- a/Tool.cs
      global using Extra;
      partial class Tool { public void Go() {} } // @def a
      namespace Extra { class Only { public static void Go() {} } }
      //- b/B.csproj
      <Project></Project>
      //- b/Tool.cs
      partial class Tool { // @def tool
      public void Go() { // @def b
        new Tool().Go(); // @calls tool b
        Only.Go(); // @unknown Go
      } }
      //- t/T.csproj
      <Project><!-- <ProjectReference Include="../a/A.csproj" /> --><ProjectReference Include="..\\b\\B.csproj" /></Project>
      //- t/Test.cs
      class Test { void Run(Tool tool) { tool.Go(); } } // @calls b
    `));

  it('joins the parts of a partial class', () =>
    check(`
      //- A.cs
      partial class Form<T> { public void Show(int n) { Draw(); } } // @def byInt @calls Base.Draw
      class Base { public void Draw() {} }
      //- B.cs
      partial class Form<T> : Base {
        public Form(T item) { Show(1); } // @calls byInt
        public T Item { get; }
        public void Show(string s) {} // @def byText
      }
      //- C.cs
      class Form { public void Show(string s) {} }
      class User { void Run(Base b) {
        var form = new Form<Base>(b); // @calls Form.Form
        form.Show("a"); // @calls byText
        form.Item.Draw(); // @calls Base.Draw
      } }
    `));

  it('follows declared and inferred types', () =>
    check(`
      //- A.cs
      class Job { public void Run() {} }
      class Decoy { public void Run() {} }
      record Order(Job Job);
      class Desk(Job first) {
        System.Collections.Generic.Dictionary<string, List<Job>> all = new();
        async Task<Job?> Next() => null;
        T Get<T>() where T : Job { T one = default; one.Run(); return one; } // @calls Job.Run
        async void Work(Order order, object any, dynamic loose, Action Run) {
          first.Run(); // @calls Job.Run
          order.Job.Run(); // @calls Job.Run
          (await Next())?.Run(); // @calls Desk.Next Job.Run
          foreach (var job in all["a"]) job.Run(); // @calls Job.Run
          all["a"].Select(job => job).First().Run(); // @calls Job.Run
          if (all.TryGetValue("a", out var list)) list[0].Run(); // @calls Job.Run
          if (any is Decoy decoy) decoy.Run(); // @calls Decoy.Run
          Get<Job>().Run(); // @calls Desk.Get Job.Run
          Order made = new(first); // @calls Order
          Inner(); // @calls Desk.Work.Inner
          void Inner() {}
          Run();
          Task.Run(() => 1);
          loose.Run(); // @unknown Run
        }
      }
    `));

  it('chooses an overload only where the arguments settle it', () =>
    check(`
      //- A.cs
      class Animal {} class Cat : Animal {}
      class Money { public static implicit operator Money(int n) => null; }
      class Log {
        void Put(object o) {} // @def object
        void Put(Animal a) {} // @def animal
        void Put(string s, params object[] rest) {} // @def rest
        void Put<T>(string s, T one) {} // @def generic
        void Pay(Money m) {} // @def money
        void Pay(string s) {}
        void All(List<Cat> cats) {} // @def cats
        void All(List<int> numbers) {}
        void Run(Cat cat, object[] many, List<Cat> cats, dynamic any) {
          Put(cat); // @calls animal
          Put(1); // @calls object
          Put("a", cat); // @calls generic
          Put("a", many); // @calls rest
          Put("a", 1, 2); // @calls rest
          Put(a: null); // @calls animal
          Pay(1); // @calls money
          All(cats); // @calls cats
          Put(any); // @maybe object animal rest
        }
      }
    `));

  it('takes an extension method only if it is in scope, fits, and no member does', () =>
    check(`
      //- Extensions.cs
      namespace Near { static class Ext {
        public static T Keep<T>(this T value) => value;
        public static void Save(this Cart cart) {} // @def hidden
        public static void Save(this Cart cart, string name) {} // @def named
        public static void Wire(this IServices services) {} // @def services
        public static void Wire(this Cart cart) {} // @def cart
      } }
      namespace Far { static class Other { public static void Ship(this Cart cart) {} } }
      //- Cart.cs
      using Near;
      class Cart {
        public void Save() {} // @def own
        public void Save(int n) {}
        void Run(Cart cart, IServices services, dynamic any) {
          cart.Keep().Save(); // @calls Ext.Keep own
          cart.Save("a"); // @calls named
          services.Wire(); // @calls services
          Ext.Wire(cart); // @calls cart
          cart.Ship(); // @unknown Ship
          any.Wire(); // @unknown Wire
        }
      }
    `));

  it('links bases, overrides and constructors', () =>
    check(`
      //- A.cs
      interface IShape {
        int Size { get; } // @def size
        void Draw<T>(T pen); // @def generic
        void Draw(int width); // @def width
      }
      class Base { public Base(int n) {} public virtual void Move() {} public void Name() {} }
      class Square : Base, IShape { // @extends Base @implements IShape
        public Square() : base(1) {} // @calls Base.Base
        public int Size => 1; // @overrides size
        public void Draw(int width) {} // @overrides width
        void IShape.Draw<P>(P pen) {} // @overrides generic
        public override void Move() { base.Move(); } // @overrides Base.Move @calls Base.Move
        public new void Name() { Move(); } // @calls Square.Move
      }
    `));

  it('reads both branches of a directive, even within a declaration', () =>
    check(`
      //- A.cs
      class A {
        void Old() {} void New() {}
        void Run()
      #if NET
          => New(); // @calls A.New
      #else
          => Old(); // @unknown Old
      #endif
        void Both() {
      #if NET
          New(); // @calls A.New
      #else
          Old(); // @calls A.Old
      #endif
        }
      }
    `));

  it('counts the calls in a branch that is left out, whatever ends the lines', async () => {
    const lines = ['class A {', 'void Run()', '#if NET', '=> 1;', '#else', '=> Größe();', '#endif', '}'];
    for (const end of ['\n', '\r\n', '\r']) {
      const { graph } = await MemoryGraph.of({ 'A.cs': lines.join(end) });
      assert.deepEqual(
        graph.unknownsIn('A.cs').map(({ name, line }) => `${name} ${line}`),
        ['Größe 6'],
      );
    }
  });

  it('lists symbols with their docs and attributes', async () => {
    const text = `namespace N;
      /// <summary>A sale.</summary>
      [Serializable, Web.Route("a")]
      public record Sale(int Id) {
        int a, b;
        public string Name { get; set; }
        public void Add(int n) {}
        public void Add(params string[] all) {}
        public enum Kind { Cash }
      }`;
    assert.deepEqual(await outline('A.cs', text), [
      'class Sale 3-10',
      'field Sale.Id 4-4',
      'field Sale.a 5-5 private',
      'field Sale.b 5-5 private',
      'field Sale.Name 6-6',
      'method Sale.Add[int] 7-7',
      'method Sale.Add[string[]] 8-8',
      'enum Sale.Kind 9-9',
      'field Sale.Kind.Cash 9-9',
    ]);
    const { doc, decorators } = (await readSource('A.cs', text)).facts.symbols[0]!;
    assert.equal(text.slice(doc?.start, doc?.end), '/// <summary>A sale.</summary>');
    assert.deepEqual(decorators, ['Serializable', 'Web.Route']);
  });

  it('ends on cyclic inheritance and constraints', () =>
    check(`
      //- A.cs
      class A : B { public void Own() {} }
      class B : A {}
      class User { void Run<T, U>(A a, T t) where T : U where U : T {
        a.Own(); // @calls A.Own
        a.None(); // @unknown None
        t.Own(); // @unknown Own
      } }
    `));

  it('reads C# 14: the methods of an extension block, and assignment through ?.', () =>
    check(`
      //- Cart.cs
      class Cart { public int Total { get; set; } public int Count() => 1; }
      static class More {
        extension(Cart cart) {
          public int Size(int extra) => cart.Count(); // @calls Cart.Count
        }
        extension(string text) { public int Words() => 1; }
        extension<T>(List<T> items) { public T Head() => items[0]; }
      }
      //- Use.cs
      class Use {
        void Run(Cart cart, string text, List<Cart> carts) {
          cart?.Total = cart.Size(1); // @calls More.Size
          int[] all = [text.Words(), .. Rest()]; // @calls More.Words Use.Rest
          carts.Head().Count(); // @calls More.Head Cart.Count
        }
        int[] Rest() => [];
      }`));
});
