import assert from 'node:assert/strict';
import { readSource } from '../../src/languages/read-source';
import { MemoryGraph, check, filesOf, outline } from '../support/graph';

describe('C', () => {
  it('follows a prototype to the one definition, and keeps static functions in their file', () =>
    check(`
      //- include/lib/sum.h
      int sum(int a, int b); // @def prototype
      int elsewhere(void);
      //- src/sum.c
      #include <lib/sum.h> // @imports include/lib/sum.h
      #include <zlib.h> // @depends_on zlib
      static int step(int);
      int sum(int x, int y) { return step(x); } // @def sum @calls own
      static int step(int n) { return n; } // @def own
      //- src/other.c
      static int sum(int a, int b) { return 0; } // @def private
      int step(int n) { return sum(n, n); } // @def public @calls private
      //- src/time.h
      int decoy;
      //- src/main.c
      #include "lib/sum.h" // @imports include/lib/sum.h
      #include <time.h>
      int main(void) {
        printf("%d", sum(1, 2)); // @calls sum
        elsewhere(); // @calls elsewhere
        return step(1); // @unknown step
      }
    `));

  it('prefers the header beside the file, and gives up between equal ones', () =>
    check(`
      //- a/util.h
      static inline void go(void) {} // @def a
      //- b/util.h
      static inline void go(void) {} // @def b
      //- a/main.c
      #include "util.h" // @imports a/util.h
      void f(void) { go(); } // @calls a
      //- c/main.c
      #include "util.h"
      void g(void) { go(); } // @unknown go
    `));

  it('offers each platform’s definition, unless the caller’s file has one', () =>
    check(`
      //- os.h
      void nap(void);
      //- unix.c
      #include "os.h"
      void nap(void) {} // @def unix
      void twice(void) { nap(); } // @calls unix
      //- win.c
      void nap(void) {} // @def win
      //- main.c
      #include "os.h"
      int main(void) { nap(); } // @maybe unix win
    `));

  it('reads C++’s keywords as names, and tells a tag from a function', () =>
    check(`
      //- list.h
      typedef struct node node;
      struct ops { void (*delete)(node *this); };
      node *new(int class);
      //- list.c
      #include "list.h"
      struct node { struct ops *template; };
      struct scan { int size; };
      node *new(int class) { return 0; } // @def new
      void drop(void (*scan)(void)) {
        new(1)->template->delete(0); // @calls new ops.delete
        scan();
      }
      void look(void) { scan(); } // @unknown scan
    `));

  it('doubts a stand-in for a library function, and reads a fragment as its includer does', () =>
    check(`
      //- compat.c
      #ifdef _WIN32
      int snprintf(char *to, int size, const char *format, ...) { return 0; }
      #define resolve(name) win32_resolve(name) // @unknown win32_resolve
      #endif
      void find(void) { resolve(0); } // @maybe resolve
      UNUSED(static int helper(int n)) { return snprintf(0, n, ""); } // @maybe snprintf
      #include "part.h"
      //- part.h
      int part(void) { return helper(1); } // @calls helper
    `));

  it('reads macros with names in other scripts', () =>
    check(`
      //- a.c
      #define größe(maß) zähle(maß(), 0x1F) // @unknown zähle
      int f(void) { return größe(1); } // @calls größe
    `));

  it('reads every branch of the preprocessor, and counts what macros call', () =>
    check(`
      //- a.c
      void one(void) {}
      void two(void) {}
      #define BOTH(f) do { one(); f(); } while (0) // @unknown one
      void run(int n) {
      #ifdef A
        one(); // @calls one
      #else
        two(); // @calls two
      #endif
      #if 0
        one();
      #endif
      #if B
        if (n) {
      #else
        if (two()) { // @unknown two
      #endif
          BOTH(two); // @calls BOTH
        }
      }
    `));
});

describe('C++', () => {
  it('resolves methods that are defined apart, through pointers, references and containers', () =>
    check(`
      //- shop.h
      namespace shop {
      class Store { public: void save(int tries = 1); static Store* open(); };
      class Cart {
       public:
        explicit Cart(Store& store);
        void save();
       private:
        Store& store_;
        std::unique_ptr<Store> spare_;
        std::map<int, std::vector<Store*>> all_;
      };
      using Handle = std::shared_ptr<Cart>;
      }
      //- decoy.cpp
      struct Store { void save(int); };
      void Store::save(int) {} // @def decoy
      //- shop.cpp
      #include "shop.h"
      using namespace shop;
      void Store::save(int tries) {} // @def store
      Store* shop::Store::open() { Handle old; old->save(); return nullptr; } // @def open @calls cart
      Cart::Cart(Store& store) : store_(store) {} // @def make
      void Cart::save() { // @def cart
        store_.save(); // @calls store
        spare_->save(); // @calls store
        spare_.reset();
        for (auto* each : all_[1]) each->save(); // @calls store
        for (auto& [key, list] : all_) list.front()->save(); // @calls store
        this->save(); // @calls cart
      }
      void run(Handle handle, void* raw, Widget widget) {
        (*handle).save(); // @calls cart
        auto store = Store::open(); // @calls open
        Cart cart(*store); // @calls make
        Cart copy(cart);
        std::make_unique<Cart>(*store)->save(); // @calls make cart
        static_cast<Store*>(raw)->save(); // @calls store
        widget.save(); // @unknown save
      }
    `));

  it('looks names up from the innermost scope outwards', () =>
    check(`
      //- a.cpp
      void go() {} // @def global
      namespace a { void go() {} // @def a
        namespace b::c { void near() { go(); } } // @calls a
        inline namespace v1 { void versioned() {} }
      }
      namespace { void hidden() {} }
      namespace alias = a;
      struct S { void go() { // @def method
        go(); // @calls method
        ::go(); // @calls global
        alias::go(); // @calls a
        a::versioned(); // @calls versioned
        hidden(); // @calls hidden
        using a::go;
        go(); // @calls a
      } };
      void shadowed(void (*go)()) { go(); }
      //- b.cpp
      void hidden();
      void other() { hidden(); } // @unknown hidden
    `));

  it('chooses an overload only where the arguments settle it', () =>
    check(`
      //- a.cpp
      struct Base {}; struct Derived : Base {};
      struct Text { Text(const char*); }; // @def text
      void put(int) {} // @def int
      void put(const Text&) {} // @def byText
      void put(Base*) {} // @def base
      void put(int, int) {} // @def two
      template <class T> void show(T) {} // @def any
      void show(Base) {} // @def plain
      void run(Derived d, Base b, long n, Mystery m) {
        put(1); // @calls int
        put(n + 1); // @calls int
        put("a"); // @calls byText
        put(&d); // @calls base
        put(m, m); // @calls two
        put(m); // @maybe int byText base
        put(); // @unknown put
        show(b); // @calls plain
        show(d); // @calls any
        show<Base>(b); // @calls any
        Text("a"); // @calls text
      }
    `));

  it('passes types through templates, and knows nothing of a parameter', () =>
    check(`
      //- a.hpp
      struct Job { void run() {} };
      template <class T, int N = 1> struct Box { T* operator->(); T& get(); };
      template <class T> T& same(T& value) { value.run(); return value; } // @unknown run
      inline void go(Box<Job> box, Job job) {
        box->run(); // @calls Job.run
        box.get().run(); // @calls Box.get Job.run
        same(job).run(); // @calls same Job.run
      }
    `));

  it('links a definition to the virtual method that it overrides', () =>
    check(`
      //- shape.h
      struct Shape {
        virtual int area() = 0; // @def area
        virtual void draw() = 0;
        virtual void scale(int) {} // @def byInt
        virtual void scale(Shape*) {} // @def byShape
        void name() {} // @def name
      };
      struct Square : public Shape { // @extends Shape
        int area() override;
        void scale(Shape*) {} // @def own @overrides byShape
        void name() { Shape::name(); } // @calls name
      };
      //- shape.cpp
      #include "shape.h"
      int Square::area() { return 1; } // @def square @overrides area
      void Shape::draw() { Shape::draw(); } // @def draw @calls draw
      int measure(Shape& any, Square& one) { return any.area() + one.area(); } // @calls area square
    `));

  it('lists symbols through export macros', async () => {
    const text = `
      //- a.h
      BEGIN_NAMESPACE
      class LIB_EXPORT Pool : public Base {
        Q_OBJECT
       public:
        Pool();
        ~Pool() LIB_NOEXCEPT;
        bool operator==(const Pool&) const;
       private:
        int size_ GUARDED_BY(lock_);
      };
      LIB_API const char* WINAPI title(int id);
      PUBLIC(char *) print(void);
      typedef struct { int x; } point;
      enum class Side { Left };
      #define LIMIT 3
    `;
    assert.deepEqual(await outline('a.h', text), [
      'variable LIMIT 15-15',
      'class Pool 2-10',
      'constructor Pool.Pool 5-5',
      'method Pool.~Pool 6-6',
      'method Pool.operator== 7-7',
      'field Pool.size_ 9-9 private',
      'function title 11-11',
      'function print 12-12',
      'class point 13-13',
      'field point.x 13-13',
      'enum Side 14-14',
      'field Side.Left 14-14',
    ]);
  });

  it('keeps docs and modifiers, with a byte order mark and CRLF too', async () => {
    const clean = '#include "b.h"\n// Twice.\n#define TWO(x) \\\n  (x + x)\n/** Adds. */\nAPI int add(int a);\n';
    for (const text of [clean, `\uFEFF${clean.replaceAll('\n', '\r\n')}`]) {
      const { symbols, syntaxErrors } = (await readSource('a.h', text)).facts;
      const parts = symbols.map(({ doc, signature, lineEnd }) => [
        text.slice(doc?.start, doc?.end),
        signature,
        lineEnd,
      ]);
      assert.deepEqual(parts, [
        ['// Twice.', '#define TWO(x)', 4],
        ['/** Adds. */', 'API int add(int a);', 6],
      ]);
      assert.equal(syntaxErrors, 0);
    }
  });

  it('ends on rings of includes, bases and aliases', () =>
    check(`
      //- a.h
      #include "b.h"
      struct A : B { void own() {} };
      typedef Y X;
      //- b.h
      #include "a.h"
      struct B : A {};
      typedef X Y;
      inline void go(A a, X x) {
        a.own(); // @calls A.own
        a.none(); // @unknown none
        x.own(); // @unknown own
      }
    `));

  it('reaches the same graph by updates as from nothing', async () => {
    const files = filesOf(`
      //- all.h
      #include "api.h"
      //- api.h
      struct S { void go(); };
      //- main.cpp
      #include "all.h"
      void run(S s) { s.go(); }
    `);
    const workspace = await MemoryGraph.of(files);
    const changes = [
      { 'one.cpp': '#include "api.h"\nvoid S::go() {}\n' },
      { 'two.cpp': '#include "all.h"\nvoid S::go() {}\n' },
      { 'all.h': '' },
      { 'all.h': files['all.h'], 'one.cpp': undefined },
      { 'api.h': undefined, 'inc/api.h': files['api.h'] },
    ];
    for (const change of changes) {
      await workspace.change(change);
      const fresh = await MemoryGraph.of(Object.fromEntries(workspace.files));
      assert.deepEqual([...workspace.graph.edges()], [...fresh.graph.edges()]);
    }
  });
});
