"""Definitions that a wrapper, a macro or a gap in a grammar could hide."""

import pytest

from tests.analysis.check import check_constants, units_of


@pytest.mark.parametrize("name", ["a.jsx", "a.tsx"])
def test_a_wrapped_function_is_a_function_and_data_is_not(name):
    code = """
        const Field = React.forwardRef((props, ref) => (<i />));
        export const Row = React.memo(function Inner() { return 1; });
        export const Cell = memo(forwardRef((props, ref) => <i />));
        const load = api.cached(() => fetch());
        const rows = all.map((row) => row.id);
        function Page() {
          const open = React.useCallback(() => show(), []);
          const [save] = useDebouncedCallback(() => { put(); });
          const count = useSelector((state) => state.count);
        }
        class Box { search = _.debounce(() => { go(); }, 300); }
        export default connect(state)(function App() { return 1; });
        app.use(function log(request) { print(); });
        (function boot() { start(); })();
    """
    expected = """
        1-1 function Field
        2-2 function Row
        3-3 function Cell
        4-4 function load
        5-5 constant rows
        6-10 function Page
        7-7 function Page.open
        8-8 function Page.save
        11-11 class Box
        11-11 method Box.search
        12-12 function App
        13-13 function log
        14-14 function boot
    """
    check_constants(name, code, expected)


def test_typescript_casts_and_signatures():
    code = """
        const Field = React.forwardRef<E, P>((props, ref) => (<i />));
        const Row = memo((props) => <i />) as Component;
        const parse = ((text) => read(text)) as Parser;
        interface Door { open(): void }
        abstract class Base { abstract close(): void; }
        /** Reads a key. */
        declare function read(key: string): string;
        declare function undocumented(): void;
    """
    expected = """
        1-1 function Field
        2-2 function Row
        3-3 function parse
        4-4 class Door
        4-4 method Door.open
        5-5 class Base
        5-5 method Base.close
        7-7 function read: Reads a key.
    """
    check_constants("a.tsx", code, expected)


def test_rust_items_in_macros():
    code = """
        cfg_if! { if #[cfg(unix)] { fn unix() {} } else { fn other() { "}" } } }
        impl Port {
            cfg_if::cfg_if! {
                if #[cfg(any(a, b))] {
                    /// Opens it.
                    pub fn open() {}
                } else if #[cfg(c)] {
                    fn close() {}
                }
            }
        }
        lazy_static! { static ref NAMES: Set = names(); }
        pin_project! { struct Body { #[pin] inner: B } }
        fn expand() { quote! { fn generated() {} } }
    """
    expected = """
        1-1 function unix
        1-1 function other
        6-6 method Port.open: Opens it.
        8-8 method Port.close
        12-12 constant NAMES
        13-13 class Body
        13-13 constant Body.inner
        14-14 function expand
    """
    check_constants("a.rs", code, expected)


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_a_function_that_a_macro_defines_has_the_name_in_its_brackets(name):
    code = """
        SHELL_CMD(halt_board) { stop(); }
        static ISR(timer)
        { tick(); }
        SYSCALL_DEFINE1(close, int, fd){
          return 0; }
        PHP_METHOD(Phar, count) { go(); }
        enum {
          QUIET, /* The default. */
          VERBOSE
        };
        struct point { int x; } origin;
        static int (*hook)(int argument);
    """
    expected = """
        1-1 function halt_board
        2-3 function timer
        4-5 function close
        6-6 function Phar, count
        8-8 constant QUIET: The default.
        9-9 constant VERBOSE
        11-11 class point
        11-11 constant point.x
        11-11 constant origin
        12-12 constant hook
    """
    check_constants(name, code, expected)


def test_c_attributes_and_names_in_brackets():
    code = """
        API int (*read_key)(int size) API_ATTRIBUTE;
        API int (load) (State *state) { return 0; }
        static void printflike(1, 2)
        log_line(const char *format, ...) { print(); }
        struct pane {
          TAILQ_HEAD(, block) blocks;
          int depth LIB_AVAILABLE(ios(10));
        };
        void on_error(__unused struct event *event)
            LOCKS_REQUIRED(mutex) { stop(); }
    """
    expected = """
        1-1 constant read_key
        2-2 function load
        3-4 function log_line
        5-8 class pane
        6-6 constant pane.blocks
        7-7 constant pane.depth
        9-10 function on_error
    """
    check_constants("a.c", code, expected)


def test_a_python_type_alias():
    check_constants("a.py", "type Id = int\ntype Rows[T] = list[T]", "1-1 class Id\n2-2 class Rows")


def test_a_c_test_with_a_suite():
    code = "// Tests count()\nTEST(Shelf, empty) { check(); }"
    check_constants("a.c", code, "2-2 function TEST Shelf, empty: Tests count()")


def test_cpp_macros_in_headers_and_handlers():
    code = """
        class dash_EXPORT Lamp : public Dial {
          void on(_In_ Power* power) {
            LIB_TRY { light(); }
            LIB_CATCH(...) {}
          }
        };
        HRESULT Lamp::off() noexcept
        try
        { dim(); }
        CATCH_RETURN()
        class URL final : public Text {};
        void dim() {}
        CATCH_TEST_CASE(dims) { dim(); }
    """
    expected = """
        1-6 class Lamp
        2-5 method Lamp.on
        7-10 method Lamp.off
        11-11 class URL
        12-12 function dim
        13-13 function CATCH_TEST_CASE dims
    """
    check_constants("a.cpp", code, expected)


def test_kotlin_annotated_classes_and_newer_syntax():
    code = """
        /** Sets up orders. */
        @Configuration
        @Enable(proxy = true)
        open class Orders(@Value($$"${file.name}") name: String) {
            fun id() = Cities.insert { it } get Cities.id
        }

        @Target(Kind.PROPERTY)
        annotation class Checked(val groups: Array<Group> = [])
    """
    expected = """
        2-6 class Orders: Sets up orders.
        5-5 method Orders.id
        8-9 class Checked
        9-9 constant Checked.groups
    """
    check_constants("a.kt", code, expected)


def test_ruby_classes_made_by_a_call():
    code = """
        Missing = Class.new(StandardError)
        Point = Struct.new(:x) do
          def norm = x.abs
        end
    """
    check_constants("a.rb", code, "1-1 class Missing\n2-4 class Point\n3-3 method Point.norm")


@pytest.mark.parametrize(
    ("name", "header", "member"),
    [
        ("a.ts", "export interface Door", "open(): void;"),
        ("a.go", "type Door interface", "Open()"),
        ("a.java", "interface Door", "void open();"),
        ("a.cs", "interface Door", "void Open();"),
        ("a.kt", "interface Door", "fun open()"),
        ("a.swift", "protocol Door", "func open()"),
    ],
)
def test_the_doc_of_a_first_member_stays_out_of_signatures(name, header, member):
    door, opener = units_of(name, f"{header} {{\n  /**\n   * Opens it.\n   */\n  {member}\n}}\n")
    assert (door.signature, door.summary) == (header, "")
    assert (opener.signature, opener.summary) == (member.rstrip(";"), "Opens it.")
