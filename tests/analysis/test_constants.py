"""Constants, settings and fields are definitions; local variables and imports are not."""

from tests.analysis.check import check_constants, units_of


def test_python():
    code = """
        import os
        # Seconds to wait.
        TIMEOUT = 30
        if os.name == "nt":
            SHELL: str = "cmd"  # Not PowerShell.
        LOW, HIGH = 1, 9
        double = lambda x: 2 * x
        for step in STEPS:
            last = step
        class Book(Model):
            title = CharField(
                max_length=80,
            )
            def save(self):
                local = 1
                class Inner:
                    field = 2
    """
    expected = """
        3-3 constant TIMEOUT: Seconds to wait.
        5-5 constant SHELL: Not PowerShell.
        6-6 constant LOW
        6-6 constant HIGH
        7-7 function double
        10-17 class Book
        11-13 constant Book.title
        14-17 method Book.save
        16-17 class save.Inner
    """
    check_constants("a.py", code, expected)


def test_javascript():
    code = """
        const fs = require("fs");
        /** How often to try. */
        export const RETRIES = 3;
        var a = 1, run = function () { const local = 1; };
        const api = {
          get() {},
        };
        const doubled = [1].map((x) => { const local = x; return local; });
        exports.port = 80;
        module.exports = api;
        class Cart {
          static limit = 9;
          add = () => {};
        }
    """
    expected = """
        3-3 constant RETRIES: How often to try.
        4-4 constant a
        4-4 function run
        5-7 constant api
        6-6 function api.get
        8-8 constant doubled
        9-9 constant exports.port
        11-14 class Cart
        12-12 constant Cart.limit
        13-13 method Cart.add
    """
    check_constants("a.js", code, expected)


def test_typescript():
    code = """
        declare const BUILD: string;
        interface Options {
          /** In seconds. */
          timeout?: number;
          nested: { inner: string };
        }
        type Point = { x: number };
        enum Colour { Red, Green = 2 }
        class Panel {
          @Input()
          private title: string = "";
          open = (options: { wide: boolean }) => {};
        }
    """
    expected = """
        1-1 constant BUILD
        2-6 class Options
        4-4 constant Options.timeout: In seconds.
        5-5 constant Options.nested
        7-7 class Point
        7-7 constant Point.x
        8-8 class Colour
        8-8 constant Colour.Red
        8-8 constant Colour.Green
        9-13 class Panel
        10-11 constant Panel.title
        12-12 method Panel.open
    """
    check_constants("a.ts", code, expected)


def test_go():
    code = """
        package a
        // Limit caps a page.
        const Limit = 50
        const (
            Red = iota // The default.
            Green
        )
        var _ Reader = File{}
        var command = &Command{
            Run: func() { var local = 1 },
        }
        var hook = func() {}
        type Point struct {
            Embedded
            X, Y int
        }
        func f(options struct{ Wide bool }) { const local = 1 }
    """
    expected = """
        3-3 constant Limit: Limit caps a page.
        5-5 constant Red: The default.
        6-6 constant Green
        9-11 constant command
        10-10 function command.Run
        12-12 function hook
        13-16 class Point
        15-15 constant Point.X
        15-15 constant Point.Y
        17-17 function f
    """
    check_constants("a.go", code, expected)


def test_java():
    code = """
        class A {
          /** The most rows. */
          @Deprecated
          static final int LIMIT = 50;
          int x, y;
          Runnable task = () -> { int local; };
          Object lock = new Object() { int hidden; };
          interface B { int SIZE = 1; }
          enum Op { PLUS { void apply() {} }, MINUS }
          record Point(int east) {}
        }
    """
    expected = """
        1-11 class A
        3-4 constant A.LIMIT: The most rows.
        5-5 constant A.x
        5-5 constant A.y
        6-6 method A.task
        7-7 class A.lock
        8-8 class A.B
        8-8 constant B.SIZE
        9-9 class A.Op
        9-9 constant Op.PLUS
        9-9 method PLUS.apply
        9-9 constant Op.MINUS
        10-10 class A.Point
        10-10 constant Point.east
    """
    check_constants("A.java", code, expected)


def test_csharp():
    code = """
        class A {
          /// <summary>The most rows.</summary>
          const int Limit = 50;
          int x, y;
          [Required]
          public string Title { get; set; }
          public int Size => 1;
          public event Handler Changed;
          Action task = () => { var local = 1; };
          enum Colour { Red, Green = 2 }
          record Point(int East);
        }
    """
    expected = """
        1-12 class A
        3-3 constant A.Limit: The most rows.
        4-4 constant A.x
        4-4 constant A.y
        5-6 constant A.Title
        7-7 method A.Size
        8-8 constant A.Changed
        9-9 method A.task
        10-10 class A.Colour
        10-10 constant Colour.Red
        10-10 constant Colour.Green
        11-11 class A.Point
        11-11 constant Point.East
    """
    check_constants("A.cs", code, expected)


def test_kotlin():
    code = """
        /** The most rows. */
        const val LIMIT = 50
        class Cart(val owner: String, size: Int) {
            private var total = 0
            val empty get() = total == 0
            val lines by lazy { val local = 1 }
            fun add() { val local = 1 }
        }
        enum class Colour {
            RED,
            GREEN,
        }
    """
    expected = """
        2-2 constant LIMIT: The most rows.
        3-8 class Cart
        3-3 constant Cart.owner
        4-4 constant Cart.total
        5-5 method Cart.empty
        6-6 constant Cart.lines
        7-7 method Cart.add
        9-12 class Colour
        10-10 constant Colour.RED
        11-11 constant Colour.GREEN
    """
    check_constants("a.kt", code, expected)


def test_swift():
    code = """
        /// The most rows.
        let limit = 50
        struct Cart {
            @Published var total: Int = 0
            var empty: Bool { total == 0 }
            func add() { let local = 1 }
        }
        enum Colour {
            case red, green
            case other(name: String)
        }
        protocol Named {
            var name: String { get }
        }
        if let found = find() { print(found) }
    """
    expected = """
        2-2 constant limit: The most rows.
        3-7 class Cart
        4-4 constant Cart.total
        5-5 method Cart.empty
        6-6 method Cart.add
        8-11 class Colour
        9-9 constant Colour.red
        9-9 constant Colour.green
        10-10 constant Colour.other
        12-14 class Named
        13-13 constant Named.name
    """
    check_constants("a.swift", code, expected)


def test_scala():
    code = """
        object Limits {
          /** The most rows. */
          val Rows = 50
          var used = { val local = 1; local }
          val double = (x: Int) => 2 * x
          def add() = { val local = 1 }
        }
        case class Point(east: Int)
        trait Named { val name: String }
        enum Colour { case Red, Green }
    """
    expected = """
        1-7 class Limits
        3-3 constant Limits.Rows: The most rows.
        4-4 constant Limits.used
        5-5 method Limits.double
        6-6 method Limits.add
        8-8 class Point
        8-8 constant Point.east
        9-9 class Named
        9-9 constant Named.name
        10-10 class Colour
        10-10 constant Colour.Red
        10-10 constant Colour.Green
    """
    check_constants("a.scala", code, expected)


def test_php():
    code = """
        <?php
        define('ROOT', '/');
        $debug = false;
        $hook = function () { $local = 1; };
        class Cart {
            /** The most rows. */
            const LIMIT = 50, LEAST = 1;
            #[Column]
            protected array $lines = [];
        }
        enum Colour { case Red; }
    """
    expected = """
        2-2 constant ROOT
        3-3 constant debug
        4-4 function hook
        5-10 class Cart
        7-7 constant Cart.LIMIT: The most rows.
        7-7 constant Cart.LEAST
        8-9 constant Cart.lines
        11-11 class Colour
        11-11 constant Colour.Red
    """
    check_constants("a.php", code, expected)


def test_ruby():
    code = """
        module Shop
          # The most rows.
          LIMIT = 50
          DOUBLE = ->(x) { 2 * x }
          @@count = 0
          def add
            @@count = 1
          end
        end
        Shop::NAME = "shop"
    """
    expected = """
        1-9 class Shop
        3-3 constant Shop.LIMIT: The most rows.
        4-4 method Shop.DOUBLE
        5-5 constant Shop.@@count
        6-8 method Shop.add
        10-10 constant Shop.NAME
    """
    check_constants("a.rb", code, expected)


def test_rust():
    code = """
        /// The most rows.
        pub const LIMIT: usize = 50;
        static NAME: &str = "shop";
        struct Cart {
            #[serde(default)]
            total: u32, // In cents.
        }
        enum Shape { Dot, Circle { radius: f32 } }
        impl Cart { const EMPTY: u32 = 0; }
        fn add() { const LOCAL: u8 = 1; }
    """
    expected = """
        2-2 constant LIMIT: The most rows.
        3-3 constant NAME
        4-7 class Cart
        5-6 constant Cart.total: In cents.
        8-8 class Shape
        8-8 constant Shape.Dot
        8-8 constant Shape.Circle
        8-8 constant Shape.radius
        9-9 constant Cart.EMPTY
        10-10 function add
    """
    check_constants("a.rs", code, expected)


def test_c():
    code = """
        #define GUARD_H
        /* The most rows. */
        #define LIMIT 50
        static const char *const names[] = {"a"};
        int count, *cursor;
        int declared(int argument);
        char *named(int argument);
        typedef struct {
          int x, y; /**< In pixels. */
          int (*draw)(int argument);
        } Point;
        enum { RED, GREEN = 2 };
        int add(int a) { static int local = 1; }
    """
    expected = """
        3-3 constant LIMIT: The most rows.
        4-4 constant names
        5-5 constant count
        5-5 constant cursor
        8-11 class Point
        9-9 constant Point.x: In pixels.
        9-9 constant Point.y: In pixels.
        10-10 constant Point.draw
        12-12 constant RED
        12-12 constant GREEN
        13-13 function add
    """
    check_constants("a.c", code, expected)


def test_cpp():
    code = """
        namespace shop {
        constexpr int kLimit = 50;
        class Cart {
          int total_ = 0;
          Owner& owner_;
          void (*hook_)(int argument);
          void add(int argument);
          Cart* next();
          struct Line { int price; };
        };
        int Cart::count = 0;
        auto twice = [](int x) { int local = x; };
        }
    """
    expected = """
        2-2 constant shop.kLimit
        3-10 class shop.Cart
        4-4 constant Cart.total_
        5-5 constant Cart.owner_
        6-6 constant Cart.hook_
        9-9 class Cart.Line
        9-9 constant Line.price
        11-11 constant Cart.count
        12-12 constant shop.twice
    """
    check_constants("a.cpp", code, expected)


def test_lua():
    code = """
        local json = require("json")
        -- The most rows.
        local LIMIT = 50
        M.defaults = {
          open = function() local inner = 1 end,
        }
        local add = function() end
        DEBUG = false
    """
    expected = """
        3-3 constant LIMIT: The most rows.
        4-6 constant M.defaults
        5-5 function defaults.open
        7-7 function add
        8-8 constant DEBUG
    """
    check_constants("a.lua", code, expected)


def test_bash():
    code = """
        # Where builds go.
        OUT=build
        export PORT=80
        OUT+=/x
        LANG=C sort
        if [ -n "$CI" ]; then
          JOBS=2
        fi
        for f in *; do last=$f; done
        add() { local inner=1; other=2; }
    """
    expected = """
        2-2 constant OUT: Where builds go.
        3-3 constant PORT
        7-7 constant JOBS
        10-10 function add
    """
    check_constants("a.sh", code, expected)


def test_a_constant_holds_its_value_and_has_no_graph():
    [unit] = units_of("a.py", "RETRIES = max(\n    1, 3)  # Per host.\n")
    assert (unit.code.strip(), unit.doc) == (b"RETRIES = max(\n    1, 3)", b"Per host.")
    assert (unit.signature, unit.sequence) == ("RETRIES = max( 1, 3)", b"")
